//! The one way in which a call is recorded, for the commands and the screen alike.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::file_name::file_name;
use super::{AuditLog, Call, SavedCall, Sent, command_line, journal, saved};
use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::msg;
use crate::protocol::answer::RequestOutcome;
use crate::protocol::catalog::Tool;
use crate::protocol::wire::{Masker, identity};
use crate::system::config::Settings;
use crate::system::storage::Home;
use crate::system::target::Target;

const SAVED: &str = "saved";

/// The history of one server. Apart from `new` and `command_line`, its methods block on the disk.
#[derive(Clone, Debug)]
pub struct HistoryRecorder {
    target: Target,
    masker: Masker,
    tokenizer: Tokenizer,
    state: Option<PathBuf>,
    keeps_history: bool,
    audit_log: Option<PathBuf>,
}

/// The history and the saved calls that earlier runs left on disk.
#[derive(Clone, Debug, Default)]
pub struct Remembered {
    /// Oldest first.
    pub calls: Vec<Arc<Call>>,
    pub saved: Vec<SavedCall>,
    pub problems: Vec<Message>,
}

impl HistoryRecorder {
    pub fn new(target: &Target, settings: &Settings, home: Option<&Home>, masker: Masker) -> Self {
        Self {
            target: target.clone(),
            masker,
            tokenizer: settings.tokenizer,
            state: home.map(|home| home.state.clone()),
            keeps_history: settings.history,
            audit_log: settings.audit_log.clone(),
        }
    }

    /// The audit log, which every call goes through before it is sent.
    pub fn audit_log(&self) -> AuditLog {
        let words = command_line::target_words(&self.target, &self.masker);
        AuditLog {
            path: self.audit_log.clone(),
            server: words.join(" "),
        }
    }

    /// Fails where the audit log cannot be opened, before a server is started for nothing.
    pub fn check(&self) -> Result<(), Message> {
        self.audit_log().check()
    }

    /// Counts the call's tokens and masks it.
    pub fn describe(&self, sent: Sent, outcome: &RequestOutcome) -> Call {
        let (answer, duration) = (&outcome.answer, outcome.duration);
        let mut call = Call::new(sent, answer, duration, self.tokenizer, &self.masker);
        // The acts are masked after `Call::new`, which tells the masker the call's own secrets.
        call.sandbox = outcome.acts.as_ref().map(|it| self.masker.acts(it).into());
        call
    }

    /// Adds a call to the history, and gives a message if it could not be written.
    pub fn keep(&self, call: &Call) -> Vec<Message> {
        let folder = self.folder().filter(|_| self.keeps_history);
        let kept = folder.map(|folder| journal::append(&folder, call));
        kept.and_then(Result::err).into_iter().collect()
    }

    pub fn remembered(&self) -> Remembered {
        let mut remembered = Remembered::default();
        let Some(folder) = self.folder() else {
            return remembered;
        };
        if self.keeps_history {
            let calls = journal::read(&folder, &mut remembered.problems);
            remembered.calls = calls.into_iter().map(Arc::new).collect();
        }
        remembered.saved = saved::read(&folder.join(SAVED), &mut remembered.problems);
        remembered
    }

    /// Each saved call that lost no value, as its tool and its arguments.
    pub fn saved_arguments(&self) -> Vec<(String, Value)> {
        let saved = self
            .folder()
            .map(|it| saved::read(&it.join(SAVED), &mut Vec::new()));
        let calls = saved.into_iter().flatten().map(|saved| saved.call);
        let whole =
            calls.filter_map(|call| Some((call.tool.clone(), call.replayable().ok()?.clone())));
        whole.collect()
    }

    /// Saves a call under its name. The operator asked for that, so `--no-history` does not prevent it.
    pub fn save(&self, saved: &SavedCall, tool: Option<&Tool>) -> Result<(), Message> {
        saved::write(&self.saved_folder()?, saved, tool, &self.masker)
    }

    pub fn forget(&self, name: &str) -> Result<(), Message> {
        saved::remove(&self.saved_folder()?, name)
    }

    /// The line that repeats the call, with a mask in place of each credential.
    pub fn command_line(&self, call: &Call) -> String {
        command_line::of(call, &self.target, &self.masker)
    }

    fn saved_folder(&self) -> Result<PathBuf, Message> {
        let folder = self.folder().ok_or_else(|| msg!("history-no-home"))?;
        Ok(folder.join(SAVED))
    }

    /// The server's history folder. It differs for one command in two working folders, but not for a new credential.
    fn folder(&self) -> Option<PathBuf> {
        let words = match &self.target {
            target if command_line::is_demo(target) => vec!["--demo".to_owned()],
            Target::Stdio(command) => identity::of_command(&command.words()),
            Target::Http(endpoint) => vec![identity::of_address(endpoint.url.as_str())],
        };
        let mut identity = words.join("\0");
        if let (Target::Stdio(command), false) = (&self.target, command_line::is_demo(&self.target))
        {
            let cwd = path::absolute(command.cwd.as_deref().unwrap_or(Path::new(".")));
            identity += &format!("\0{}", cwd.unwrap_or_default().display());
        }
        let hint = match &self.target {
            Target::Stdio(_) => words.first()?.rsplit(['/', '\\']).next()?,
            Target::Http(endpoint) => endpoint.url.host_str().unwrap_or_default(),
        };
        Some(
            self.state
                .as_ref()?
                .join("history")
                .join(file_name(hint, &identity)),
        )
    }
}
