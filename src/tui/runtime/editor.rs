//! Lends the terminal to the operator's own editor.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use super::Runtime;
use crate::base::i18n::Message;
use crate::msg;
use crate::system::{process, storage};
use crate::tui::Event;
use crate::tui::widgets::form::FieldText;

const FALLBACK: &str = if cfg!(windows) { "notepad" } else { "vi" };

pub fn execute(runtime: &mut Runtime, field: FieldText) {
    let events = runtime.events.clone();
    runtime.with_terminal(move || {
        let event = match edit(&field.text, field.is_json) {
            Ok(text) => Event::Edited(FieldText { text, ..field }),
            Err(problem) => Event::Done(Err(problem)),
        };
        // Sending cannot fail: the event loop runs this closure, so it is still there to listen.
        let _ = events.send(event);
    });
}

/// The path comes from a server's log, so it must name a file, and never passes for an option.
pub fn open_source(runtime: &mut Runtime, path: &Path, line: usize) {
    let events = runtime.events.clone();
    let Some(file) = std::path::absolute(path).ok().filter(|it| it.is_file()) else {
        let problem = msg!("calls-log-no-file", path = path);
        return drop(events.send(Event::Done(Err(problem))));
    };
    runtime.with_terminal(move || {
        let editor = OutsideEditor::chosen();
        if let Err(problem) = editor.run(editor.arguments_for(&file, line)) {
            let _ = events.send(Event::Done(Err(problem)));
        }
    });
}

/// Lets the operator edit `text`, and gives what was saved. Only this user can read the temporary file.
fn edit(text: &str, is_json: bool) -> Result<String, Message> {
    let editor = OutsideEditor::chosen();
    let mut file = tempfile::Builder::new()
        .prefix("mcp-inspect-")
        .suffix(if is_json { ".json" } else { ".txt" })
        .tempfile()
        .map_err(|error| editor.failure(&error))?;
    // Editors end a file with a line feed. Giving it one, and taking it back, keeps the text exact.
    writeln!(file, "{text}").map_err(|error| editor.failure(&error))?;
    let path = file.into_temp_path();
    editor.run(vec![path.as_os_str().to_owned()])?;
    let saved = storage::read_text(&path)?;
    Ok(saved.strip_suffix('\n').unwrap_or(&saved).to_owned())
}

struct OutsideEditor {
    /// The editor's command line, as the environment variable gives it.
    command: String,
    words: Vec<String>,
}

impl OutsideEditor {
    fn chosen() -> Self {
        let mut named = ["VISUAL", "EDITOR"].into_iter().flat_map(env::var);
        let command = named.find(|it| !it.trim().is_empty());
        let command = command.unwrap_or(FALLBACK.to_owned());
        let words = process::words_of(&command);
        Self { command, words }
    }

    fn program(&self) -> &str {
        self.words.first().unwrap_or(&self.command)
    }

    /// Most editors take `+LINE`, as vi does.
    fn arguments_for(&self, file: &Path, line: usize) -> Vec<OsString> {
        let mut joined = file.as_os_str().to_owned();
        joined.push(format!(":{line}"));
        let name = Path::new(self.program()).file_stem().unwrap_or_default();
        match &*name.to_string_lossy() {
            "code" | "code-insiders" | "codium" | "cursor" | "windsurf" => {
                vec!["--goto".into(), joined]
            }
            "subl" | "zed" | "hx" | "helix" => vec![joined],
            "idea" | "pycharm" | "webstorm" | "rustrover" | "kate" => {
                vec!["--line".into(), line.to_string().into(), file.into()]
            }
            "notepad" | "open" => vec![file.into()],
            _ => vec![format!("+{line}").into(), file.into()],
        }
    }

    fn run(&self, arguments: Vec<OsString>) -> Result<(), Message> {
        let mut command = Command::new(process::executable(self.program().as_ref()));
        let status = command
            .args(self.words.iter().skip(1))
            .args(arguments)
            .status();
        match status.map_err(|error| self.failure(&error))?.success() {
            true => Ok(()),
            false => Err(msg!("form-editor-gave-up", editor = &self.command)),
        }
    }

    fn failure(&self, error: &io::Error) -> Message {
        msg!("form-editor-failed", editor = &self.command, cause = error)
    }
}
