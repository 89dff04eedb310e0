use std::collections::BTreeMap;

use crate::base::text::MASK;
use crate::judge::rules::evidence::{Ask, Asks};
use crate::judge::rules::patterns::records::is_one_of;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::login;

const CATCH_ALLS: [&str; 5] = ["all", "full", "fullaccess", "allaccess", "everything"];

pub static RULE: Rule = Rule {
    id: "S-20",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::warning(&[
        Clause::ask(check).unless(scope::not_http)
    ])],
};

/// The authorization server's own scopes are left out: it may serve other resources than this one.
fn check(_: &Evidence, asks: &Asks) -> Outcome {
    let mut scopes = BTreeMap::new();
    for (ask, reply) in &asks.replies {
        let demanded = reply
            .http
            .as_deref()
            .and_then(|it| login::challenge_parameter(it, "scope"));
        let metadata = reply.result().filter(|_| *ask == Ask::ResourceMetadata);
        let published = metadata
            .and_then(login::scopes_supported)
            .into_iter()
            .flatten();
        for scope in published.chain(demanded.unwrap_or_default().split_whitespace()) {
            scopes.entry(scope).or_insert(reply);
        }
    }
    if scopes.is_empty() {
        return asks.judge_if_alive(&Ask::ResourceMetadata, |_| {
            Outcome::absent(msg!("rule-s-20-none"))
        });
    }
    let is_masked = scopes.keys().any(|scope| scope.contains(MASK));
    let doubt = is_masked.then(Outcome::masked);
    let catch_alls = scopes.into_iter().filter(|(scope, _)| is_catch_all(scope));
    Outcome::checked(
        catch_alls.map(|(scope, reply)| reply.finding(msg!("rule-s-20-scope", scope = scope))),
    )
    .and(doubt.unwrap_or_else(Outcome::skip))
}

/// Whether the scope grants everything. `mcp:*` does, but `orders:*` covers only one thing.
fn is_catch_all(scope: &str) -> bool {
    let scope = scope.strip_prefix("mcp:").unwrap_or(scope);
    ["*", "*:*"].contains(&scope) || is_one_of(scope, &CATCH_ALLS)
}
