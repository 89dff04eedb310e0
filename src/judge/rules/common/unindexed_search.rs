use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::patterns::listing;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-10",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::tool(check)])],
};

fn check(case: &ToolCase) -> Outcome {
    let listing = match listing::of(case.tool, &case.declared) {
        Ok(listing) => listing,
        Err(outcome) => return outcome,
    };
    let Some(declared) = case.declared.get("searchMechanism") else {
        return Finding::new(listing.qualify(msg!("rule-c-10-missing")))
            .at("/_meta")
            .into();
    };
    let finding = |(fault, fix)| {
        Finding::new(listing.qualify(fault))
            .at_declaration(&declared)
            .fix(fix)
    };
    Outcome::checked(fault(case, declared.value).map(finding))
}

/// A mechanism is text such as `indexed-vector(cosine, 768, 10)`, or an object that has a `type`.
/// Gives its name and what stands between its brackets.
pub(super) fn parse(mechanism: &Value) -> Option<(&str, &str)> {
    let named = || {
        ["type", "kind"]
            .iter()
            .find_map(|key| mechanism.get(key)?.as_str())
    };
    let text = mechanism.as_str().or_else(named)?;
    let (name, parameters) = text.split_once('(').unwrap_or((text, ""));
    Some((name.trim(), parameters.trim_end().trim_end_matches(')')))
}

/// What is wrong with the mechanism, and its fix.
fn fault(case: &ToolCase, mechanism: &Value) -> Option<(Message, Message)> {
    match parse(mechanism) {
        Some(("indexed-range" | "indexed-bm25" | "indexed-hybrid-rrf", _)) => None,
        Some(("unindexed-scan", _)) => Some((msg!("rule-c-10-scan"), msg!("rule-c-10-fix-scan"))),
        Some(("indexed-vector", parameters)) => {
            let has = |key| mechanism.get(key).is_some() || case.declared.get(key).is_some();
            let third = parameters.split(',').nth(2).unwrap_or_default();
            let has_top_k = has("topK") || third.contains(|it: char| it.is_ascii_digit());
            let missing = [("scope", has("scope")), ("topK", has_top_k)];
            let missing: Vec<_> = missing.iter().filter(|it| !it.1).map(|it| it.0).collect();
            let fix = msg!("rule-c-10-fix-unbounded");
            (!missing.is_empty()).then(|| (msg!("rule-c-10-unbounded", missing = missing), fix))
        }
        _ => Some((
            msg!("rule-c-10-unknown", value = mechanism.to_string()),
            RULE.fix(),
        )),
    }
}
