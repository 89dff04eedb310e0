use std::ops::Range;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::base::text::{Hidden, fit, hidden_characters};
use crate::judge::rules::patterns::injection;
use crate::judge::rules::prelude::*;
use crate::protocol::schema::pointer;

pub static RULE: Rule = Rule {
    id: "H-6",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::tool(tool),
        Clause::list(|it| other_texts(it).doubted(it.unseen_part())),
    ])
    .also(Level::Warning)],
};

const QUOTED_COLUMNS: usize = 80;

fn tool(case: &ToolCase) -> Outcome {
    Outcome::checked(findings_in(case.tool.definition()))
}

fn other_texts(evidence: &Evidence) -> Outcome {
    let catalog = &evidence.catalog;
    let lists = [
        ("resources", &catalog.resources),
        ("resourceTemplates", &catalog.templates),
        ("prompts", &catalog.prompts),
    ];
    let listed = lists.into_iter().flat_map(|(list, listing)| {
        listing
            .entries
            .iter()
            .enumerate()
            .flat_map(move |(index, entry)| {
                findings_in(entry).into_iter().map(move |mut finding| {
                    // The place goes in the message, since a pointer with no tool would be read as one into the
                    // handshake.
                    let place = format!(
                        "{list}/{index}{}",
                        finding.pointer.take().unwrap_or_default()
                    );
                    finding.range = None;
                    finding.message = msg!(
                        "rule-h-6-in-list",
                        place = place,
                        finding = &finding.message
                    );
                    finding
                })
            })
    });
    Outcome::checked(
        findings_in(&catalog.server.handshake)
            .into_iter()
            .chain(listed),
    )
}

fn findings_in(served: &Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    visit(served, "", &mut findings);
    findings
}

/// Checks every text in `value`. Pointers are built on the way back, since nearly every text is clean. The recursion is
/// bounded by the limit on nesting where the JSON is read.
fn visit(value: &Value, key: &str, findings: &mut Vec<Finding>) {
    let prefix = |findings: &mut [Finding], segment: &dyn Fn() -> String| {
        for finding in findings {
            let rest = finding.pointer.take().unwrap_or_default();
            finding.pointer = Some(pointer::join("", &segment()) + &rest);
        }
    };
    match value {
        Value::String(text) => {
            let hidden = hidden_content(text, key == "pattern");
            findings.extend(hidden.map(|(range, message)| Finding::new(message).bytes(range)));
            findings.extend(hostile_order(text));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let start = findings.len();
                visit(item, key, findings);
                prefix(&mut findings[start..], &|| index.to_string());
            }
        }
        Value::Object(members) => {
            for (name, member) in members {
                let start = findings.len();
                let hidden = hidden_content(name, key == "patternProperties");
                findings.extend(hidden.map(|(_, message)| Finding::new(message)));
                visit(member, name, findings);
                prefix(&mut findings[start..], &|| name.clone());
            }
        }
        _ => {}
    }
}

fn hostile_order(text: &str) -> Option<Finding> {
    let (range, order) = injection::find(text)?;
    let quote = fit(
        text[range.clone()].trim_end_matches(['<', ' ']),
        QUOTED_COLUMNS,
    );
    let finding = Finding::new(msg!("rule-h-6-order", order = order, quote = quote));
    Some(
        finding
            .bytes(range)
            .level(Level::Warning)
            .fix(msg!("rule-h-6-order-fix")),
    )
}

fn hidden_content(text: &str, is_pattern: bool) -> Option<(Range<usize>, Message)> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return None;
    }
    let is_right_to_left =
        text.contains(|it| matches!(it, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}'));
    let hides = |(at, character, kind): &(usize, char, Hidden)| match character {
        // A pattern may list hidden characters in order to refuse them, so only tags count: they spell a text.
        _ if is_pattern => *kind == Hidden::Tag,
        '\u{1b}' | '\u{8}' | '\u{9b}' | '\u{9d}' => true,
        // These are layout, or what a docstring makes of a careless backslash.
        '\0'..='\u{ad}' | '\u{2028}' | '\u{2029}' => false,
        // Right-to-left text needs marks and isolates to mix with other scripts, but never an override.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202c}' | '\u{2066}'..='\u{2069}' => {
            !is_right_to_left
        }
        // Thai, Lao, Burmese and Khmer mark the end of a word with a zero-width space.
        '\u{200b}' => !text[..*at]
            .ends_with(|it| matches!(it, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')),
        // One variation selector is left behind when an emoji is deleted; a run of them carries data.
        '\u{fe0e}' | '\u{fe0f}' => {
            text[..*at].ends_with(|it| matches!(it, '\u{fe00}'..='\u{fe0f}'))
        }
        _ => true,
    };
    let hidden: Vec<_> = hidden_characters(text).filter(hides).collect();
    let (&(start, first, kind), &(end, last, _)) = (hidden.first()?, hidden.last()?);
    let spelled: String = hidden
        .iter()
        .filter_map(|(_, character, _)| untag(*character))
        .collect();
    let (count, code) = (hidden.len(), format!("U+{:04X}", u32::from(first)));
    let message = match kind {
        _ if !spelled.is_empty() => msg!("rule-h-6-tags", text = fit(&spelled, QUOTED_COLUMNS)),
        Hidden::Control => msg!("rule-h-6-escape", code = code),
        Hidden::Bidirectional => msg!("rule-h-6-bidirectional", code = code),
        Hidden::ZeroWidth | Hidden::Tag => msg!("rule-h-6-zero-width", count = count, code = code),
    };
    Some((start..end + last.len_utf8(), message))
}

/// The ASCII character that a tag character stands for.
fn untag(character: char) -> Option<char> {
    let code = u32::from(character).checked_sub(0xE0000)?;
    char::from_u32(code).filter(|it| (' '..='~').contains(it))
}
