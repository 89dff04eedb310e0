//! The Chat Completions API, as OpenAI and the servers that follow it speak it.

use serde::Serialize;
use serde_json::{Value, json};

use super::dialect::{TurnReader, TurnRequest};
use crate::judge::eval::{ModelTurn, ProposedCall, TokenUsage, ToolRound};
use crate::protocol::json::Served;

pub(super) const PATH: &str = "chat/completions";
/// OpenAI's reasoning models refuse `max_tokens`, and some other servers know no other name.
pub(super) const NEWER_LIMIT: &str = "max_completion_tokens";

#[derive(Serialize)]
struct OpenAiBody<'a> {
    model: &'a str,
    messages: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<OpenAiTool<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_completion_tokens: Option<usize>,
    stream: bool,
    stream_options: Value,
}

#[derive(Serialize)]
struct OpenAiTool<'a> {
    r#type: &'static str,
    function: Function<'a>,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    parameters: &'a Served,
}

pub(super) fn body(request: TurnRequest, uses_newer_limit: bool) -> serde_json::Result<String> {
    let conversation = request.conversation;
    let system = conversation.system.iter();
    let messages = (system.map(|text| json!({"role": "system", "content": text})))
        .chain([json!({"role": "user", "content": conversation.prompt})])
        .chain(conversation.rounds.iter().flat_map(round_messages));
    let tools = request.tools.iter().map(|tool| OpenAiTool {
        r#type: "function",
        function: Function {
            name: &tool.name,
            description: tool.description.as_deref(),
            parameters: &tool.schema,
        },
    });
    serde_json::to_string(&OpenAiBody {
        model: request.model,
        messages: messages.collect(),
        tools: tools.collect(),
        max_tokens: (!uses_newer_limit).then_some(request.max_tokens),
        max_completion_tokens: uses_newer_limit.then_some(request.max_tokens),
        stream: true,
        stream_options: json!({"include_usage": true}),
    })
}

fn round_messages(ToolRound { turn, responses }: &ToolRound) -> Vec<Value> {
    let calls = turn.calls.iter().map(|call| {
        // Local servers parse the arguments to fill their template, and refuse any that are not an object.
        let arguments = call.parsed_arguments().unwrap_or_else(|| json!({}));
        let function = json!({"name": call.name, "arguments": arguments.to_string()});
        let mut written = json!({"id": call.id, "type": "function", "function": function});
        if let Some(state) = &call.provider_state {
            written["extra_content"] = state.clone();
        }
        written
    });
    let mut said = json!({
        "role": "assistant",
        "content": Some(&turn.text).filter(|text| !text.is_empty()),
        "tool_calls": calls.collect::<Value>(),
    });
    if let Some(Value::String(member)) = &turn.provider_state {
        said[member] = turn.reasoning.as_str().into();
    }
    let answered = turn.calls.iter().zip(responses);
    let answers = answered
        .map(|(call, it)| json!({"role": "tool", "tool_call_id": call.id, "content": it.text}));
    std::iter::once(said).chain(answers).collect()
}

#[derive(Default)]
pub(super) struct ChunkReader {
    turn: ModelTurn,
    /// The index that the stream gave each call.
    indexes: Vec<Option<u64>>,
    has_ended: bool,
}

impl TurnReader for ChunkReader {
    fn read(&mut self, event: &Value) {
        let usage = &event["usage"];
        if let Some(input) = usage["prompt_tokens"].as_u64() {
            let output = usage["completion_tokens"].as_u64().unwrap_or_default();
            self.turn.usage = Some(TokenUsage { input, output });
        }
        let choice = &event["choices"][0];
        if let Some(reason) = choice["finish_reason"].as_str().filter(|it| !it.is_empty()) {
            self.has_ended = true;
            self.turn.is_cut = reason == "length";
        }
        let said = match &choice["message"] {
            whole @ Value::Object(_) if !choice["delta"].is_object() => {
                self.has_ended = true;
                whole
            }
            _ => &choice["delta"],
        };
        let parts = said["content"].as_array().into_iter().flatten();
        let texts = parts
            .map(|part| &part["text"])
            .chain([&said["content"], &said["refusal"]]);
        self.turn.text.extend(texts.filter_map(Value::as_str));
        // A server that shows its reasoning may want it back under the same name.
        let reasoning = ["reasoning_content", "reasoning"].into_iter();
        if let Some((member, text)) = reasoning
            .filter_map(|it| Some((it, said[it].as_str()?)))
            .next()
        {
            self.turn.reasoning.push_str(text);
            self.turn.provider_state = Some(member.into());
        }
        for piece in said["tool_calls"].as_array().into_iter().flatten() {
            self.read_call(piece);
        }
    }

    fn turn(&self) -> &ModelTurn {
        &self.turn
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }
}

impl ChunkReader {
    /// Some servers give no index, and some give 0 to every call, so a new id also starts a call.
    fn read_call(&mut self, piece: &Value) {
        let index = piece["index"].as_u64();
        let id = piece["id"].as_str().unwrap_or_default();
        let name = piece["function"]["name"].as_str().unwrap_or_default();
        let continues = |at: &usize| {
            let known = &self.turn.calls[*at];
            match (index, id) {
                _ if name.is_empty() => true,
                (None, "") => false,
                (Some(_), "") => !known.arguments.ends_with('}'),
                (_, id) => known.id.is_empty() || known.id == id,
            }
        };
        let latest = (self.indexes.iter()).rposition(|known| index.is_none() || *known == index);
        let at = latest.filter(continues).unwrap_or_else(|| {
            self.indexes.push(index);
            self.turn.calls.push(ProposedCall::default());
            self.indexes.len() - 1
        });
        let call = &mut self.turn.calls[at];
        if call.id.is_empty() {
            id.clone_into(&mut call.id);
        }
        if call.name != name {
            call.name.push_str(name);
        }
        match &piece["function"]["arguments"] {
            Value::Null => {}
            Value::String(text) => call.arguments.push_str(text),
            parsed => call.arguments = parsed.to_string(),
        }
        if let Some(state) = piece.get("extra_content") {
            call.provider_state = Some(state.clone());
        }
    }
}
