//! What a server asks of its client: elicitation, sampling and roots, in either era.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Map, Value, json};
use tokio::sync::oneshot;
use url::Url;

use super::events::Outbox;
use super::{Connector, Offers, Options, SessionEvent, lock};
use crate::system::storage;

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// Something that only the operator can answer. Dropping every clone of it dismisses it.
#[derive(Clone, Debug)]
pub struct Question {
    pub id: u64,
    pub kind: QuestionKind,
    /// As served: `message` and `requestedSchema`, `message` and `url`, or `messages`.
    pub params: Arc<Value>,
    /// The tool, prompt or resource whose request raised it, where the protocol tells.
    pub during: Option<String>,
    reply: Arc<Mutex<Option<oneshot::Sender<Reply>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// Elicitation through a form.
    Form,
    /// Elicitation through an address, to be shown whole before it is opened.
    Url,
    Sampling,
}

type Reply = Result<Value, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Declined,
    UnknownMethod,
}

impl Question {
    /// A question, and the channel on which its answer comes.
    fn new(
        kind: QuestionKind,
        params: Value,
        during: Option<&str>,
    ) -> (Self, oneshot::Receiver<Reply>) {
        let (reply, answer) = oneshot::channel();
        let question = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            kind,
            params: Arc::new(params),
            during: during.map(str::to_owned),
            reply: Arc::new(Mutex::new(Some(reply))),
        };
        (question, answer)
    }

    /// A question whose answer goes nowhere, for showing a dialog without a server.
    pub fn detached(kind: QuestionKind, params: Value) -> Self {
        Self::new(kind, params, None).0
    }

    /// Agrees to an elicitation, with a form's values.
    pub fn accept(&self, content: Option<Value>) {
        let mut result = json!({"action": "accept"});
        if let Some(content) = content {
            result["content"] = content;
        }
        self.reply(Ok(result));
    }

    /// Answers a sampling request with what the operator wrote.
    pub fn say(&self, text: &str) {
        self.reply(Ok(json!({
            "role": "assistant",
            "content": {"type": "text", "text": text},
            "model": "mcp-inspect-operator",
            "stopReason": "endTurn",
        })));
    }

    /// An explicit no.
    pub fn decline(&self) {
        self.reply(self.kind.refusal("decline"));
    }

    /// Closed with no choice made.
    pub fn dismiss(&self) {
        self.reply(self.kind.refusal("cancel"));
    }

    fn reply(&self, reply: Reply) {
        if let Some(sender) = lock(&self.reply).take() {
            // Nobody waits once the question is withdrawn.
            let _ = sender.send(reply);
        }
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl QuestionKind {
    fn refusal(self, action: &str) -> Reply {
        match self {
            Self::Form | Self::Url => Ok(json!({"action": action})),
            Self::Sampling => Err(Refusal::Declined),
        }
    }
}

/// The result for one of the server's requests. Without an `operator`, questions are declined.
pub(super) async fn answer(
    connector: &Connector,
    method: &str,
    params: Value,
    during: Option<&str>,
    operator: bool,
) -> Reply {
    let kind = match method {
        "ping" => return Ok(json!({})),
        "roots/list" => return Ok(roots(connector.options())),
        "sampling/createMessage" => QuestionKind::Sampling,
        "elicitation/create" if params["mode"] == "url" => QuestionKind::Url,
        "elicitation/create" => QuestionKind::Form,
        _ => return Err(Refusal::UnknownMethod),
    };
    if !(operator && connector.options().answers_questions) {
        return kind.refusal("decline");
    }
    let (question, answer) = Question::new(kind, params, during);
    let _pause = connector.clock.pause();
    let mut open = Open(Some(question.id), &connector.outbox);
    connector.outbox.send(SessionEvent::Question(question));
    let reply = answer.await.unwrap_or_else(|_| kind.refusal("cancel"));
    open.0 = None;
    reply
}

/// Withdraws a question whose asker has stopped waiting.
struct Open<'a>(Option<u64>, &'a Outbox);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.0 {
            self.1.send(SessionEvent::Withdrawn(id));
        }
    }
}

fn roots(options: &Options) -> Value {
    let roots = options.roots.iter().filter_map(|folder| {
        let folder = storage::real_path(folder).ok()?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Some(json!({"uri": Url::from_file_path(&folder).ok()?.as_str(), "name": name}))
    });
    json!({"roots": roots.collect::<Vec<_>>()})
}

/// What we advertise. A modern request that `runs` something lists nothing, so it can offer all
/// that works without changing what the server lists.
pub(super) fn capabilities(options: &Options, runs: bool) -> Value {
    let Offers {
        elicitation,
        sampling,
        roots,
    } = options.offers;
    let attended = runs && options.answers_questions;
    let offered = [
        (
            "elicitation",
            elicitation || attended,
            json!({"form": {}, "url": {}}),
        ),
        ("sampling", sampling || attended, json!({})),
        (
            "roots",
            roots || runs || !options.roots.is_empty(),
            json!({}),
        ),
        (
            "extensions",
            runs,
            json!({"io.modelcontextprotocol/tasks": {}}),
        ),
    ];
    let offered = offered.into_iter().filter(|(_, is_offered, _)| *is_offered);
    Value::Object(
        offered
            .map(|(name, _, value)| (name.to_owned(), value))
            .collect::<Map<_, _>>(),
    )
}
