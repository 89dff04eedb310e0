//! A conversation with a model, in a form that belongs to no one API.

use std::ops::AddAssign;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::i18n::Message;
use crate::protocol::json;

/// A longer result is cut before a model gets it. Clients cut at about this size too.
const LONGEST_RESPONSE: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conversation {
    pub system: Option<String>,
    pub prompt: String,
    pub rounds: Vec<ToolRound>,
}

/// A turn that proposed calls, and what the model was told of each, in the same order.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolRound {
    pub turn: ModelTurn,
    pub responses: Vec<ToolResponse>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelTurn {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ProposedCall>,
    /// `None` where the provider gave no count.
    pub usage: Option<TokenUsage>,
    /// Whether the turn stopped at the limit on tokens.
    pub is_cut: bool,
    /// What the provider wants back with this turn, such as signed reasoning.
    pub provider_state: Option<Value>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProposedCall {
    pub id: String,
    pub name: String,
    /// The arguments as the model wrote them, which need not be JSON.
    pub arguments: String,
    /// What the provider wants back with this call.
    pub provider_state: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolResponse {
    pub text: String,
    pub is_error: bool,
    /// Why the chosen client would not pass the result on.
    pub refusal: Option<Message>,
}

/// Tokens as the provider counted them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TokenUsage {
    pub input: u64,
    pub output: u64,
}

impl ProposedCall {
    /// The arguments, if they are a JSON object. Empty text is `{}`, which is how models call a tool that takes none.
    pub fn parsed_arguments(&self) -> Option<Value> {
        match self.arguments.trim() {
            "" => Some(Map::new().into()),
            text => json::parse(text).ok().filter(Value::is_object),
        }
    }
}

impl ToolResponse {
    pub fn new(mut text: String, is_error: bool) -> Self {
        if text.len() > LONGEST_RESPONSE {
            text.truncate(text.floor_char_boundary(LONGEST_RESPONSE));
            text.push_str("\n[The rest of this result was cut.]");
        }
        Self {
            text,
            is_error,
            refusal: None,
        }
    }

    /// The response to a call that the operator did not agree to.
    pub fn declined() -> Self {
        let text = "This call was not run: the user did not allow it. Do not try it again.";
        Self::new(text.to_owned(), true)
    }
}

impl TokenUsage {
    /// Adds up the usages. `None` where the provider counted none of them.
    pub fn sum(usages: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        usages.into_iter().flatten().reduce(|mut sum, usage| {
            sum += usage;
            sum
        })
    }
}

impl AddAssign for TokenUsage {
    fn add_assign(&mut self, other: Self) {
        self.input = self.input.saturating_add(other.input);
        self.output = self.output.saturating_add(other.output);
    }
}
