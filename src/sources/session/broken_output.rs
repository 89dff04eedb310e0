//! Telling the operator about output that the inspector got past, and that a client would not.

use std::sync::{Arc, Mutex, Weak};

use super::lock;
use crate::base::i18n::Message;
use crate::protocol::answer::excerpt;
use crate::protocol::wire::{Frame, Kind, Misframing, WireLog};

/// Longer than an excerpt, so that a credential is masked whole before the excerpt cuts it.
const QUOTED_BYTES: usize = 8 << 10;
const QUOTED_BINARY_BYTES: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct BrokenOutput {
    pub cause: Message,
    /// The start of the bytes, with credentials masked.
    pub excerpt: String,
    pub advice: Message,
}

impl BrokenOutput {
    /// One report for each framing fault of a message that could still be read.
    pub fn in_frame(frame: &Frame, log: &WireLog) -> impl Iterator<Item = Self> {
        let was_read = |misframing: &Misframing| {
            frame.kind != Kind::Stray
                || matches!(misframing, Misframing::TextBefore | Misframing::TextAfter)
        };
        frame.misframings().filter(was_read).map(|misframing| Self {
            cause: misframing.message(),
            excerpt: quote(frame, log),
            advice: misframing.fix(),
        })
    }
}

/// The start of a frame on one line, with credentials masked.
pub(super) fn quote(frame: &Frame, log: &WireLog) -> String {
    let mut head = frame.bytes[..frame.bytes.len().min(QUOTED_BYTES)].to_vec();
    let is_compressed = |it| matches!(it, Misframing::WrongEncoding | Misframing::UnknownEncoding);
    if frame.misframings().any(is_compressed) && !head.starts_with(b"{") {
        let encoding = frame
            .http
            .as_ref()
            .and_then(|it| it.header("content-encoding"));
        let header = encoding.map(|name| format!("(Content-Encoding: {name})"));
        let bytes = head.iter().take(QUOTED_BINARY_BYTES);
        let words: Vec<_> = bytes
            .map(|byte| format!("{byte:02x}"))
            .chain(header)
            .collect();
        return words.join(" ");
    }
    if frame.misframings().any(|it| it == Misframing::Utf16) {
        // The NULs of UTF-16 would make the text unreadable, and hide credentials from the masker.
        head.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
    }
    quote_bytes(&head, log)
}

pub(super) fn quote_bytes(bytes: &[u8], log: &WireLog) -> String {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(QUOTED_BYTES)]);
    excerpt(log.masker().text(&head).as_bytes())
}

/// The messages that have begun to arrive and then paused, by connection. A timeout quotes one.
#[derive(Clone, Default)]
pub(super) struct UnfinishedMessages(Arc<Mutex<Vec<UnfinishedOutput>>>);

struct UnfinishedOutput {
    connection: u32,
    excerpt: Weak<str>,
}

impl UnfinishedMessages {
    /// The message counts as unfinished for as long as the result is kept.
    pub fn add(&self, connection: u32, excerpt: String) -> Arc<str> {
        let (excerpt, mut all) = (Arc::from(excerpt), lock(&self.0));
        all.retain(|other| other.excerpt.strong_count() > 0);
        all.push(UnfinishedOutput {
            connection,
            excerpt: Arc::downgrade(&excerpt),
        });
        excerpt
    }

    pub fn excerpt(&self, connection: u32) -> Option<String> {
        let all = lock(&self.0);
        let mut ours = all.iter().filter(|it| it.connection == connection);
        ours.find_map(|it| Some(it.excerpt.upgrade()?.to_string()))
    }
}
