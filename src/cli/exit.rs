use std::process::ExitCode;

use crate::base::i18n::Message;

/// The exit codes, which are a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done,
    /// A rule is not met, a call or an eval failed, a change is breaking, or a budget is exceeded.
    FellShort,
    /// Wrong usage, settings or arguments; nothing was called.
    Usage,
    LoginNeeded,
    /// The server could not be reached, died or timed out.
    Unreachable,
    /// Nothing failed, but a rule could not be judged or an eval could not be run.
    Unjudged,
    Signalled(u8),
    /// The exit code of the server behind a tap, passed on.
    Relayed(u8),
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit.code())
    }
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::FellShort => 1,
            Self::Usage => 2,
            Self::LoginNeeded => 3,
            Self::Unreachable => 4,
            Self::Unjudged => 5,
            Self::Signalled(number) => 128 + number,
            Self::Relayed(code) => code,
        }
    }
}

/// Why a command stopped short. It is printed on stderr.
#[derive(Debug)]
pub struct CommandFailure {
    pub exit: Exit,
    pub message: Message,
    /// Indented lines under the message: what came back, and what to try.
    pub details: Vec<Message>,
}

impl CommandFailure {
    pub fn new(exit: Exit, message: Message) -> Self {
        Self {
            exit,
            message,
            details: Vec::new(),
        }
    }

    #[must_use]
    pub fn with_details(mut self, details: impl IntoIterator<Item = Message>) -> Self {
        self.details.extend(details);
        self
    }
}

/// A bare message is about the operator's own input, such as a file that cannot be read.
impl From<Message> for CommandFailure {
    fn from(message: Message) -> Self {
        Self::new(Exit::Usage, message)
    }
}

pub type CommandResult = Result<Exit, CommandFailure>;
