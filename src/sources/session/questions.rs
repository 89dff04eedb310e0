//! What a server asks of its client: elicitation, sampling and roots, in either era.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::lock;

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
    reply: Arc<Mutex<Option<oneshot::Sender<QuestionReply>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// Elicitation through a form.
    Form,
    /// Elicitation through an address, to be shown whole before it is opened.
    Url,
    Sampling,
}

pub(super) type QuestionReply = Result<Value, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Declined,
    UnknownMethod,
}

impl Question {
    /// A question, and the channel on which its answer comes.
    pub(super) fn new(
        kind: QuestionKind,
        params: Value,
        during: Option<&str>,
    ) -> (Self, oneshot::Receiver<QuestionReply>) {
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

    fn reply(&self, reply: QuestionReply) {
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
    pub(super) fn refusal(self, action: &str) -> QuestionReply {
        match self {
            Self::Form | Self::Url => Ok(json!({"action": action})),
            Self::Sampling => Err(Refusal::Declined),
        }
    }
}
