use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::i18n::Message;
use crate::msg;
use crate::schema::pointer;

/// Members of a result that belong to the protocol rather than to what was asked for.
const ENVELOPE: [&str; 4] = ["_meta", "resultType", "ttlMs", "cacheScope"];

#[derive(Clone, Debug, PartialEq)]
pub struct Part<'a> {
    /// Its place in the result.
    pub pointer: String,
    /// Who speaks, in a prompt's message.
    pub role: Option<&'a str>,
    pub uri: Option<&'a str>,
    pub mime_type: Option<&'a str>,
    pub body: Body<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body<'a> {
    Text(&'a str),
    Binary(Binary<'a>),
    /// A `resource_link` block. Its part has the `uri`.
    Link(&'a Value),
    Structured(&'a Value),
    /// What stands where a block belongs, and is none.
    Malformed(&'a Value),
    /// Any other member of the result, such as a prompt's description.
    Other(&'a Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binary<'a> {
    pub medium: Medium,
    pub base64: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Image,
    Audio,
    Blob,
}

/// Everything in `result` but the protocol's own members, in served order.
pub fn parts(result: &Value) -> Vec<Part<'_>> {
    let Some(members) = result.as_object() else {
        return vec![Part::bare(String::new(), Body::Malformed(result))];
    };
    let mut parts = Vec::new();
    for (key, value) in members {
        let pointer = pointer::join("", key);
        let read = match key.as_str() {
            "content" => block,
            "contents" => resource,
            "messages" => message,
            "structuredContent" => {
                parts.push(Part::bare(pointer, Body::Structured(value)));
                continue;
            }
            "isError" if value.is_boolean() => continue,
            key if ENVELOPE.contains(&key) => continue,
            _ => {
                parts.push(Part::bare(pointer, Body::Other(value)));
                continue;
            }
        };
        let Some(items) = value.as_array() else {
            parts.push(Part::bare(pointer, Body::Malformed(value)));
            continue;
        };
        parts.extend(items.iter().enumerate().map(|(index, item)| {
            let malformed = || Part::bare(String::new(), Body::Malformed(item));
            Part {
                pointer: format!("{pointer}/{index}"),
                ..read(item).unwrap_or_else(malformed)
            }
        }));
    }
    parts
}

fn block(block: &Value) -> Option<Part<'_>> {
    let binary = |medium| {
        let base64 = string(block, "data")?;
        Some(Body::Binary(Binary { medium, base64 }))
    };
    let body = match string(block, "type")? {
        "text" => Body::Text(string(block, "text")?),
        "image" => binary(Medium::Image)?,
        "audio" => binary(Medium::Audio)?,
        "resource_link" => string(block, "uri").map(|_| Body::Link(block))?,
        "resource" => return resource(block.get("resource")?),
        _ => return None,
    };
    Some(Part::described_by(block, body))
}

fn resource(resource: &Value) -> Option<Part<'_>> {
    let medium = match string(resource, "mimeType").and_then(|it| it.split_once('/')) {
        Some(("image", _)) => Medium::Image,
        Some(("audio", _)) => Medium::Audio,
        _ => Medium::Blob,
    };
    let body = match (string(resource, "text"), string(resource, "blob")) {
        (Some(text), None) => Body::Text(text),
        (None, Some(base64)) => Body::Binary(Binary { medium, base64 }),
        _ => return None,
    };
    Some(Part::described_by(resource, body))
}

fn message(message: &Value) -> Option<Part<'_>> {
    Some(Part {
        role: Some(string(message, "role")?),
        ..block(message.get("content")?)?
    })
}

fn string<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

impl<'a> Part<'a> {
    /// What it is, then what else is known of it: `image/png, 4.0 kB`.
    pub fn heading(&self) -> Message {
        let (kind, bytes) = match self.body {
            Body::Text(text) => (msg!("content-text"), Some(text.len())),
            Body::Binary(binary) => (binary.medium.name(), Some(binary.size())),
            Body::Link(_) => (msg!("content-link"), None),
            Body::Structured(_) => (msg!("content-structured"), None),
            Body::Malformed(_) if self.pointer.is_empty() => (msg!("content-no-object"), None),
            Body::Malformed(_) => (msg!("content-malformed", pointer = &self.pointer), None),
            Body::Other(_) => (
                Message::verbatim(self.pointer.trim_start_matches('/')),
                None,
            ),
        };
        let is_typed_data = bytes.is_some() && self.mime_type.is_some();
        let details = [self.mime_type, self.uri].into_iter().flatten();
        let words = (self.role.map(Message::verbatim).into_iter())
            .chain(Some(kind).filter(|_| !is_typed_data))
            .chain(details.map(Message::verbatim))
            .chain(bytes.map(Message::size));
        msg!("verbatim", text = words.collect::<Vec<_>>())
    }

    fn bare(pointer: String, body: Body<'a>) -> Self {
        Self {
            pointer,
            role: None,
            uri: None,
            mime_type: None,
            body,
        }
    }

    fn described_by(object: &'a Value, body: Body<'a>) -> Self {
        Self {
            uri: string(object, "uri"),
            mime_type: string(object, "mimeType"),
            ..Self::bare(String::new(), body)
        }
    }
}

impl Binary<'_> {
    /// Its length once decoded.
    pub fn size(&self) -> usize {
        self.base64.trim_end_matches('=').len() * 3 / 4
    }

    pub fn decode(&self) -> Result<Vec<u8>, Message> {
        let decoded = STANDARD.decode(self.base64);
        decoded.map_err(|_| msg!("content-not-base64"))
    }
}

impl Medium {
    fn name(self) -> Message {
        match self {
            Self::Image => msg!("content-image"),
            Self::Audio => msg!("content-audio"),
            Self::Blob => msg!("content-blob"),
        }
    }
}
