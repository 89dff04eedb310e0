//! How an ask or a probe ended.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::failure_text;
use crate::base::i18n::Message;
use crate::judge::rules::patterns::records::{body_of, sign_of_failure};
use crate::judge::rules::{Finding, Outcome};
use crate::msg;
use crate::protocol::content;
use crate::protocol::wire::Http;

#[derive(Clone, Debug, PartialEq)]
pub struct ObservedReply {
    pub answer: ObservedAnswer,
    /// The frame that answered, or else the request's.
    pub frame: Option<u64>,
    pub http: Option<Arc<Http>>,
    /// Whether a recording masked one of the reply's values.
    pub lost_a_value: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ObservedAnswer {
    /// A result as served, or the JSON of a fetched document.
    Result(Value),
    Error(Value),
    /// An HTTP status with no message.
    Status,
    /// The server stopped, as the message says.
    Died(Message),
    Silent(Duration),
    /// Nothing was learnt, for this reason.
    Failed(Message),
}

impl From<ObservedAnswer> for ObservedReply {
    fn from(answer: ObservedAnswer) -> Self {
        Self {
            answer,
            frame: None,
            http: None,
            lost_a_value: false,
        }
    }
}

impl ObservedReply {
    pub fn result(&self) -> Option<&Value> {
        match &self.answer {
            ObservedAnswer::Result(result) => Some(result),
            _ => None,
        }
    }

    pub fn error(&self) -> Option<&Value> {
        match &self.answer {
            ObservedAnswer::Error(error) => Some(error),
            _ => None,
        }
    }

    /// A result that reports no failure, flagged or not.
    pub fn success(&self) -> Option<&Value> {
        self.result().filter(|result| !reports_failure(result))
    }

    pub fn failure_text(&self) -> Option<String> {
        match self.result() {
            Some(result) => reports_failure(result).then(|| content::billed_text(result)),
            None => failure_text(None, self.error()),
        }
    }

    pub fn code(&self) -> Option<i64> {
        self.error()?["code"].as_i64()
    }

    pub fn status(&self) -> Option<u16> {
        self.http.as_ref()?.status
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.http.as_ref()?.header(name)
    }

    /// Whether the server itself said no.
    pub fn is_refusal(&self) -> bool {
        match &self.answer {
            ObservedAnswer::Result(result) => reports_failure(result),
            ObservedAnswer::Error(_) | ObservedAnswer::Status => true,
            ObservedAnswer::Died(_) | ObservedAnswer::Silent(_) | ObservedAnswer::Failed(_) => {
                false
            }
        }
    }

    /// What came back, to follow "gets": `error -32603`, `HTTP 500`, `a result`.
    pub fn summary(&self) -> Message {
        let status = self.status().filter(|status| *status >= 300);
        let status = status.map(|status| status.to_string());
        match (&self.answer, status) {
            (ObservedAnswer::Result(_), _) if self.is_refusal() => msg!("evidence-got-tool-error"),
            (ObservedAnswer::Result(_), _) => msg!("evidence-got-result"),
            (ObservedAnswer::Error(error), None) => {
                msg!("evidence-got-error", code = error["code"].to_string())
            }
            (ObservedAnswer::Error(error), Some(status)) => {
                let code = error["code"].to_string();
                msg!("evidence-got-error-status", code = code, status = status)
            }
            (ObservedAnswer::Status, _) => {
                let status = self.status().unwrap_or_default().to_string();
                msg!("evidence-got-status", status = status)
            }
            (ObservedAnswer::Silent(wait), _) => msg!("evidence-got-nothing", wait = *wait),
            (ObservedAnswer::Died(cause) | ObservedAnswer::Failed(cause), _) => {
                msg!("evidence-got-failure", cause = cause)
            }
        }
    }

    pub fn finding(&self, message: Message) -> Finding {
        let mut finding = Finding::new(message);
        finding.frame = self.frame;
        finding
    }

    /// Runs `check` if the server answered, and reports a finding if it died. `what` names what was sent.
    pub fn judge(&self, what: Message, check: impl FnOnce(&Self) -> Outcome) -> Outcome {
        match &self.answer {
            ObservedAnswer::Died(cause) => {
                let message = msg!("evidence-died", what = what, cause = cause);
                self.finding(message).fix(msg!("evidence-died-fix")).into()
            }
            _ => self.judge_if_alive(what, check),
        }
    }

    /// Like [`Self::judge`], but leaves the server's death for another rule to report.
    pub fn judge_if_alive(&self, what: Message, check: impl FnOnce(&Self) -> Outcome) -> Outcome {
        match &self.answer {
            ObservedAnswer::Result(_) | ObservedAnswer::Error(_) | ObservedAnswer::Status => {
                check(self)
            }
            ObservedAnswer::Silent(_) => {
                Outcome::unjudged(msg!("evidence-gets", what = what, got = self.summary()))
            }
            ObservedAnswer::Died(cause) | ObservedAnswer::Failed(cause) => {
                Outcome::unjudged(msg!("evidence-failed", what = what, cause = cause))
            }
        }
    }

    /// Runs a check that reads the reply's text or records, unless a recording masked one of its values.
    pub fn unless_masked(&self, check: impl FnOnce() -> Outcome) -> Outcome {
        match self.lost_a_value {
            true => Outcome::masked(),
            false => check(),
        }
    }

    /// The finding for an answer other than the one that is `due`.
    pub fn instead_of(&self, what: Message, due: Message) -> Finding {
        let got = self.summary();
        self.finding(msg!(
            "evidence-gets-instead",
            what = what,
            got = got,
            due = due
        ))
    }
}

/// Whether the result reports a failure, even without `isError`. T-7 reports the missing flag; to every other rule it
/// is still a refusal.
fn reports_failure(result: &Value) -> bool {
    content::is_error(result)
        || body_of(result)
            .as_deref()
            .and_then(sign_of_failure)
            .is_some()
}
