use std::ops::Deref;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::{Node, pointer};

/// Members of a result that belong to the protocol rather than to what was asked for.
const ENVELOPE: [&str; 4] = ["_meta", "resultType", "ttlMs", "cacheScope"];

#[derive(Clone, Debug, PartialEq)]
pub struct Part<N: Node> {
    /// The part's place in the result.
    pub pointer: String,
    /// Who speaks, in a prompt's message.
    pub role: Option<N::Text>,
    pub uri: Option<N::Text>,
    pub mime_type: Option<N::Text>,
    pub body: Body<N>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body<N: Node> {
    Text(N::Text),
    Binary(Binary<N::Text>),
    /// A `resource_link` block. Its address is in [`Part::uri`].
    Link(N),
    Structured(N),
    /// Something that stands where a content block belongs, but is not one.
    Malformed(N),
    /// Any other member of the result, such as a prompt's description.
    Other(N),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binary<T> {
    pub medium: Medium,
    pub base64: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Image,
    Audio,
    Blob,
}

/// Everything in `result` but the protocol's own members, in served order. Each part is read when
/// it is asked for, since there may be millions.
pub fn parts<N: Node>(result: N) -> impl Iterator<Item = Part<N>> {
    let whole = (!result.is_object()).then(|| Part::bare(String::new(), Body::Malformed(result)));
    let members = result.members();
    whole
        .into_iter()
        .chain(members.flat_map(|(key, value)| member_parts(&key, value)))
}

fn member_parts<N: Node>(key: &str, value: N) -> impl Iterator<Item = Part<N>> + use<N> {
    let pointer = pointer::join("", key);
    let read: Option<fn(N) -> _> = match key {
        "content" => Some(block),
        "contents" => Some(resource),
        "messages" => Some(message),
        _ => None,
    };
    let alone = match key {
        _ if read.is_some() => (!value.is_array()).then_some(Body::Malformed(value)),
        "structuredContent" => Some(Body::Structured(value)),
        "isError" if value.as_bool().is_some() => None,
        _ => (!ENVELOPE.contains(&key)).then_some(Body::Other(value)),
    };
    let alone = alone.map(|body| Part::bare(pointer.clone(), body));
    let listed = value.items().enumerate().map_while(move |(index, item)| {
        let malformed = || Part::bare(String::new(), Body::Malformed(item));
        Some(Part {
            pointer: format!("{pointer}/{index}"),
            ..read?(item).unwrap_or_else(malformed)
        })
    });
    alone.into_iter().chain(listed)
}

fn block<N: Node>(block: N) -> Option<Part<N>> {
    let binary = |medium| {
        let base64 = block.string_at("data")?;
        Some(Body::Binary(Binary { medium, base64 }))
    };
    let body = match &*block.string_at("type")? {
        "text" => Body::Text(block.string_at("text")?),
        "image" => binary(Medium::Image)?,
        "audio" => binary(Medium::Audio)?,
        "resource_link" => block.string_at("uri").map(|_| Body::Link(block))?,
        "resource" => return resource(block.get("resource")?),
        _ => return None,
    };
    Some(Part::described_by(block, body))
}

fn resource<N: Node>(resource: N) -> Option<Part<N>> {
    let mime_type = resource.string_at("mimeType");
    let medium = match mime_type.as_deref().and_then(|it| it.split_once('/')) {
        Some(("image", _)) => Medium::Image,
        Some(("audio", _)) => Medium::Audio,
        _ => Medium::Blob,
    };
    let body = match (resource.string_at("text"), resource.string_at("blob")) {
        (Some(text), None) => Body::Text(text),
        (None, Some(base64)) => Body::Binary(Binary { medium, base64 }),
        _ => return None,
    };
    Some(Part::described_by(resource, body))
}

fn message<N: Node>(message: N) -> Option<Part<N>> {
    Some(Part {
        role: Some(message.string_at("role")?),
        ..block(message.get("content")?)?
    })
}

impl<N: Node> Part<N> {
    /// The part's kind, then what else is known of it: `image/png, 4.0 kB`.
    pub fn heading(&self) -> Message {
        let (kind, bytes) = match &self.body {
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
        let details = [self.mime_type.as_deref(), self.uri.as_deref()]
            .into_iter()
            .flatten();
        let words = (self.role.as_deref().map(Message::verbatim).into_iter())
            .chain(Some(kind).filter(|_| !is_typed_data))
            .chain(details.map(Message::verbatim))
            .chain(bytes.map(Message::size));
        msg!("verbatim", text = words.collect::<Vec<_>>())
    }

    fn bare(pointer: String, body: Body<N>) -> Self {
        Self {
            pointer,
            role: None,
            uri: None,
            mime_type: None,
            body,
        }
    }

    fn described_by(object: N, body: Body<N>) -> Self {
        Self {
            uri: object.string_at("uri"),
            mime_type: object.string_at("mimeType"),
            ..Self::bare(String::new(), body)
        }
    }
}

impl<T: Deref<Target = str>> Binary<T> {
    /// The size in bytes once the base64 is decoded.
    pub fn size(&self) -> usize {
        self.base64.trim_end_matches('=').len() * 3 / 4
    }

    pub fn decode(&self) -> Result<Vec<u8>, Message> {
        let decoded = STANDARD.decode(&*self.base64);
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
