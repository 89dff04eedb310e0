//! The keys of a project's translation files, whatever their format.

use std::collections::BTreeSet;

use serde_json::Value;

use super::json;
use super::tree::Tree;
use crate::base::i18n::Message;
use crate::base::text::Pattern;
use crate::judge::rules::evidence::Translation;
use crate::{msg, pattern};

const LARGEST_FILE: usize = 4 << 20;
const NOT_LANGUAGES: [&str; 7] = ["db", "io", "js", "py", "rs", "ts", "ui"];
const MOST_FILES: usize = 2_000;

pub fn read(tree: &Tree, source_roots: &[&str]) -> Vec<Translation> {
    let folders: Vec<_> = source_roots
        .iter()
        .flat_map(|root| [format!("{root}i18n/"), format!("{root}ui/i18n/")])
        .collect();
    let named = tree.files.iter().filter_map(|file| {
        let folder = folders.iter().find(|it| file.starts_with(it.as_str()))?;
        Some((file, folder, locale_of(&file[folder.len()..])?))
    });
    let translations = named.enumerate().map(|(index, (file, folder, locale))| {
        let text = match index {
            ..MOST_FILES => tree.text(file, LARGEST_FILE),
            _ => Err(msg!("project-too-many-files", limit = MOST_FILES)),
        };
        Translation {
            file: file.clone(),
            folder: folder.clone(),
            locale: locale.to_owned(),
            keys: text.and_then(|text| keys(file, &text)),
        }
    });
    translations.collect()
}

/// The locale that a path names, as in `fr.json`, `fr/errors.ftl`, `locales/fr-CA.ts` or `messages.fr.yaml`.
fn locale_of(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    let is_translation = extension != "mo" && !stem.ends_with("__init__");
    let tag = pattern!(r"^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$");
    let mut parts = stem.split(['/', '.']).filter(|_| is_translation);
    parts.find(|part| tag.is_match(part) && !NOT_LANGUAGES.contains(part))
}

fn keys(file: &str, text: &str) -> Result<BTreeSet<String>, Message> {
    let unknown = || msg!("project-translation-unknown", file = file);
    let by_line = |key: &Pattern| -> BTreeSet<String> {
        let found = key.captures_iter(text);
        let keys = found.filter_map(|it| it.iter().skip(1).flatten().next());
        keys.map(|key| key.as_str().to_owned()).collect()
    };
    let mut keys = BTreeSet::new();
    match file.rsplit('.').next().unwrap_or_default() {
        "json" => {
            let json = json::parse(file, text).map_err(|broken| broken.cause)?;
            flatten(&json.value, "", &mut keys);
        }
        "toml" => {
            let table: toml::Table = text.parse().map_err(|_| unknown())?;
            let value = serde_json::to_value(table).map_err(|_| unknown())?;
            flatten(&value, "", &mut keys);
        }
        "ftl" | "properties" => keys = by_line(pattern!(r"(?m)^([A-Za-z][\w.-]*)[ \t]*=")),
        "po" => keys = by_line(pattern!(r#"(?m)^msgid "(.+)""#)),
        "yaml" | "yml" => {
            keys = by_line(pattern!(r#"(?m)^[ \t]*["']?([\w.-]+)["']?:(?:\s|$)"#));
            // Some tools want the whole file under a key that names the language.
            keys.retain(|key| !file.split(['/', '.']).any(|part| part == key));
        }
        _ => {
            let member = pattern!(r#"(?m)^[ \t]+(?:"([^"\n]+)"|'([^'\n]+)'|(\w+))[ \t]*(?::|=>)"#);
            keys = by_line(member);
            if keys.is_empty() {
                return Err(unknown());
            }
        }
    }
    Ok(keys)
}

fn flatten(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    let Some(members) = value.as_object() else {
        // Languages differ in their plural forms, which are one message all the same.
        let plural = pattern!(r"[._](?:zero|one|two|few|many|other)$");
        let end = plural.find(path).map_or(path.len(), |form| form.start());
        keys.insert(path[..end].to_owned());
        return;
    };
    for (key, member) in members {
        let separator = if path.is_empty() { "" } else { "." };
        flatten(member, &format!("{path}{separator}{key}"), keys);
    }
}
