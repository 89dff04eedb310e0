//! Words the change of one value, in an entry or in a schema.

use serde_json::Value;

use super::change::{ChangeKind, Rewording};
use crate::base::i18n::Message;
use crate::base::text;
use crate::msg;

const LONGEST_VALUE_SHOWN: usize = 60;

/// Words the change of a member. Prose comes with both of its wordings; any other value is quoted in the message.
pub(super) fn describe(
    name: &str,
    before: Option<&Value>,
    after: Option<&Value>,
) -> (Message, Option<Rewording>) {
    let is_prose = name.contains("description") || name == "instructions";
    let prose = |side: Option<&Value>| side.map_or(Some(""), Value::as_str).map(str::to_owned);
    if let (true, Some(old), Some(new)) = (is_prose, prose(before), prose(after)) {
        let what = match (name, ChangeKind::of(before, after)) {
            ("instructions", ChangeKind::Added) => msg!("diff-instructions-added"),
            ("instructions", ChangeKind::Removed) => msg!("diff-instructions-removed"),
            ("instructions", ChangeKind::Changed) => msg!("diff-instructions-changed"),
            (_, ChangeKind::Added) => msg!("diff-description-added", name = name),
            (_, ChangeKind::Removed) => msg!("diff-description-removed", name = name),
            (_, ChangeKind::Changed) => msg!("diff-description-changed", name = name),
        };
        let rewording = Rewording {
            before: old,
            after: new,
        };
        return (what, Some(rewording));
    }
    let what = match (before.map(excerpt), after.map(excerpt)) {
        (Some(before), Some(after)) if before == after => msg!("diff-member-differs", name = name),
        (Some(before), Some(after)) => {
            msg!(
                "diff-member-changed",
                name = name,
                before = before,
                after = after
            )
        }
        (None, after) => msg!(
            "diff-member-added",
            name = name,
            value = after.unwrap_or_default()
        ),
        (Some(before), None) => msg!("diff-member-removed", name = name, value = before),
    };
    (what, None)
}

pub(super) fn excerpt(value: &Value) -> String {
    text::fit(&text::visible(&value.to_string()), LONGEST_VALUE_SHOWN).into_owned()
}
