//! What the rules about a project share: above all, how a missing or broken file is treated.

use serde_json::Value;

use super::evidence::{Broken, ExpectedFile, JsonFile, Package, Project};
use super::patterns::placeholder::is_unwritten;
use super::{Evidence, Finding, Outcome, scope};
use crate::base::i18n::Message;
use crate::base::text::{Language, guess_short_language};
use crate::msg;

impl Project {
    /// Reports a finding that rests on a file's absence, or leaves it unjudged if the list of files is incomplete.
    pub(super) fn lacks(&self, finding: Finding) -> Outcome {
        match &self.cut_short {
            Some(cause) => Outcome::unjudged(cause.clone()),
            None => finding.into(),
        }
    }

    pub(super) fn lacks_file(&self, path: &str) -> Outcome {
        let finding = Finding::new(msg!("project-missing", path = path)).in_file(path, None);
        self.lacks(finding.fix(how_to_supply(path)))
    }

    /// A missing document fails the rule. A broken one leaves it unjudged, since C-18 reports it.
    pub(super) fn judge_document<T>(
        &self,
        document: &ExpectedFile<T>,
        path: &str,
        check: impl FnOnce(&T) -> Outcome,
    ) -> Outcome {
        match document {
            ExpectedFile::Missing => self.lacks_file(path),
            ExpectedFile::Broken(broken) => Outcome::unjudged(broken.cause.clone()),
            ExpectedFile::Read(content) => check(content),
        }
    }

    pub(super) fn judge_manifest(&self, check: impl FnOnce(&JsonFile) -> Outcome) -> Outcome {
        self.judge_document(self.manifest(), self.manifest_file(), check)
    }

    /// Runs `check` on the package file. Without a readable one the clause is unjudged, and C-18 reports the file.
    pub(super) fn judge_package(&self, check: impl FnOnce(&Package) -> Outcome) -> Outcome {
        self.readable_package()
            .map_or_else(Outcome::unjudged, check)
    }
}

/// What to put in a file or a folder that the standard expects.
fn how_to_supply(path: &str) -> Message {
    match path {
        "mcp.json" => msg!("rule-c-18-fix-manifest"),
        "README.md" => msg!("rule-c-18-fix-english-readme"),
        "README.fr.md" => msg!("rule-c-1-fix-readme"),
        "CHANGELOG.md" => msg!("rule-c-18-fix-changelog"),
        "LICENSE" => msg!("rule-c-18-fix-license"),
        "evals/evals.json" => msg!("rule-c-18-fix-evals"),
        "examples/" => msg!("rule-c-18-fix-examples"),
        "tests/" => msg!("rule-c-18-fix-tests"),
        "src/" => msg!("rule-c-18-fix-sources"),
        "src/i18n/" => msg!("rule-c-20-missing-fix"),
        _ if path.starts_with("docs/") => msg!("rule-c-18-fix-page"),
        _ => msg!("rule-c-18-fix-source"),
    }
}

/// A text that is too short to tell its language gets the benefit of the doubt.
pub(super) fn may_be_french(text: &str) -> bool {
    !is_unwritten(text) && guess_short_language(text).is_none_or(|it| it == Language::French)
}

/// Whether a manifest or a catalogue entry is described in French, under either key.
pub(super) fn has_french_description(entry: &Value) -> bool {
    let keys = ["description_fr", "description@fr"].into_iter();
    keys.filter_map(|key| entry.get(key)?.as_str())
        .any(may_be_french)
}

/// Whether a required member says anything.
pub(super) fn is_filled(member: Option<&Value>) -> bool {
    match member {
        None | Some(Value::Null) => false,
        Some(Value::String(text)) => !text.trim().is_empty(),
        Some(_) => true,
    }
}

impl Broken {
    pub(super) fn finding(&self) -> Finding {
        let finding = self.at.clone().finding(self.cause.clone());
        finding.fix(msg!("project-fix-broken"))
    }
}

/// What the standard takes a project for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Product {
    Server,
    Extension,
    App,
}

impl Product {
    pub(super) fn of(evidence: &Evidence, project: &Project) -> Self {
        if project.is_extension() {
            Self::Extension
        } else if scope::not_an_app(evidence).is_none() {
            Self::App
        } else {
            Self::Server
        }
    }
}
