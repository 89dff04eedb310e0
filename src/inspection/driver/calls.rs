//! Sends the calls that the operator chose. Any number run side by side.

use std::sync::Arc;

use tokio::sync::oneshot;

use super::{Driver, Tell};
use crate::inspection::call::{Called, call_tool};
use crate::inspection::messages::News;
use crate::protocol::answer::{Failure, RequestOutcome};
use crate::sources::session::Request;
use crate::system::history::{Call, Sent};

impl Driver {
    pub(super) fn call(&mut self, id: u64, sent: Sent) {
        let (canceller, cancelled) = oneshot::channel();
        self.cancellers.retain(|_, earlier| !earlier.is_closed());
        self.cancellers.insert(id, canceller);
        let (connection, tell) = (self.session().zip(self.recorder()), Arc::clone(&self.tell));
        let (tokenizer, masker) = (self.setup.settings.tokenizer, self.wire.masker().clone());
        self.tasks.spawn(async move {
            let failure = match connection {
                None => Failure::Closed,
                Some((session, recorder)) => {
                    let request = Request::call(&sent.tool, sent.arguments.clone());
                    let request = session.request_with(
                        session.asking_for_logs(request),
                        |progress| tell(News::CallProgressed(id, progress)),
                        async { cancelled.await.unwrap_or_default() },
                    );
                    match call_tool(&recorder, sent.clone(), request).await {
                        Ok(called) => return report(Some(id), &called, &tell),
                        Err(refusal) => Failure::Settings(refusal),
                    }
                }
            };
            let unsent = RequestOutcome::unsent(failure);
            tokio::task::spawn_blocking(move || {
                let call = Call::new(sent, &unsent.answer, unsent.duration, tokenizer, &masker);
                tell(News::CallEnded(Some(id), Arc::new(call)));
            });
        });
    }
}

pub(super) fn report(id: Option<u64>, called: &Called, tell: &Tell) {
    tell(News::CallEnded(id, Arc::clone(&called.call)));
    for problem in called.problems() {
        tell(News::NotStored(problem.clone()));
    }
}
