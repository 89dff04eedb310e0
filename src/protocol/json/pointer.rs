//! JSON pointers (RFC 6901), as text.

use std::borrow::Cow;

/// The pointer of the member or item `segment` of `parent`.
pub fn join(parent: &str, segment: &str) -> String {
    let mut pointer = String::with_capacity(parent.len() + 1 + segment.len());
    pointer.push_str(parent);
    push(&mut pointer, segment);
    pointer
}

pub fn push(pointer: &mut String, segment: &str) {
    pointer.push('/');
    if segment.bytes().any(|byte| matches!(byte, b'~' | b'/')) {
        pointer.push_str(&segment.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(segment);
    }
}

pub fn segments(pointer: &str) -> impl Iterator<Item = Cow<'_, str>> {
    // Segments are short, so a search by `str::split` takes longer to set up than this takes in all.
    let slash = |text: &str| text.bytes().position(|byte| byte == b'/');
    let mut rest = slash(pointer).map(|first| &pointer[first + 1..]);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = slash(text);
        rest = end.map(|end| &text[end + 1..]);
        Some(unescape(&text[..end.unwrap_or(text.len())]))
    })
}

/// The parent's pointer and the last segment. The root has neither.
pub fn split(pointer: &str) -> Option<(&str, Cow<'_, str>)> {
    let slash = pointer.bytes().rposition(|byte| byte == b'/')?;
    Some((&pointer[..slash], unescape(&pointer[slash + 1..])))
}

/// Whether `pointer` is `ancestor` or lies beneath it.
pub fn is_within(pointer: &str, ancestor: &str) -> bool {
    let rest = pointer.strip_prefix(ancestor);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A segment as the index of an item: digits, with no sign and no leading zero.
pub fn index(segment: &str) -> Option<usize> {
    let plain = segment == "0" || !segment.starts_with(['0', '+']);
    segment.parse().ok().filter(|_| plain)
}

fn unescape(segment: &str) -> Cow<'_, str> {
    if segment.as_bytes().contains(&b'~') {
        segment.replace("~1", "/").replace("~0", "~").into()
    } else {
        segment.into()
    }
}
