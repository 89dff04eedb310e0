use std::io;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::msg;
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::Tool;
use crate::protocol::content::{self, Reply};
use crate::protocol::json::Served;
use crate::protocol::schema::{Schema, Violation, pointer};
use crate::protocol::wire::Masker;
use crate::protocol::wire::sandbox::Acts;

/// A finished call.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// When the call was sent.
    pub time: DateTime<Utc>,
    pub caller: Caller,
    pub tool: String,
    /// The arguments, with a mask in place of each private value.
    pub arguments: Value,
    /// The pointers of the masked values.
    pub withheld: Vec<String>,
    pub status: CallStatus,
    pub duration: Duration,
    pub tokens: CallTokens,
    /// The server's acts during the call, if it ran in a sandbox.
    pub sandbox: Option<Box<Acts>>,
    /// The arguments as they were sent, where a mask hides some. Lost when the program ends.
    pub unmasked: Option<Value>,
    /// The server's reply. It is lost when the program ends, unless the call is saved.
    pub reply: Option<Arc<Reply>>,
    /// About how much memory the reply takes.
    pub reply_bytes: usize,
    /// For a call that was read from a recording, the frame of its request.
    pub frame: Option<u64>,
    /// For a call read from a recording, how its arguments break the schema that its tool had then.
    pub violations: Vec<Violation>,
}

/// A call as it was sent, from which its record is made.
#[derive(Clone, Debug)]
pub struct Sent {
    pub tool: String,
    /// The tool's definition, whose schemas say which values are private.
    pub definition: Option<Arc<Tool>>,
    pub arguments: Value,
    pub caller: Caller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Screen,
    Command,
    Eval,
    Probe,
    /// A pinned call, run again after a reload.
    Pin,
    /// Another client, seen through a tap.
    Client,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallStatus {
    Ok,
    ToolError,
    ProtocolError,
    Cancelled,
    TimedOut,
    /// Any other way of getting no answer.
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CallTokens {
    pub tokenizer: Tokenizer,
    pub arguments: usize,
    /// The tokens of the result, or zero if no result came.
    pub result: usize,
}

impl Call {
    /// Describes a call that has just ended. This counts tokens, which is too slow for the drawing thread.
    pub fn new(
        sent: Sent,
        answer: &Answer,
        duration: Duration,
        tokenizer: Tokenizer,
        masker: &Masker,
    ) -> Self {
        let mut arguments = sent.arguments.clone();
        if let Some(tool) = &sent.definition {
            masker.remember_call(tool, &arguments);
        }
        let schema = sent.definition.as_deref().and_then(Tool::input_schema);
        let withheld = masker.value(&mut arguments, schema);
        Self {
            time: Utc::now() - duration,
            caller: sent.caller,
            tool: sent.tool,
            arguments,
            status: CallStatus::of(answer),
            duration,
            tokens: CallTokens {
                tokenizer,
                arguments: tokenizer.count_json(&sent.arguments),
                result: answer.result().map_or(0, |it| tokenizer.result_cost(it)),
            },
            sandbox: None,
            unmasked: (!withheld.is_empty()).then_some(sent.arguments),
            withheld,
            reply: Some(Arc::new(answer.clone().into())),
            reply_bytes: answer.result().map_or(0, |it| it.text().len()),
            frame: None,
            violations: Vec::new(),
        }
    }

    /// What to send to make the same call, or else the pointer of the first value that was lost.
    pub fn replayable(&self) -> Result<&Value, &str> {
        match (&self.unmasked, self.withheld.first()) {
            (Some(unmasked), _) => Ok(unmasked),
            (None, Some(lost)) => Err(lost),
            (None, None) => Ok(&self.arguments),
        }
    }

    pub fn without_reply(&self) -> Self {
        Self {
            reply: None,
            reply_bytes: 0,
            ..self.clone()
        }
    }

    /// The start of the masked arguments' JSON: at least `characters` of it, or all of it if it is shorter.
    pub fn arguments_excerpt(&self, characters: usize) -> String {
        let mut room = io::Cursor::new(vec![0; characters * char::MAX.len_utf8()]);
        // Writing stops with an error once the room is full.
        let _ = serde_json::to_writer(&mut room, &self.arguments);
        let written = &room.get_ref()[..room.position() as usize];
        written.utf8_chunks().map(|chunk| chunk.valid()).collect()
    }

    /// What to fill a form with.
    pub fn known_arguments(&self) -> Value {
        self.replayable()
            .map_or_else(|_| self.public_arguments(), Value::clone)
    }

    /// A copy in which a masked value is shown again if it is only the form's own example for its field.
    pub fn with_examples_shown(&self, tool: &Tool, masker: &Masker) -> Self {
        let mut call = self.clone();
        // A server may have put a credential in its schema, as a default.
        let schema = tool
            .input_schema()
            .filter(|it| masker.definition(&Served::from(*it)).is_none());
        let example = schema.and_then(|schema| Schema::new(schema).full_example());
        let Some((sent, example)) = self.unmasked.as_ref().zip(example) else {
            return call;
        };
        call.withheld.retain(|at| {
            let value = sent
                .pointer(at)
                .filter(|it| example.pointer(at) == Some(it));
            let shown = value.zip(call.arguments.pointer_mut(at));
            shown
                .map(|(value, place)| place.clone_from(value))
                .is_none()
        });
        call
    }

    /// The arguments without their private values: such a member is left out, and such an item becomes null.
    pub fn public_arguments(&self) -> Value {
        let mut known = self.arguments.clone();
        for (parent, last) in self.withheld.iter().filter_map(|lost| pointer::split(lost)) {
            match known.pointer_mut(parent) {
                Some(Value::Object(members)) => drop(members.shift_remove(&*last)),
                Some(Value::Array(items)) => {
                    let item = pointer::index(&last).and_then(|index| items.get_mut(index));
                    item.map(Value::take);
                }
                _ => {}
            }
        }
        known
    }
}

impl Caller {
    /// Whether the call is a probe or an eval case, which often fail on purpose.
    pub fn is_test(self) -> bool {
        matches!(self, Self::Eval | Self::Probe)
    }
}

impl CallStatus {
    pub fn of(answer: &Answer) -> Self {
        match answer {
            Answer::Result(result) if content::is_error(result.json()) => Self::ToolError,
            Answer::Result(_) => Self::Ok,
            Answer::Error(_) => Self::ProtocolError,
            Answer::Failed(Failure::Cancelled) => Self::Cancelled,
            Answer::Failed(
                Failure::TimedOut(_)
                | Failure::Unpaired { .. }
                | Failure::Unfinished { .. }
                | Failure::TooLong(_),
            ) => Self::TimedOut,
            Answer::Failed(_) => Self::Failed,
        }
    }

    pub fn is_answered(self) -> bool {
        matches!(self, Self::Ok | Self::ToolError | Self::ProtocolError)
    }

    pub fn message(self) -> Message {
        match self {
            Self::Ok => msg!("history-status-ok"),
            Self::ToolError => msg!("history-status-tool-error"),
            Self::ProtocolError => msg!("history-status-protocol-error"),
            Self::Cancelled => msg!("history-status-cancelled"),
            Self::TimedOut => msg!("history-status-timed-out"),
            Self::Failed => msg!("history-status-failed"),
        }
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Result(result) => Self::Result(result),
            Answer::Error(error) => Self::Error(error),
            Answer::Failed(failure) => Self::Failed(match failure.advice() {
                Some(advice) => msg!(
                    "history-advised",
                    cause = failure.message(),
                    advice = advice
                ),
                None => failure.message(),
            }),
        }
    }
}
