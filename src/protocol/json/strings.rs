//! Decoding strings.

use std::borrow::Cow;
use std::ops::Range;

use super::Json;

const ESCAPE: usize = r"\u0000".len();

/// The text that a string token stands for. Half a surrogate pair is read as U+FFFD.
pub fn unquote(token: &str) -> Cow<'_, str> {
    if !token.as_bytes().contains(&b'\\') {
        let inside = token.get(1..token.len().saturating_sub(1));
        return inside.unwrap_or_default().into();
    }
    let decoded = serde_json::from_str::<String>(token).or_else(|_| {
        let mut mended = token.to_owned();
        for half in lone_surrogates(token) {
            mended.replace_range(half, r"\ufffd");
        }
        serde_json::from_str(&mended)
    });
    decoded.unwrap_or_default().into()
}

impl Json<'_> {
    /// Whether a string holds half a surrogate pair, which JavaScript writes when it cuts a string inside an emoji.
    pub fn has_lone_surrogate(self) -> bool {
        lone_surrogates(self.0).next().is_some()
    }
}

fn lone_surrogates(text: &str) -> impl Iterator<Item = Range<usize>> {
    let unit_at = |at: usize| {
        let digits = text.get(at..at + ESCAPE)?.strip_prefix(r"\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at += text.get(at..)?.find('\\')?;
            match (unit_at(at), unit_at(at + ESCAPE)) {
                (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 2 * ESCAPE,
                (Some(0xD800..=0xDFFF), _) => {
                    at += ESCAPE;
                    return Some(at - ESCAPE..at);
                }
                _ => at += 2,
            }
        }
    })
}
