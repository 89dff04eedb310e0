//! A call's result, as it comes to a client and as it leaves for the model.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::alteration::AlterationKind::{Cut, Removed};
use super::alteration::{Alteration, Ground};
use super::message_shapes::MemberShape::{Record, Such, Text, Word};
use super::message_shapes::{MemberShape, NullMember, refusal};
use super::{difference, javascript};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::STRUCTURED;
use crate::protocol::json::{Json, Node, pointer};

/// Stands for the path of a file that the client saves, which differs on each call.
pub(super) const SAVED_FILE: &str = "<file>";

/// What the model gets of a result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResultView {
    /// Empty where the client refuses the result: the model then gets the client's own error.
    pub parts: Vec<SeenPart>,
    pub is_error: bool,
    pub changes: Vec<Alteration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeenPart {
    Text(String),
    Media { mime_type: String, bytes: usize },
}

pub(super) struct ResultInClient<'a> {
    pub server: &'a str,
    pub tool: Option<&'a Tool>,
    pub result: Json<'a>,
}

/// One entry of `content`.
pub(super) struct ResultBlock<'a> {
    pub pointer: String,
    pub json: Json<'a>,
    pub body: BlockBody<'a>,
}

pub(super) enum BlockBody<'a> {
    Text(Cow<'a, str>),
    Image(EncodedMedia<'a>),
    Audio(EncodedMedia<'a>),
    Link,
    EmbeddedText(Cow<'a, str>),
    EmbeddedBinary(EncodedMedia<'a>),
    Unknown,
}

pub(super) struct EncodedMedia<'a> {
    pub mime_type: Option<Cow<'a, str>>,
    pub base64: Cow<'a, str>,
}

/// What an SDK accepts as a result.
pub(super) struct ResultShapes {
    pub null: NullMember,
    pub result: MemberShape,
    pub blocks: BlockShapes,
}

pub(super) struct BlockShapes {
    pub any: MemberShape,
    pub media: MemberShape,
}

impl<'a> ResultInClient<'a> {
    pub fn tool_name(&self) -> &str {
        self.tool.and_then(Tool::name).unwrap_or_default()
    }

    pub fn is_error(&self) -> bool {
        self.result.get("isError").and_then(Node::as_bool) == Some(true)
    }

    pub fn structured(&self) -> Option<Json<'a>> {
        self.result
            .get("structuredContent")
            .filter(|it| !it.is_null())
    }

    pub fn blocks(&self) -> impl Iterator<Item = ResultBlock<'a>> + use<'a> {
        let blocks = self.result.get("content").into_iter().flat_map(Node::items);
        blocks.enumerate().map(|(index, json)| ResultBlock {
            pointer: format!("/content/{index}"),
            json,
            body: BlockBody::of(json).unwrap_or(BlockBody::Unknown),
        })
    }

    pub fn start(&self) -> ResultView {
        ResultView {
            is_error: self.is_error(),
            ..ResultView::default()
        }
    }

    pub fn refusal(&self, shapes: &ResultShapes) -> Option<Alteration> {
        const KINDS: MemberShape = Record(
            &[(
                "type",
                Word(&["text", "image", "audio", "resource", "resource_link"]),
            )],
            &[],
        );
        const LINK: MemberShape = Record(
            &[("uri", Text), ("name", Text)],
            &[("title", Text), ("description", Text), ("mimeType", Text)],
        );
        const RESOURCE: MemberShape =
            Such(|it| it["uri"].is_string() && (it["text"].is_string() || it["blob"].is_string()));
        let members = self
            .result
            .members()
            .map(|(key, it)| (key.into_owned(), it.to_hollow_value()));
        let outline = Value::Object(members.collect::<Map<_, _>>());
        refusal(&[shapes.result], &outline, shapes.null).or_else(|| {
            self.blocks()
                .filter(|it| !it.json.is_heavy())
                .find_map(|block| {
                    let value = block.json.to_value();
                    let own = match value["type"].as_str() {
                        Some("text") => Record(&[("text", Text)], &[]),
                        Some("image" | "audio") => shapes.blocks.media,
                        Some("resource_link") => LINK,
                        _ => Record(&[("resource", RESOURCE)], &[]),
                    };
                    let mut found = refusal(&[KINDS, own, shapes.blocks.any], &value, shapes.null)?;
                    found.pointer.insert_str(0, &block.pointer);
                    Some(found)
                })
        })
    }
}

impl<'a> BlockBody<'a> {
    fn of(block: Json<'a>) -> Option<Self> {
        let binary = |holder: Json<'a>, key| {
            Some(EncodedMedia {
                mime_type: holder.string_at("mimeType"),
                base64: holder.string_at(key)?,
            })
        };
        match &*block.string_at("type")? {
            "text" => block.string_at("text").map(Self::Text),
            "image" => binary(block, "data").map(Self::Image),
            "audio" => binary(block, "data").map(Self::Audio),
            "resource_link" => Some(Self::Link),
            "resource" => {
                let resource = block.get("resource")?;
                let text = resource.string_at("text").map(Self::EmbeddedText);
                text.or_else(|| binary(resource, "blob").map(Self::EmbeddedBinary))
            }
            _ => None,
        }
    }
}

impl<'a> ResultBlock<'a> {
    /// A member of the block, or of the resource that it embeds. Empty where there is none.
    pub fn member(&self, key: &str) -> Cow<'a, str> {
        let holder = self.json.get("resource").unwrap_or(self.json);
        holder.string_at(key).unwrap_or_default()
    }
}

