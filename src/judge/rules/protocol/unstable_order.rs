use std::collections::HashMap;

use serde_json::Value;

use crate::judge::rules::evidence::{Ask, Asks, ObservedReply};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-9",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::ask(check).unless(scope::no_tools)
    ])],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    let again = Ask::ListAgain("tools/list");
    let mut places = HashMap::new();
    for (index, tool) in evidence.tools() {
        // A repeated name has no single place, and is left for P-6 to report.
        places
            .entry(tool.name())
            .and_modify(|it| *it = None)
            .or_insert(Some(index));
    }
    let moved = |ask: &Ask, reply: &ObservedReply| {
        let (one, other) = swapped(&places, reply.result()?)?;
        Some(reply.finding(msg!(
            "rule-p-9-swapped",
            what = ask.what(),
            one = one,
            other = other
        )))
    };
    asks.judge(&again, |reply| {
        if reply.result().is_none() {
            return Outcome::unjudged(msg!(
                "evidence-gets",
                what = again.what(),
                got = reply.summary()
            ));
        }
        // Another connection is compared too, since a hash map's order changes only from one process to the next.
        let elsewhere = || moved(&Ask::ListElsewhere, asks.get(&Ask::ListElsewhere)?);
        Outcome::checked(moved(&again, reply).or_else(elsewhere))
    })
}

/// Two neighbours on this page that the catalog has the other way round.
fn swapped<'a>(
    places: &HashMap<Option<&str>, Option<usize>>,
    page: &'a Value,
) -> Option<(&'a str, &'a str)> {
    let names = page["tools"]
        .as_array()?
        .iter()
        .filter_map(|tool| tool["name"].as_str());
    let known = names.filter_map(|name| Some((name, (*places.get(&Some(name))?)?)));
    let known: Vec<_> = known.collect();
    let pair = known.windows(2).find(|pair| pair[0].1 > pair[1].1)?;
    Some((pair[0].0, pair[1].0))
}
