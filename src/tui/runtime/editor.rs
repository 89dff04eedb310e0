//! Lends the terminal to the operator's own editor.

use std::env;
use std::io::Write;
use std::process::Command;

use super::Runtime;
use crate::i18n::Message;
use crate::tui::Event;
use crate::tui::widgets::form::FieldText;
use crate::{msg, storage};

const FALLBACK: &str = if cfg!(windows) { "notepad" } else { "vi" };

pub fn execute(runtime: &mut Runtime, field: FieldText) {
    let events = runtime.events.clone();
    runtime.with_terminal(move || {
        let event = match edit(&field.text, field.is_json) {
            Ok(text) => Event::Edited(FieldText { text, ..field }),
            Err(problem) => Event::Done(Err(problem)),
        };
        // The event loop runs this, so it is still there to listen.
        let _ = events.send(event);
    });
}

/// The text as it was saved. It passes through a file that only this user can read.
fn edit(text: &str, is_json: bool) -> Result<String, Message> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| env::var(name).ok());
    let line = chosen
        .into_iter()
        .find(|it| !it.trim().is_empty())
        .unwrap_or(FALLBACK.to_owned());
    let words = shell_words::split(&line).unwrap_or_else(|_| vec![line.clone()]);
    let failed = |error| msg!("form-editor-failed", editor = &line, cause = &error);
    let suffix = if is_json { ".json" } else { ".txt" };
    let mut file = tempfile::Builder::new()
        .prefix("mcp-inspect-")
        .suffix(suffix)
        .tempfile()
        .map_err(failed)?;
    // Editors end a file with a line feed. Giving it one, and taking it back, keeps the text exact.
    writeln!(file, "{text}").map_err(failed)?;
    let path = file.into_temp_path();
    let mut command = Command::new(words.first().unwrap_or(&line));
    if !command
        .args(words.iter().skip(1))
        .arg(&path)
        .status()
        .map_err(failed)?
        .success()
    {
        return Err(msg!("form-editor-gave-up", editor = &line));
    }
    let saved = storage::read_text(&path)?;
    Ok(saved.strip_suffix('\n').unwrap_or(&saved).to_owned())
}
