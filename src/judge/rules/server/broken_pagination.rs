use std::collections::HashMap;

use crate::judge::rules::evidence::{Ask, Asks};
use crate::judge::rules::patterns::codes::INVALID_PARAMS;
use crate::judge::rules::patterns::lists::{self, ServedList};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::ListingEnd;

pub static RULE: Rule = Rule {
    id: "S-12",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[
        RulePart::error(&[Clause::list(|it| pages(it).doubted(it.unseen_part()))]),
        RulePart::warning(&[Clause::ask(bad_cursor)]).also(Level::Convention),
    ],
};

fn pages(evidence: &Evidence) -> Outcome {
    let lists = lists::all(&evidence.catalog);
    let outcomes = lists.iter().map(|list| match list.end {
        ListingEnd::RepeatedCursor(_) => {
            Finding::new(msg!("rule-s-12-repeated", method = list.method)).into()
        }
        ListingEnd::Limit(cause) => {
            Outcome::checked(overlap(list)).and(Outcome::unjudged(cause.clone()))
        }
        _ if list.pages.is_empty() => Outcome::skip(),
        _ => Outcome::checked(overlap(list)),
    });
    outcomes
        .collect::<Outcome>()
        .or(|| Outcome::unjudged(msg!("rule-s-3-no-pages")))
}

/// Finds the very same entry on two pages. Two different tools of one name are left for P-6 to report.
fn overlap(list: &ServedList) -> Option<Finding> {
    let mut seen = HashMap::new();
    let mut entries = list.entries.iter().zip(lists::page_numbers(list.pages));
    entries.find_map(|(entry, page)| {
        let name = entry.get(list.identity)?.as_str()?;
        let (twin, first) = *seen.entry(name).or_insert((entry, page));
        (first != page && twin == entry).then(|| {
            Finding::new(msg!(
                "rule-s-12-overlap",
                method = list.method,
                name = name,
                first = first + 1,
                second = page + 1
            ))
        })
    })
}

fn bad_cursor(evidence: &Evidence, asks: &Asks) -> Outcome {
    let lists = lists::all(&evidence.catalog);
    let outcomes = lists.iter().filter_map(|list| {
        let ask = Ask::BadCursor(list.method);
        let reply = asks.get(&ask)?;
        // Only a convention: a list with no cursors, as in every stock SDK, cannot leave a client with a stale one.
        if reply.result().is_some() && list.pages.len() == 1 {
            let finding = reply.finding(msg!("rule-s-12-ignored", method = list.method));
            return Some(finding.level(Level::Convention).into());
        }
        Some(
            asks.expect_code(&ask, INVALID_PARAMS)
                .fix(msg!("rule-s-12-fix-cursor")),
        )
    });
    outcomes
        .collect::<Outcome>()
        .or(|| Outcome::absent(msg!("rule-s-12-no-lists")))
}
