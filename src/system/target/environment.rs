//! Which of our own variables a server gets.

use std::env;
use std::ffi::OsString;
use std::sync::OnceLock;

use crate::base::i18n::Message;
use crate::msg;

/// What the official SDKs pass on to a server, on Unix and on Windows.
const SHORT_LIST: [&str; 18] = [
    "HOME",
    "LOGNAME",
    "PATH",
    "SHELL",
    "TERM",
    "USER",
    "APPDATA",
    "HOMEDRIVE",
    "HOMEPATH",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROCESSOR_ARCHITECTURE",
    "PROGRAMFILES",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "USERNAME",
    "USERPROFILE",
];
const MOST_NAMED: usize = 3;

/// The variable that holds the key of the operator's model.
pub const MODEL_KEY: &str = "MCP_INSPECT_MODEL_KEY";
/// A provider's usual key variable, set once the model's key was read from it.
static WITHHELD: OnceLock<&str> = OnceLock::new();

/// No server inherits this variable from now on. The operator can still set it for one.
pub fn withhold_variable(name: &'static str) {
    WITHHELD.get_or_init(|| name);
}

/// The variables that hold the model's key.
pub fn key_variables() -> impl Iterator<Item = &'static str> {
    std::iter::once(MODEL_KEY).chain(WITHHELD.get().copied())
}

/// The variables that a server gets without their being set for it. By default, all of ours.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inheritance {
    /// Where there is a list, only these and the SDKs' short list are passed on.
    pub only: Option<Vec<String>>,
    /// The client that makes this choice, by name.
    pub client: Option<&'static str>,
    /// The variables that the client adds by itself.
    pub added: Vec<(String, String)>,
}

impl Inheritance {
    pub fn short_list() -> Self {
        Self {
            only: Some(Vec::new()),
            ..Self::default()
        }
    }

    pub fn is_limited(&self) -> bool {
        self.only.is_some()
    }

    pub fn passes(&self, name: &str) -> bool {
        // Only Windows ignores the case of a variable's name.
        let is_same =
            |listed: &str| listed == name || (cfg!(windows) && listed.eq_ignore_ascii_case(name));
        !key_variables().any(is_same)
            && self.only.as_ref().is_none_or(|only| {
                SHORT_LIST.into_iter().any(is_same) || only.iter().any(|listed| is_same(listed))
            })
    }

    /// The variables that the server inherits from us, then those that its client adds.
    pub fn variables(&self) -> impl Iterator<Item = (OsString, OsString)> {
        let passed = env::vars_os().filter(|(name, _)| self.passes(&name.to_string_lossy()));
        let added = self.added.iter();
        passed.chain(added.map(|(name, value)| (name.into(), value.into())))
    }

    /// Advice for a server that died at start with this `output`, if variables were withheld from it.
    pub fn advice(&self, given: &[(String, String)], output: &[String]) -> Option<Message> {
        let is_given = |name: &String| given.iter().chain(&self.added).any(|(set, _)| set == name);
        let ours = env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
        let withheld: Vec<_> = ours
            .filter(|name| !self.passes(name) && !is_given(name) && name != MODEL_KEY)
            .collect();
        let count = withheld.len();
        let mut cause = (count > 0).then(|| msg!("session-withheld", count = count))?;
        if let Some(client) = self.client {
            cause = msg!("session-withheld-by-client", cause = cause, client = client);
        }
        let words = || {
            let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
            output.iter().flat_map(move |line| line.split(is_separator))
        };
        let named = withheld
            .iter()
            .filter(|name| name.len() > 1 && words().any(|word| word == *name));
        let named: Vec<_> = named.take(MOST_NAMED).collect();
        Some(match named.first().copied() {
            Some(first) => msg!(
                "session-try-passing-named",
                cause = cause,
                names = named,
                first = first
            ),
            None => msg!("session-try-passing", cause = cause),
        })
    }
}
