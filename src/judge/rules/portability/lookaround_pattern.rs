use std::ops::Range;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-7",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

const LOOKAROUNDS: [&str; 4] = ["(?=", "(?!", "(?<=", "(?<!"];

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    Outcome::checked(input.subschemas().iter().filter_map(|place| {
        let range = lookaround(place.get("pattern")?.as_str()?)?;
        let message = msg!(
            "rule-x-7-lookaround",
            name = subschema::name(place, input.key)
        );
        Some(
            Finding::new(message)
                .at(input.keyword_pointer(place, "pattern"))
                .bytes(range),
        )
    }))
}

/// An escaped bracket, or one in a character class, opens no group.
fn lookaround(pattern: &str) -> Option<Range<usize>> {
    let (mut is_escaped, mut in_class) = (false, false);
    for (at, character) in pattern.char_indices() {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '[' => in_class = true,
            ']' => in_class = false,
            '(' if !in_class => {
                if let Some(opening) = LOOKAROUNDS
                    .iter()
                    .find(|it| pattern[at..].starts_with(**it))
                {
                    return Some(at..at + opening.len());
                }
            }
            _ => {}
        }
    }
    None
}
