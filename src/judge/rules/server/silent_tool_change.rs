use std::collections::HashMap;

use serde_json::Value;

use crate::judge::rules::evidence::{Ask, Asks};
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::list_changes::ListChanges;
use crate::judge::rules::traffic_patterns::login;

pub static RULE: Rule = Rule {
    id: "S-6",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::watch(|| ListChanges::watch("tools")).unless(scope::no_tools),
        Clause::ask(shared_cache).unless(has_one_identity),
    ])],
};

fn has_one_identity(evidence: &Evidence) -> Option<Outcome> {
    let settled = scope::not_modern(evidence).or_else(|| scope::no_tools(evidence));
    settled.or_else(|| login::not_protected(evidence))
}

fn shared_cache(_: &Evidence, asks: &Asks) -> Outcome {
    asks.judge_if_alive(&Ask::ListElsewhere, |ours| {
        asks.judge_anonymous(|_, theirs| {
            let (Some(our_page), Some(their_page)) = (ours.result(), theirs.result()) else {
                return Outcome::absent(msg!("rule-s-6-one-identity"));
            };
            let public = [(ours, our_page), (theirs, their_page)].into_iter();
            let mut public = public.filter(|(_, page)| page["cacheScope"] == "public");
            let shared = public
                .next()
                .filter(|_| by_name(our_page) != by_name(their_page));
            Outcome::checked(shared.map(|(reply, _)| {
                reply
                    .finding(msg!("rule-s-6-public"))
                    .at("/result/cacheScope")
            }))
        })
    })
}

fn by_name(page: &Value) -> HashMap<Option<&str>, &Value> {
    let tools = page["tools"].as_array().into_iter().flatten();
    tools.map(|tool| (tool["name"].as_str(), tool)).collect()
}
