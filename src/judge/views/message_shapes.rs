//! The shapes in which clients' SDKs accept a message. They read it strictly, unlike the inspector.

use serde_json::Value;

use super::alteration::AlterationKind::Dropped;
use super::alteration::{Alteration, Ground};
use super::difference::quote;
use crate::msg;
use crate::protocol::json::Lookup;
use crate::protocol::json::pointer;

#[derive(Clone, Copy)]
pub(super) enum MemberShape {
    Text,
    Flag,
    Word(&'static [&'static str]),
    /// Any value that passes this test.
    Such(fn(&Value) -> bool),
    ListOf(&'static MemberShape),
    MapOf(&'static MemberShape),
    /// An object, with the members that it must have, then those that it may have.
    Record(
        &'static [(&'static str, MemberShape)],
        &'static [(&'static str, MemberShape)],
    ),
}

/// How an SDK reads `null` in an optional member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NullMember {
    Absent,
    Fault,
}

use MemberShape::{Flag, ListOf, Record, Text, Word};

pub(super) const OBJECT: MemberShape = Record(&[], &[]);
pub(super) const TEXTS: MemberShape = ListOf(&Text);
const ICONS: MemberShape = ListOf(&Record(
    &[("src", Text)],
    &[
        ("mimeType", Text),
        ("sizes", TEXTS),
        ("theme", Word(&["light", "dark"])),
    ],
));
const HINTS: MemberShape = Record(
    &[],
    &[
        ("title", Text),
        ("readOnlyHint", Flag),
        ("destructiveHint", Flag),
        ("idempotentHint", Flag),
        ("openWorldHint", Flag),
    ],
);
pub(super) const EXECUTION: MemberShape = Record(
    &[],
    &[("taskSupport", Word(&["required", "optional", "forbidden"]))],
);
/// What every SDK wants of a tool, besides its schemas.
pub(super) const TOOL: MemberShape = Record(
    &[("name", Text)],
    &[
        ("title", Text),
        ("description", Text),
        ("icons", ICONS),
        ("annotations", HINTS),
        ("_meta", OBJECT),
    ],
);

impl MemberShape {
    /// The pointer of the first place in `value` that does not fit.
    pub fn misfit(self, value: &Value, null: NullMember) -> Option<String> {
        let inside = |key: &str, wanted: Self, member| {
            let rest = wanted.misfit(member, null)?;
            Some(pointer::join("", key) + &rest)
        };
        let fits = match (self, value) {
            (Text, Value::String(_)) | (Flag, Value::Bool(_)) => true,
            (Word(words), Value::String(word)) => words.contains(&word.as_str()),
            (Self::Such(test), _) => test(value),
            (ListOf(item), Value::Array(items)) => {
                let mut items = items.iter().enumerate();
                return items.find_map(|(index, it)| {
                    item.misfit(it, null).map(|rest| format!("/{index}{rest}"))
                });
            }
            (Self::MapOf(member), Value::Object(members)) => {
                return members
                    .iter()
                    .find_map(|(key, it)| inside(key, *member, it));
            }
            (Record(required, optional), Value::Object(members)) => {
                let is_there = |it: &&Value| !it.is_null() || null == NullMember::Fault;
                let mut required = required.iter();
                let first =
                    required.find_map(|(key, wanted)| inside(key, *wanted, members.at(key)));
                return first.or_else(|| {
                    optional.iter().find_map(|(key, wanted)| {
                        inside(key, *wanted, members.member(key).filter(is_there)?)
                    })
                });
            }
            _ => false,
        };
        (!fits).then(String::new)
    }
}

/// The refusal of the first place that one of `shapes` does not accept.
pub(super) fn refusal(
    shapes: &[MemberShape],
    message: &Value,
    null: NullMember,
) -> Option<Alteration> {
    let at = shapes
        .iter()
        .find_map(|shape| shape.misfit(message, null))?;
    Some(refusal_at(message, at).on(Ground::Malformed))
}

/// A refusal that says what is at the pointer `at`, or that nothing is.
pub(super) fn refusal_at(document: &Value, at: String) -> Alteration {
    let place = pointer::split(&at).map(|(_, last)| last.into_owned());
    let message = match (place, document.pointer(&at)) {
        (None, _) => msg!("view-not-an-object"),
        (Some(key), None) => msg!("view-missing", keyword = key),
        (Some(key), Some(value)) => msg!("view-refused", keyword = key, value = quote(value)),
    };
    Dropped.at(at, message).on(Ground::InvalidKeyword)
}
