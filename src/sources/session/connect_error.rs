//! Why a connection could not be made, and what to try next.

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::{Disconnection, Failure, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct ConnectError {
    pub failure: Failure,
    /// The last lines of stderr and the stray ones of stdout, with credentials masked.
    pub output: Vec<String>,
    /// Advice for a process that lacked some of our variables or was refused by its sandbox, with the flag to add.
    pub withheld: Option<Message>,
}

impl ConnectError {
    pub fn step(&self) -> Step {
        match &self.failure {
            Failure::Unreachable { step, .. } => *step,
            Failure::Settings(_) => Step::Settings,
            Failure::Status { .. } | Failure::Redirected(_) => Step::HttpStatus,
            Failure::LoginNeeded | Failure::LoginFailed(_) | Failure::LoginRefused { .. } => {
                Step::Login
            }
            _ => Step::Handshake,
        }
    }

    /// The step and what came back, as one sentence.
    pub fn message(&self) -> Message {
        let (step, cause) = (self.step().message(), self.failure.message());
        msg!("session-cannot-connect", step = step, cause = cause)
    }

    pub fn advice(&self) -> Option<Message> {
        match &self.failure {
            _ if self.withheld.is_some() => self.withheld.clone(),
            Failure::TimedOut(_) => Some(msg!("session-try-connect-timeout")),
            Failure::Died(Disconnection { exit: Some(_), .. }) => Some(msg!("session-try-by-hand")),
            Failure::Settings(_) => None,
            broken @ Failure::BrokenReply { .. } => broken.advice(),
            other => other.advice().or(Some(msg!("session-try-protocol"))),
        }
    }
}
