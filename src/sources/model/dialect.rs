//! What the two APIs have in common.

use serde_json::Value;

use crate::judge::eval::{Conversation, ModelTurn, OfferedTool};

/// One request, before it is put in an API's spelling.
#[derive(Clone, Copy)]
pub(super) struct TurnRequest<'a> {
    pub model: &'a str,
    pub conversation: &'a Conversation,
    pub tools: &'a [OfferedTool],
    pub max_tokens: usize,
}

/// Builds a turn from the events of a stream, or from the one document of a reply that is not streamed.
pub(super) trait TurnReader: Send {
    fn read(&mut self, event: &Value);
    fn turn(&self) -> &ModelTurn;
    /// Whether the model has said why it stopped. Without that, the reply was cut on its way.
    fn has_ended(&self) -> bool;
}
