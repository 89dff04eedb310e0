//! Adds a case to a file that a person also edits, leaving the rest of its text as it is.

use std::path::Path;

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

use super::{CaseDraft, PromptDraft};
use crate::base::i18n::Message;
use crate::base::text::inert_json;
use crate::judge::eval::{LISTS, Suite};
use crate::msg;
use crate::protocol::json::{Json, Node};
use crate::system::storage::{self, Access};

const NEW_FILE: &str = "{\n  \"format\": 1,\n  \"evals\": []\n}\n";

#[derive(Serialize)]
struct CaseEntry<'a, T> {
    id: &'a str,
    #[serde(flatten)]
    case: &'a T,
}

/// Gives the new case's id. A file that cannot be read is left untouched.
pub fn append(path: &Path, draft: &CaseDraft) -> Result<String, Message> {
    append_case(path, &draft.tool, draft)
}

/// As [`append`], for a case that has a prompt.
pub fn append_prompt(path: &Path, draft: &PromptDraft) -> Result<String, Message> {
    append_case(path, draft.tool.as_deref().unwrap_or("no-tool"), draft)
}

fn append_case(path: &Path, stem: &str, case: &impl Serialize) -> Result<String, Message> {
    let _lock = storage::lock_for_update(path)?;
    let text = if path.exists() {
        storage::read_text(path)?
    } else {
        NEW_FILE.to_owned()
    };
    let unreadable = |cause| msg!("file-unreadable", path = path, cause = cause);
    let suite = Suite::parse(&text).map_err(unreadable)?;
    let mut ids = (1..).map(|number| format!("{stem}-{number}"));
    let id = ids
        .find(|id| suite.cases.iter().all(|case| case.id != *id))
        .unwrap_or_default();
    let entry = CaseEntry { id: &id, case };
    let text = insert(&text, &entry).ok_or_else(|| unreadable(msg!("eval-file-no-list")))?;
    storage::write_atomically(path, text.as_bytes(), Access::Shared)?;
    Ok(id)
}

/// Gives `text` with the entry added, in the file's own indentation and line ends.
fn insert(text: &str, entry: &impl Serialize) -> Option<String> {
    let file = Json::new(text).ok()?;
    let list = LISTS.iter().rev().find_map(|key| file.get(key))?.text();
    let start = list.as_ptr().addr() - text.as_ptr().addr();
    let closing = start + list.len() - 1;
    let kept = text[..closing].trim_end();

    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let line = text[..start].rsplit('\n').next()?;
    let unit = Some(&line[..line.len() - line.trim_start().len()]).filter(|it| !it.is_empty());
    let unit = unit.unwrap_or("  ");
    let mut written = Vec::new();
    let formatter = PrettyFormatter::with_indent(unit.as_bytes());
    entry
        .serialize(&mut Serializer::with_formatter(&mut written, formatter))
        .ok()?;

    let comma = if kept.len() == start + 1 { "" } else { "," };
    let lines = inert_json(str::from_utf8(&written).ok()?).into_owned();
    let lines: String = lines
        .lines()
        .flat_map(|line| [line_end, unit, unit, line])
        .collect();
    Some(format!(
        "{kept}{comma}{lines}{line_end}{unit}{}",
        &text[closing..]
    ))
}
