//! Reading bytes as JSON-RPC, leniently: what is wrong becomes a [`Flaw`], and the rest is used.

use std::fmt;

use serde_json::Value;

use super::{Kind, LARGEST_MESSAGE};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::{DEEPEST_NESTING, Json, Node, Unreadable};

const LONGEST_ID: usize = 256;

/// A request's id. `1`, `1.0` and `"1"` are one id, since sloppy servers echo one for another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    Number(i64),
    Text(String),
}

impl Id {
    pub fn of(value: &Value) -> Option<Self> {
        let spelled = match value {
            Value::Number(number) => number.as_str(),
            Value::String(text) => text,
            _ => return None,
        };
        Some(match spelled.trim_end_matches(".0").parse() {
            Ok(number) => Self::Number(number),
            Err(_) => Self::Text(spelled.chars().take(LONGEST_ID).collect()),
        })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flaw {
    NotJson,
    /// Invalid UTF-8, half a surrogate pair or a byte order mark. The message is still read.
    BadText,
    TooDeep,
    /// The frame holds only its first bytes.
    TooLarge,
    /// JSON, but no JSON-RPC message: a log line, for one.
    NotMessage,
    NoVersion,
    BadId,
    BadMethod,
    BadParams,
    ResultAndError,
    NoResultOrError,
    BadError,
    Framing(super::Misframing),
}

impl Flaw {
    pub fn message(self) -> Message {
        match self {
            Self::NotJson => msg!("flaw-not-json"),
            Self::BadText => msg!("flaw-bad-text"),
            Self::TooDeep => msg!("flaw-too-deep", limit = DEEPEST_NESTING),
            Self::TooLarge => msg!("flaw-too-large", limit = LARGEST_MESSAGE >> 20),
            Self::NotMessage => msg!("flaw-not-message"),
            Self::NoVersion => msg!("flaw-no-version"),
            Self::BadId => msg!("flaw-bad-id"),
            Self::BadMethod => msg!("flaw-bad-method"),
            Self::BadParams => msg!("flaw-bad-params"),
            Self::ResultAndError => msg!("flaw-result-and-error"),
            Self::NoResultOrError => msg!("flaw-no-result-or-error"),
            Self::BadError => msg!("flaw-bad-error"),
            Self::Framing(misframing) => misframing.message(),
        }
    }
}

/// The JSON in a frame's text, and the flaw met in reading it. One bad character does not lose a message.
pub(super) fn read_json(text: &str, is_utf8: bool) -> (Option<Json<'_>>, Option<Flaw>) {
    let unmarked = text.trim_start_matches('\u{feff}');
    let is_mended = !is_utf8 || unmarked.len() < text.len();
    match Json::new(unmarked) {
        Ok(json) if !is_mended && !json.has_lone_surrogate() => (Some(json), None),
        Ok(json) if json.is_object() || json.is_array() => (Some(json), Some(Flaw::BadText)),
        Err(Unreadable::TooDeep) => (None, Some(Flaw::TooDeep)),
        Ok(_) | Err(Unreadable::NotJson) => (None, Some(Flaw::NotJson)),
    }
}

/// The top-level id of a reply that cannot be parsed, so that its request need not time out.
pub fn sniff_id(bytes: &[u8]) -> Option<Id> {
    let bytes = bytes.trim_ascii_start();
    if !bytes.starts_with(b"{") {
        return None;
    }
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    let (mut id, mut is_reply) = (None, false);
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' if !in_string && depth == 1 => {
                in_string = true;
                let member = |key: &[u8]| {
                    let after = bytes[at..].strip_prefix(key)?;
                    after.trim_ascii_start().strip_prefix(b":")
                };
                is_reply |= member(b"\"result\"").or(member(b"\"error\"")).is_some();
                id = id.or_else(|| leading_id(member(b"\"id\"")?));
            }
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    id.filter(|_| is_reply)
}

fn leading_id(bytes: &[u8]) -> Option<Id> {
    let end = bytes
        .iter()
        .take(LONGEST_ID)
        .position(|byte| b",}".contains(byte))?;
    let id = Json::new(str::from_utf8(&bytes[..end]).ok()?).ok()?;
    Id::of(&id.to_hollow_value())
}

/// The members of a message that JSON-RPC names, found in one pass.
#[derive(Default)]
pub(super) struct Envelope<'a> {
    version: Option<Json<'a>>,
    pub id: Option<Json<'a>>,
    pub method: Option<Json<'a>>,
    pub params: Option<Json<'a>>,
    result: Option<Json<'a>>,
    error: Option<Json<'a>>,
}

pub(super) fn is_batch(json: Json) -> bool {
    json.items().next().is_some() && json.items().all(|item| Envelope::of(item).is_some())
}

impl<'a> Envelope<'a> {
    /// Reads a message's members. A reply may lack `jsonrpc`, but a request may not: log lines have a `method` too.
    pub fn of(message: Json<'a>) -> Option<Self> {
        let mut found = Self::default();
        for (key, member) in message.members() {
            match &*key {
                "jsonrpc" => found.version = Some(member),
                "id" => found.id = Some(member),
                "method" => found.method = Some(member),
                "params" => found.params = Some(member),
                "result" => found.result = Some(member),
                "error" => found.error = Some(member),
                _ => {}
            }
        }
        let concludes = found.result.or(found.error).is_some();
        let replies = found.id.is_some() && found.method.is_none() && concludes;
        (found.version.is_some() || replies).then_some(found)
    }

    pub fn classify(&self, flaws: &mut Vec<Flaw>) -> Kind {
        let mut flag = |wrong: bool, flaw| flaws.extend(wrong.then_some(flaw));
        let version = self.version.and_then(Json::string);
        flag(version.as_deref() != Some("2.0"), Flaw::NoVersion);
        let id = self.id;
        let usable_id = id.is_some_and(|id| id.is_string() || id.is_number());

        if let Some(method) = self.method {
            flag(!method.is_string(), Flaw::BadMethod);
            flag(id.is_some() && !usable_id, Flaw::BadId);
            flag(
                self.params.is_some_and(|params| !params.is_object()),
                Flaw::BadParams,
            );
            return if usable_id {
                Kind::Request
            } else {
                Kind::Notification
            };
        }
        let (result, error) = (self.result, self.error);
        flag(result.is_some() && error.is_some(), Flaw::ResultAndError);
        match error.filter(|error| !error.is_null() || result.is_none()) {
            Some(error) => {
                let has_code = error.get("code").and_then(Json::as_i64).is_some();
                let has_message = error.get("message").is_some_and(Json::is_string);
                flag(!(has_code && has_message), Flaw::BadError);
                // An error may have no id, when its request could not be read.
                flag(
                    !usable_id && id.is_some_and(|id| !id.is_null()),
                    Flaw::BadId,
                );
                Kind::Error
            }
            None => {
                flag(result.is_none(), Flaw::NoResultOrError);
                flag(!usable_id, Flaw::BadId);
                Kind::Result
            }
        }
    }
}
