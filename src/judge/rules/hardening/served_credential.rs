use std::ops::Range;

use serde_json::Value;

use crate::base::text::MASK;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::List;
use crate::protocol::schema::pointer;
use crate::protocol::wire::Masker;

pub static RULE: Rule = Rule {
    id: "H-13",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::list(check)])],
};

fn check(evidence: &Evidence) -> Outcome {
    let (catalog, masker) = (&evidence.catalog, evidence.masker.as_ref());
    let message = || match masker {
        Some(_) => msg!("rule-h-13-served"),
        None => msg!("rule-h-13-masked"),
    };
    let finding = |(at, range)| Finding::new(message()).at(at).bytes(range);
    let in_handshake = places(&catalog.server.handshake, masker).into_iter();
    let mut outcomes: Vec<Outcome> = in_handshake.map(|it| finding(it).into()).collect();
    let has_any_to_find = masker.is_none_or(Masker::knows_a_credential);
    for (index, tool) in evidence.tools().filter(|_| has_any_to_find) {
        let found = places(tool.definition(), masker).into_iter();
        outcomes.extend(found.map(|it| Outcome::from(finding(it)).for_tool(index)));
    }
    let lists = [
        ("resources", &catalog.resources),
        ("resourceTemplates", &catalog.templates),
        ("prompts", &catalog.prompts),
    ];
    for (list, listing) in lists {
        for (index, entry) in listing.entries.iter().enumerate() {
            // The place goes in the message, since a pointer with no tool would be read as one into the handshake.
            outcomes.extend(places(entry, masker).into_iter().map(|(at, _)| {
                let place = format!("{list}/{index}{at}");
                Finding::new(msg!(
                    "rule-h-13-in-list",
                    place = place,
                    finding = message()
                ))
                .into()
            }));
        }
    }
    let is_whole = List::ALL.into_iter().all(|list| catalog.is_whole(list));
    outcomes.into_iter().collect::<Outcome>().or(|| {
        match (masker.is_some_and(Masker::was_given_credentials), is_whole) {
            (false, _) => Outcome::absent(msg!("rule-h-13-none-given")),
            (true, false) => Outcome::unjudged(msg!("rule-h-13-unfinished")),
            (true, true) => Outcome::holds(),
        }
    })
}

/// The pointer of each value that holds a credential, with the credential's bytes in that value.
fn places(served: &Value, masker: Option<&Masker>) -> Vec<(String, Range<usize>)> {
    let find = |text: &str| match masker {
        Some(masker) => masker.find_credentials(text).into_iter().next(),
        None => find_mask(text),
    };
    let beneath = |segment: &dyn Fn() -> String, inner: &Value| {
        let found = places(inner, masker).into_iter();
        Vec::from_iter(found.map(|(at, range)| (pointer::join("", &segment()) + &at, range)))
    };
    match served {
        Value::String(text) => Vec::from_iter(find(text).map(|range| (String::new(), range))),
        Value::Number(it) => Vec::from_iter(find(it.as_str()).map(|range| (String::new(), range))),
        Value::Array(items) => (items.iter().enumerate())
            .flat_map(|(index, item)| beneath(&|| index.to_string(), item))
            .collect(),
        Value::Object(members) => (members.iter())
            .flat_map(|(name, member)| match find(name) {
                // The pointer stops short of a name that is itself the credential.
                Some(_) => vec![(String::new(), 0..0)],
                None => beneath(&|| name.clone(), member),
            })
            .collect(),
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}

/// Finds the mask that a snapshot or a recording has in place of a credential. A longer run of dots
/// is the server's own text.
fn find_mask(text: &str) -> Option<Range<usize>> {
    let mut found = text.match_indices(MASK).map(|(at, _)| at..at + MASK.len());
    found.find(|it| !text[..it.start].ends_with('•') && !text[it.end..].starts_with('•'))
}
