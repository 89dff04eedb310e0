//! Client views in words and in JSON, for the commands, the screen and the HTML page alike.

pub mod documents;
pub mod json;

use crate::base::i18n::Message;
use crate::judge::counted_view::{CountedView, title};
use crate::judge::views::{Alteration, AlterationKind, Fate, RealClient};
use crate::msg;
use crate::protocol::json::pointer;

pub const FATES: [Fate; 3] = [Fate::Intact, Fate::Altered, Fate::Dropped];

pub fn fate_id(fate: Fate) -> &'static str {
    match fate {
        Fate::Intact => "intact",
        Fate::Altered => "altered",
        Fate::Dropped => "dropped",
    }
}

pub fn fate_symbol(fate: Fate) -> &'static str {
    match fate {
        Fate::Intact => "✓",
        Fate::Altered => "≠",
        Fate::Dropped => "✗",
    }
}

pub fn fate_label(fate: Fate) -> Message {
    match fate {
        Fate::Intact => msg!("seen-intact"),
        Fate::Altered => msg!("seen-altered"),
        Fate::Dropped => msg!("seen-dropped"),
    }
}

pub fn change_symbol(kind: AlterationKind) -> &'static str {
    match kind {
        AlterationKind::Dropped => "✗",
        AlterationKind::Removed | AlterationKind::Cut => "−",
        AlterationKind::Added => "+",
        AlterationKind::Renamed | AlterationKind::Replaced => "≠",
    }
}

/// A client's version, for a table's heading. If it was not measured, a star leads to `seen-read-footnote`.
pub fn starred_version(client: RealClient) -> String {
    let star = if client.is_measured() { "" } else { "*" };
    format!("{}{star}", client.version())
}

/// The argument or the definition that a change concerns, such as `filter.size`. The change's own
/// message names the keyword.
pub fn field_of(change: &Alteration) -> Option<String> {
    let mut segments = pointer::segments(change.pointer.strip_prefix("/inputSchema")?);
    let mut names = Vec::new();
    while let Some(keyword) = segments.next() {
        match &*keyword {
            "properties" | "patternProperties" => names.extend(segments.next()),
            "$defs" | "definitions" => {
                names.push(keyword);
                names.extend(segments.next());
            }
            _ => {}
        }
    }
    (!names.is_empty()).then(|| names.join("."))
}

/// A change's message, preceded by the field that it concerns.
pub fn located(change: &Alteration) -> Message {
    match field_of(change) {
        Some(field) => msg!("seen-located", field = field, change = &change.message),
        None => change.message.clone(),
    }
}

/// The worst that the client does to any tool, and a sentence that says how many it concerns.
pub fn outcome(counted: &CountedView) -> (Fate, Message) {
    let client = title(counted.client());
    if counted.view.lost.is_some() {
        return (Fate::Dropped, msg!("seen-lists-nothing", client = client));
    }
    match (counted.dropped, counted.altered) {
        (0, 0) => (Fate::Intact, msg!("seen-keeps-all", client = client)),
        (0, count) => (
            Fate::Altered,
            msg!("seen-alters", client = client, count = count),
        ),
        (count, 0) => (
            Fate::Dropped,
            msg!("seen-drops", client = client, count = count),
        ),
        (count, altered) => (
            Fate::Dropped,
            msg!(
                "seen-drops-and-alters",
                client = client,
                count = count,
                altered = altered
            ),
        ),
    }
}

/// What the client sends, against the `served` total.
pub fn cost(counted: &CountedView, served: usize) -> Message {
    let total = counted.costs.total();
    match counted.defers() {
        true => msg!(
            "seen-cost-deferred",
            upfront = msg!("unit-tokens", count = counted.upfront),
            total = total,
            served = served
        ),
        false => msg!(
            "seen-cost",
            total = msg!("unit-tokens", count = total),
            served = served
        ),
    }
}

/// Why the client loses the whole list, if it does: a tool or a page that it refuses, or too many tools.
pub fn list_fault(counted: &CountedView) -> Option<Message> {
    let limit = counted.client().tool_limit();
    let passed = limit.filter(|limit| counted.kept() > limit.most);
    let lost = counted.view.lost.as_ref().map(|lost| {
        let cause = &lost.message;
        match (&lost.name, lost.tool) {
            (Some(name), _) => msg!("seen-fault-of-tool", name = name, cause = cause),
            (None, Some(index)) => msg!("seen-fault-of-entry", rank = index + 1, cause = cause),
            (None, None) => cause.clone(),
        }
    });
    lost.or(passed.map(|limit| limit.reason))
}
