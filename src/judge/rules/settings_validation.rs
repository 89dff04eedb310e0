//! Holds the `[rules]` table of the settings to the rules that exist.

use super::settings::Attestation;
use super::{EvidenceKind, Rule, RuleSettings, find};
use crate::base::i18n::Message;
use crate::msg;

/// Refuses an entry that could never take effect, or that gives no grounds.
pub fn validate_settings(settings: &RuleSettings) -> Result<(), Message> {
    for attestation in &settings.attestations {
        let rule = find(&attestation.rule)?;
        if !rule.sources().contains(&EvidenceKind::Review) {
            return Err(msg!("verdict-settings-not-reviewed", rule = rule.id));
        }
        let Attestation {
            by, date, version, ..
        } = attestation;
        filled(rule, &[("by", by), ("date", date), ("version", version)])?;
    }
    for waiver in &settings.waivers {
        filled(find(&waiver.rule)?, &[("reason", &waiver.reason)])?;
    }
    match settings
        .reserved_prefixes
        .iter()
        .find(|reserved| reserved.prefix.is_empty())
    {
        Some(reserved) => Err(msg!(
            "verdict-settings-empty-prefix",
            owner = &reserved.owner
        )),
        None => Ok(()),
    }
}

fn filled(rule: &Rule, fields: &[(&str, &String)]) -> Result<(), Message> {
    match fields.iter().find(|(_, text)| text.trim().is_empty()) {
        Some((key, _)) => Err(msg!("verdict-settings-empty", rule = rule.id, key = *key)),
        None => Ok(()),
    }
}
