//! Anthropic's Messages API.

use serde::Serialize;
use serde_json::{Value, json};

use super::dialect::{TurnReader, TurnRequest};
use crate::judge::eval::{ModelTurn, ProposedCall, ToolRound};
use crate::protocol::json::Served;

pub(super) const PATH: &str = "messages";
pub(super) const COUNTING_PATH: &str = "messages/count_tokens";
pub(super) const VERSION: &str = "2023-06-01";

#[derive(Serialize)]
struct AnthropicBody<'a> {
    model: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<&'a str>,
    messages: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<AnthropicTool<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stream: Option<bool>,
}

#[derive(Serialize)]
struct AnthropicTool<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    input_schema: &'a Served,
}

pub(super) fn body(request: TurnRequest) -> serde_json::Result<String> {
    serde_json::to_string(&AnthropicBody {
        max_tokens: Some(request.max_tokens),
        stream: Some(true),
        ..input(request)
    })
}

/// The counting endpoint refuses the members that shape a reply.
pub(super) fn counting_body(request: TurnRequest) -> serde_json::Result<String> {
    serde_json::to_string(&input(request))
}

fn input(request: TurnRequest) -> AnthropicBody {
    let conversation = request.conversation;
    let prompt = json!({"role": "user", "content": conversation.prompt});
    let rounds = conversation.rounds.iter().flat_map(round_messages);
    let tools = request.tools.iter().map(|tool| AnthropicTool {
        name: &tool.name,
        description: tool.description.as_deref(),
        input_schema: &tool.schema,
    });
    AnthropicBody {
        model: request.model,
        system: conversation.system.as_deref(),
        messages: std::iter::once(prompt).chain(rounds).collect(),
        tools: tools.collect(),
        max_tokens: None,
        stream: None,
    }
}

/// The results of a turn's calls must all come in the one message that follows it.
fn round_messages(ToolRound { turn, responses }: &ToolRound) -> [Value; 2] {
    let thinking = turn.provider_state.iter().filter_map(Value::as_array);
    let text = Some(&turn.text).filter(|text| !text.trim().is_empty());
    let calls = turn.calls.iter().map(|call| {
        let input = call.parsed_arguments().unwrap_or_else(|| json!({}));
        json!({"type": "tool_use", "id": call.id, "name": call.name, "input": input})
    });
    let said = (thinking.flatten().cloned())
        .chain(text.map(|text| json!({"type": "text", "text": text})))
        .chain(calls);
    let results = turn.calls.iter().zip(responses).map(|(call, response)| {
        let mut result = json!({"type": "tool_result", "tool_use_id": call.id});
        if !response.text.trim().is_empty() {
            result["content"] = response.text.as_str().into();
        } else if response.is_error {
            // The API refuses an error that says nothing.
            result["content"] = "Error".into();
        }
        if response.is_error {
            result["is_error"] = true.into();
        }
        result
    });
    [
        json!({"role": "assistant", "content": said.collect::<Value>()}),
        json!({"role": "user", "content": results.collect::<Value>()}),
    ]
}

#[derive(Default)]
pub(super) struct BlockReader {
    turn: ModelTurn,
    /// The index that the stream gave each call.
    indexes: Vec<Option<u64>>,
    has_ended: bool,
}

impl TurnReader for BlockReader {
    fn read(&mut self, event: &Value) {
        let index = event["index"].as_u64();
        match event["type"].as_str().unwrap_or_default() {
            "message" => {
                for block in event["content"].as_array().into_iter().flatten() {
                    self.open(block, None);
                }
                self.count(&event["usage"]);
                self.stop(&event["stop_reason"]);
            }
            "message_start" => self.count(&event["message"]["usage"]),
            "content_block_start" => self.open(&event["content_block"], index),
            "content_block_delta" => self.extend(&event["delta"], index),
            "message_delta" => {
                self.count(&event["usage"]);
                self.stop(&event["delta"]["stop_reason"]);
            }
            "message_stop" => self.has_ended = true,
            _ => {}
        }
    }

    fn turn(&self) -> &ModelTurn {
        &self.turn
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }
}

impl BlockReader {
    fn open(&mut self, block: &Value, index: Option<u64>) {
        let text = |member| block[member].as_str().unwrap_or_default();
        match text("type") {
            "text" => self.turn.text.push_str(text("text")),
            "tool_use" => {
                // A streamed call opens with an empty object, and its input follows in pieces.
                let input = block.get("input").filter(|input| **input != json!({}));
                self.indexes.push(index);
                self.turn.calls.push(ProposedCall {
                    id: text("id").to_owned(),
                    name: text("name").to_owned(),
                    arguments: input.map(Value::to_string).unwrap_or_default(),
                    provider_state: None,
                });
            }
            "thinking" | "redacted_thinking" => {
                self.turn.reasoning.push_str(text("thinking"));
                let blocks = self.turn.provider_state.get_or_insert_with(|| json!([]));
                if let Value::Array(blocks) = blocks {
                    blocks.push(block.clone());
                }
            }
            _ => {}
        }
    }

    fn extend(&mut self, delta: &Value, index: Option<u64>) {
        let text = |member| delta[member].as_str().unwrap_or_default();
        match text("type") {
            "text_delta" => self.turn.text.push_str(text("text")),
            "input_json_delta" => {
                if let Some(at) = self.indexes.iter().rposition(|known| *known == index) {
                    self.turn.calls[at].arguments.push_str(text("partial_json"));
                }
            }
            "thinking_delta" => {
                self.turn.reasoning.push_str(text("thinking"));
                self.extend_thinking("thinking", text("thinking"));
            }
            "signature_delta" => self.extend_thinking("signature", text("signature")),
            _ => {}
        }
    }

    fn extend_thinking(&mut self, member: &str, more: &str) {
        let blocks = self
            .turn
            .provider_state
            .as_mut()
            .and_then(Value::as_array_mut);
        if let Some(block) = blocks.and_then(|blocks| blocks.last_mut()) {
            match &mut block[member] {
                Value::String(text) => text.push_str(more),
                absent => *absent = more.into(),
            }
        }
    }

    /// Each count is the total so far. What came from the cache is input too.
    fn count(&mut self, usage: &Value) {
        let inputs = [
            "input_tokens",
            "cache_creation_input_tokens",
            "cache_read_input_tokens",
        ];
        let inputs = inputs.iter().filter_map(|member| usage[member].as_u64());
        if let Some(input) = inputs.reduce(u64::saturating_add) {
            let counted = self.turn.usage.get_or_insert_default();
            counted.input = counted.input.max(input);
        }
        if let Some(output) = usage["output_tokens"].as_u64() {
            self.turn.usage.get_or_insert_default().output = output;
        }
    }

    fn stop(&mut self, reason: &Value) {
        if let Some(reason) = reason.as_str() {
            self.has_ended = true;
            self.turn.is_cut = matches!(reason, "max_tokens" | "model_context_window_exceeded");
        }
    }
}
