//! Where one tool's tokens go.
//!
//! Pieces of JSON counted apart do not add up, because tokens straddle their edges. So the whole
//! text is tokenized once, and each token belongs to the part in which it starts.

use std::ops::Range;

use serde_json::{Map, Value};

use super::Tokenizer;
use super::tokenizer::{billed_members, compact};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::schema::pointer;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostPart {
    pub kind: PartKind,
    /// A pointer into the tool's definition. A `Structure` part has its parent's pointer.
    pub pointer: String,
    pub tokens: usize,
    /// The parts inside this one, in served order. If there are any, their tokens add up to this part's.
    pub parts: Vec<CostPart>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PartKind {
    Tool,
    Name,
    Description,
    InputSchema,
    /// A member of `properties`.
    Field(String),
    /// A member of `$defs` or `definitions`.
    Definition(String),
    /// A branch of a union or a place in a tuple, from 0.
    Branch(usize),
    /// Any other keyword of a schema, such as `description`, `enum` or `items`.
    Keyword(String),
    /// What is left of the parent: its own key, its `type` and its braces.
    Structure,
}

impl PartKind {
    pub fn label(&self) -> Message {
        match self {
            Self::Tool => msg!("tools-total"),
            Self::Name => msg!("cost-part-name"),
            Self::Description => msg!("cost-part-description"),
            Self::InputSchema => msg!("cost-part-schema"),
            Self::Field(name) | Self::Definition(name) | Self::Keyword(name) => {
                Message::verbatim(name)
            }
            Self::Branch(index) => msg!("cost-part-branch", number = index + 1),
            Self::Structure => msg!("cost-part-structure"),
        }
    }
}

impl CostPart {
    /// The part at a pointer such as `/inputSchema/properties/isbn`.
    pub fn find(&self, pointer: &str) -> Option<&CostPart> {
        if self.pointer == pointer {
            return Some(self);
        }
        let leads_there = |part: &&CostPart| {
            part.kind != PartKind::Structure && pointer::is_within(pointer, &part.pointer)
        };
        self.parts.iter().find(leads_there)?.find(pointer)
    }
}

/// The tool's cost as a tree. Its root holds exactly [`Tokenizer::tool_cost`].
pub fn breakdown(tool: &Tool, tokenizer: Tokenizer) -> CostPart {
    let mut writer = SpanWriter::default();
    let mut spans = Vec::new();
    writer.text.push('{');
    for (index, (key, value)) in billed_members(tool.definition()).enumerate() {
        // The opening brace shares a token with the first key.
        let start = if index == 0 { 0 } else { writer.text.len() };
        writer.key(index, key);
        let pointer = format!("/{key}");
        let (kind, inner) = match key {
            "name" => (PartKind::Name, writer.plain(value)),
            "description" => (PartKind::Description, writer.plain(value)),
            _ => (PartKind::InputSchema, writer.schema(value, &pointer)),
        };
        spans.push(writer.span(kind, pointer, start, inner));
    }
    writer.text.push('}');
    let whole = writer.span(PartKind::Tool, String::new(), 0, spans);
    whole.count(&tokenizer.token_starts(&writer.text))
}

struct Span {
    kind: PartKind,
    pointer: String,
    bytes: Range<usize>,
    inner: Vec<Span>,
}

impl Span {
    fn count(self, token_starts: &[usize]) -> CostPart {
        let tokens_before = |offset| token_starts.partition_point(|start| *start < offset);
        let tokens = tokens_before(self.bytes.end) - tokens_before(self.bytes.start);
        let inner = self.inner.into_iter();
        let mut parts: Vec<_> = inner.map(|span| span.count(token_starts)).collect();
        let left = tokens - parts.iter().map(|part| part.tokens).sum::<usize>();
        if left > 0 && !parts.is_empty() {
            parts.push(CostPart {
                kind: PartKind::Structure,
                pointer: self.pointer.clone(),
                tokens: left,
                parts: Vec::new(),
            });
        }
        CostPart {
            kind: self.kind,
            pointer: self.pointer,
            tokens,
            parts,
        }
    }
}

/// Writes compact JSON, and answers with the spans of what it wrote.
#[derive(Default)]
struct SpanWriter {
    text: String,
}

impl SpanWriter {
    fn span(&self, kind: PartKind, pointer: String, start: usize, inner: Vec<Span>) -> Span {
        Span {
            kind,
            pointer,
            bytes: start..self.text.len(),
            inner,
        }
    }

    fn separator(&mut self, index: usize) {
        if index > 0 {
            self.text.push(',');
        }
    }

    fn key(&mut self, index: usize, key: &str) {
        self.separator(index);
        self.text.push_str(&compact(key));
        self.text.push(':');
    }

    fn plain(&mut self, value: &Value) -> Vec<Span> {
        self.text.push_str(&compact(value));
        Vec::new()
    }

    fn schema(&mut self, schema: &Value, pointer: &str) -> Vec<Span> {
        let Value::Object(keywords) = schema else {
            return self.plain(schema);
        };
        let mut spans = Vec::new();
        self.text.push('{');
        for (index, (keyword, value)) in keywords.iter().enumerate() {
            let (start, pointer) = (self.text.len(), pointer::join(pointer, keyword));
            self.key(index, keyword);
            let inner = self.keyword(keyword, value, &pointer);
            match keyword.as_str() {
                "type" => {}
                "properties" => spans.extend(inner),
                _ => {
                    let kind = PartKind::Keyword(keyword.clone());
                    spans.push(self.span(kind, pointer, start, inner));
                }
            }
        }
        self.text.push('}');
        spans
    }

    fn keyword(&mut self, keyword: &str, value: &Value, pointer: &str) -> Vec<Span> {
        match (keyword, value) {
            ("properties" | "patternProperties" | "dependentSchemas", Value::Object(named)) => {
                self.named(named, pointer, PartKind::Field)
            }
            ("$defs" | "definitions", Value::Object(named)) => {
                self.named(named, pointer, PartKind::Definition)
            }
            ("anyOf" | "oneOf" | "allOf" | "prefixItems" | "items", Value::Array(branches)) => {
                self.branches(branches, pointer)
            }
            ("items" | "additionalProperties" | "not" | "if" | "then" | "else", _) => {
                self.schema(value, pointer)
            }
            _ => self.plain(value),
        }
    }

    fn named(
        &mut self,
        schemas: &Map<String, Value>,
        pointer: &str,
        kind: fn(String) -> PartKind,
    ) -> Vec<Span> {
        let mut spans = Vec::new();
        self.text.push('{');
        for (index, (name, schema)) in schemas.iter().enumerate() {
            let (start, pointer) = (self.text.len(), pointer::join(pointer, name));
            self.key(index, name);
            let inner = self.schema(schema, &pointer);
            spans.push(self.span(kind(name.clone()), pointer, start, inner));
        }
        self.text.push('}');
        spans
    }

    fn branches(&mut self, schemas: &[Value], pointer: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        self.text.push('[');
        for (index, schema) in schemas.iter().enumerate() {
            let (start, pointer) = (self.text.len(), format!("{pointer}/{index}"));
            self.separator(index);
            let inner = self.schema(schema, &pointer);
            spans.push(self.span(PartKind::Branch(index), pointer, start, inner));
        }
        self.text.push(']');
        spans
    }
}
