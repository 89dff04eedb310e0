//! Adds an entry to a settings file, and leaves its comments and layout as they are.

use std::path::Path;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value, value};

use super::{Settings, toml_file};
use crate::base::i18n::Message;
use crate::judge::rules::settings::{Attestation, Attested, Waiver};
use crate::msg;
use crate::system::storage::{self, Access};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amendment {
    Waiver(Waiver),
    Attestation(Attestation),
}

impl Amendment {
    /// Creates the file if need be. A file that does not hold valid settings is refused, and left untouched.
    pub fn write_to(&self, path: &Path) -> Result<(), Message> {
        let _lock = storage::lock_for_update(path)?;
        let before = if path.exists() {
            storage::read_text(path)?
        } else {
            String::new()
        };
        toml_file::parse::<Settings>(path, &before)?;
        let after = self
            .added_to(&before)
            .ok_or_else(|| msg!("rules-amend-failed", path = path))?;
        toml_file::parse::<Settings>(path, &after)?;
        storage::write_atomically(path, after.as_bytes(), Access::Shared)
    }

    fn added_to(&self, text: &str) -> Option<String> {
        let mut document: DocumentMut = text.parse().ok()?;
        let (key, mut entry) = self.entry();
        // Comments at the end of the file stay where they are, above what is added.
        let ending = document.trailing().as_str().unwrap_or_default().to_owned();
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let rules = document.entry("rules").or_insert(Item::Table(implicit));
        let empty = match rules {
            Item::Table(_) => Item::ArrayOfTables(ArrayOfTables::new()),
            _ => value(toml_edit::Array::new()),
        };
        let is_first = rules.as_table_like()?.is_empty();
        match rules.as_table_like_mut()?.entry(key).or_insert(empty) {
            Item::ArrayOfTables(entries) => {
                let takes_ending = is_first && !ending.trim().is_empty();
                if takes_ending {
                    entry
                        .decor_mut()
                        .set_prefix(format!("{}\n\n", ending.trim_end()));
                }
                entries.push(entry);
                if takes_ending {
                    document.set_trailing("");
                }
            }
            Item::Value(Value::Array(entries)) => entries.push(entry.into_inline_table()),
            _ => return None,
        }
        let amended = document.to_string();
        Some(if text.contains("\r\n") {
            amended.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            amended
        })
    }

    fn entry(&self) -> (&'static str, Table) {
        let (key, fields) = match self {
            Self::Waiver(Waiver { rule, tool, reason }) => (
                "waivers",
                vec![
                    ("rule", Some(rule.as_str())),
                    ("tool", tool.as_deref()),
                    ("reason", Some(reason)),
                ],
            ),
            Self::Attestation(Attestation {
                rule,
                by,
                date,
                version,
                verdict,
                note,
            }) => {
                let verdict = match verdict {
                    Attested::Holds => "holds",
                    Attested::DoesNotApply => "does-not-apply",
                };
                let keys = ["rule", "verdict", "by", "date", "version", "note"];
                let texts = [rule, verdict, by, date, version, note].map(Some);
                ("attestations", keys.into_iter().zip(texts).collect())
            }
        };
        (
            key,
            fields
                .into_iter()
                .filter_map(|(key, text)| Some((key, value(text?))))
                .collect(),
        )
    }
}
