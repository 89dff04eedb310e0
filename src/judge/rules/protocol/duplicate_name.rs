use foldhash::HashMap;

use crate::judge::rules::patterns::lists;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-6",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::list(check).per_tool()])],
};

fn check(evidence: &Evidence) -> Outcome {
    let mut first_of_name = HashMap::default();
    let pages = lists::page_numbers(&evidence.catalog.tools.pages);
    let repeats = evidence
        .tools()
        .zip(pages)
        .filter_map(|((index, tool), page)| {
            let name = tool.name().filter(|name| !name.is_empty())?;
            let (first, twin, first_page) =
                *first_of_name.entry(name).or_insert((index, tool, page));
            let outcome = if first == index {
                return None;
            } else if first_page != page && twin.fingerprint() == tool.fingerprint() {
                Outcome::unjudged(msg!("rule-p-6-overlap"))
            } else {
                Finding::new(msg!("rule-p-6-repeated", position = first + 1))
                    .at("/name")
                    .into()
            };
            Some(outcome.for_tool(index))
        });
    let repeats: Outcome = repeats.collect();
    scope::unlisted_tools(evidence)
        .or(Outcome::holds)
        .and(repeats)
}
