//! Makes the calls of a run, and keeps what went wrong around them.

use std::sync::Arc;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::inspection::call::call_tool;
use crate::msg;
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::Tool;
use crate::sources::session::{Request, Session};
use crate::system::history::{Call, Caller, HistoryRecorder, Sent};

pub struct CaseCaller {
    session: Session,
    recorder: HistoryRecorder,
    /// The first call that got no answer.
    pub failure: Option<Failure>,
    /// Why the audit log stopped the run.
    pub refusal: Option<Message>,
    /// What could not be written to the history or to the audit log.
    pub problems: Vec<Message>,
}

impl CaseCaller {
    pub fn new(session: Session, recorder: HistoryRecorder) -> Self {
        Self {
            session,
            recorder,
            failure: None,
            refusal: None,
            problems: Vec::new(),
        }
    }

    /// Why no more calls can be made.
    pub(super) fn obstacle(&self) -> Option<Message> {
        match (self.session.ended(), &self.refusal) {
            (Some(_), _) => Some(msg!("eval-server-gone")),
            (None, Some(_)) => Some(msg!("eval-not-audited")),
            (None, None) => None,
        }
    }

    /// The answer, and the call without its reply. The error says why nothing was sent.
    pub(super) async fn call(
        &mut self,
        tool: &Arc<Tool>,
        arguments: Value,
    ) -> Result<(Answer, Call), Message> {
        self.obstacle().map_or(Ok(()), Err)?;
        let name = tool.name().unwrap_or_default();
        let request = self.session.request(Request::call(name, arguments.clone()));
        let sent = Sent {
            tool: name.to_owned(),
            definition: Some(Arc::clone(tool)),
            arguments,
            caller: Caller::Eval,
        };
        let called = call_tool(&self.recorder, sent, request)
            .await
            .map_err(|refusal| {
                self.refusal = Some(refusal);
                msg!("eval-not-audited")
            })?;
        if self.problems.is_empty() {
            self.problems = called.problems().cloned().collect();
        }
        if let Answer::Failed(failure) = &called.outcome.answer {
            self.failure.get_or_insert_with(|| failure.clone());
        }
        Ok((called.outcome.answer, called.call.without_reply()))
    }
}