impl EncodedMedia<'_> {
    pub fn mime_type(&self) -> &str {
        self.mime_type
            .as_deref()
            .unwrap_or("application/octet-stream")
    }

    pub fn size(&self) -> usize {
        let digits = self
            .base64
            .bytes()
            .filter(|it| !it.is_ascii_whitespace() && *it != b'=');
        digits.count() * 3 / 4
    }

    /// Whether its type is one that models take as a picture.
    pub fn is_picture(&self) -> bool {
        matches!(
            self.mime_type(),
            "image/png" | "image/jpeg" | "image/gif" | "image/webp"
        )
    }

    pub fn attached(&self) -> SeenPart {
        SeenPart::Media {
            mime_type: self.mime_type().to_owned(),
            bytes: self.size(),
        }
    }
}

impl SeenPart {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Media { .. } => None,
        }
    }
}

impl ResultView {
    pub(super) fn refused(cause: Alteration) -> Self {
        Self {
            parts: Vec::new(),
            is_error: true,
            changes: vec![cause],
        }
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.parts.push(SeenPart::Text(text.into()));
    }

    pub(super) fn leave_out(&mut self, pointer: &str) {
        self.changes
            .push(Removed.at(pointer, msg!("view-result-left-out")));
    }

    pub(super) fn leave_out_for_structured(&mut self, block: &ResultBlock) {
        let change = Removed.at(&block.pointer, msg!("view-result-structured-instead"));
        self.changes.push(change.on(Ground::StructuredInstead));
    }

    pub(super) fn note_cut(&mut self, message: Message) {
        self.changes
            .push(Cut.at("", message).on(Ground::LargeResult));
    }

    /// `structuredContent` as `JSON.stringify` writes it. JSON too heavy to parse keeps its numbers and its order.
    pub(super) fn stringify(&mut self, structured: Json) -> String {
        if structured.is_heavy() {
            return structured.plain_tokens().collect();
        }
        let value = structured.to_value();
        self.changes
            .extend(first_rounding(&value).map(|mut change| {
                change.pointer.insert_str(0, STRUCTURED);
                change
            }));
        javascript::reparsed(&value).to_string()
    }
}

fn first_rounding(value: &Value) -> Option<Alteration> {
    let inside = |key: &str, member| {
        let mut change = first_rounding(member)?;
        change.pointer.insert_str(0, &pointer::join("", key));
        Some(change)
    };
    match value {
        Value::Number(number) if javascript::is_rounded(number) => {
            difference::rounding("", number, javascript::as_double(number).as_number()?)
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .find_map(|(index, it)| inside(&index.to_string(), it)),
        Value::Object(members) => members.iter().find_map(|(key, it)| inside(key, it)),
        _ => None,
    }
}
