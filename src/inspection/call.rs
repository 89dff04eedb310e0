//! The one way in which a tool is called: its audit line, the request, then the history.

use std::panic::resume_unwind;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use crate::base::i18n::Message;
use crate::protocol::answer::RequestOutcome;
use crate::system::history::{Call, HistoryRecorder, Sent};
use crate::system::storage::Writing;

pub struct Called {
    pub outcome: RequestOutcome,
    /// The call, counted and masked as the history stores it.
    pub call: Arc<Call>,
    /// Why the audit line could not be given its outcome.
    pub audit_problem: Option<Message>,
    pub history_problems: Vec<Message>,
}

/// `request` sends the call, and is never run if the audit log refuses it. Dropping the future
/// records the call as cancelled.
pub async fn call_tool(
    recorder: &HistoryRecorder,
    sent: Sent,
    request: impl Future<Output = RequestOutcome>,
) -> Result<Called, Message> {
    let audit_line = recorder.audit_log().begin(&sent)?;
    let underway = recorder.clone().begin(sent.clone());
    let outcome = request.await;
    let audit_problem = audit_line.end(&outcome).err();

    let counter = recorder.clone();
    let count = move || (Arc::new(counter.describe(sent, &outcome)), outcome);
    let (call, outcome) = off_the_runtime(count).await;

    let (keeper, kept, writing) = (recorder.clone(), Arc::clone(&call), Writing::begin());
    underway.release();
    let keep = move || {
        let _writing = writing;
        keeper.keep(&kept)
    };
    Ok(Called {
        outcome,
        call,
        audit_problem,
        history_problems: off_the_runtime(keep).await,
    })
}

impl Called {
    pub fn problems(&self) -> impl Iterator<Item = &Message> {
        self.audit_problem.iter().chain(&self.history_problems)
    }
}

async fn off_the_runtime<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match spawn_blocking(work).await.map_err(|it| it.try_into_panic()) {
        Ok(done) => done,
        Err(Ok(panic)) => resume_unwind(panic),
        // The runtime is shutting down, and will drop this future too.
        Err(Err(_)) => std::future::pending().await,
    }
}
