//! The `[rules]` table of the settings.

use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSettings {
    pub ceiling: CeilingSettings,
    pub limits: Limits,
    pub reserved_prefixes: Vec<ReservedPrefix>,
    pub attestations: Vec<Attestation>,
    pub waivers: Vec<Waiver>,
}

/// Ceilings in tokens. Each overrides the one that the server declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CeilingSettings {
    pub global: Option<usize>,
    pub per_tool: Option<usize>,
}

/// How long the text of a result may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub result_characters: usize,
    pub error_characters: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            result_characters: 32_000,
            error_characters: 4_000,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReservedPrefix {
    pub prefix: String,
    /// The name of the one server whose tools may start with it.
    pub owner: String,
}

/// A person's judgement of a rule's review parts. It lapses with the server's version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attestation {
    pub rule: String,
    pub by: String,
    #[serde(deserialize_with = "date_or_text")]
    pub date: String,
    pub version: String,
    #[serde(default)]
    pub verdict: Attested,
    pub note: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attested {
    #[default]
    Holds,
    DoesNotApply,
}

/// Keeps findings in sight and out of the exit code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub rule: String,
    pub tool: Option<String>,
    pub reason: String,
}

impl RuleSettings {
    /// The attestations of a rule, newest first.
    pub(super) fn attestations_of(&self, rule_id: &str) -> impl Iterator<Item = &Attestation> {
        let all = self.attestations.iter().rev();
        all.filter(|attestation| attestation.rule.eq_ignore_ascii_case(rule_id))
    }

    pub(super) fn waivers_of(&self, rule_id: &str) -> impl Iterator<Item = &Waiver> {
        self.waivers
            .iter()
            .filter(|waiver| waiver.rule.eq_ignore_ascii_case(rule_id))
    }
}

/// TOML has dates of its own, and people write them with and without quotes.
fn date_or_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::Datetime(date) => Ok(date.to_string()),
        other => String::deserialize(other).map_err(serde::de::Error::custom),
    }
}
