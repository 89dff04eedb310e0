//! Why a server cannot be used, in one shape for the screen and the commands.

use crate::base::i18n::Message;
use crate::protocol::answer::{Failure, Step};
use crate::sources::session::{BrokenOutput, ConnectError};

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: Message,
    /// The last lines that the server, or its build, wrote.
    pub output: Vec<String>,
    pub advice: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The operator's flags, settings or files are wrong.
    Usage,
    Unreachable,
    LoginNeeded,
    /// The server was reached and did answer, only not usably.
    Unusable,
}

impl FaultKind {
    fn of_no_answer(failure: &Failure) -> Self {
        match failure.needs_login() {
            true => Self::LoginNeeded,
            false => Self::Unreachable,
        }
    }
}

impl From<ConnectError> for Fault {
    fn from(error: ConnectError) -> Self {
        Self {
            kind: match error.step() {
                Step::Settings => FaultKind::Usage,
                _ => FaultKind::of_no_answer(&error.failure),
            },
            message: error.message(),
            advice: error.advice(),
            output: error.output,
        }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self {
            kind: match failure {
                Failure::BrokenReply { .. } | Failure::WrongId { .. } | Failure::Protocol(_) => {
                    FaultKind::Unusable
                }
                _ => FaultKind::of_no_answer(&failure),
            },
            message: failure.message(),
            advice: failure.advice(),
            output: failure.stderr().to_vec(),
        }
    }
}

impl From<BrokenOutput> for Fault {
    fn from(output: BrokenOutput) -> Self {
        Self {
            kind: FaultKind::Unusable,
            message: output.cause,
            advice: Some(output.advice),
            output: Vec::from_iter(Some(output.excerpt).filter(|it| !it.is_empty())),
        }
    }
}

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self {
            kind: FaultKind::Usage,
            message,
            advice: None,
            output: Vec::new(),
        }
    }
}
