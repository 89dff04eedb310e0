use serde_json::Value;

use crate::judge::rules::Lead;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::patterns::placeholder::is_unwritten;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::declarations::Declarations;
use crate::protocol::wire::Purpose;

const NAMES_SHOWN: usize = 5;

pub static RULE: Rule = Rule {
    id: "S-24",
    kinds: &[RuleKind::Static],
    parts: &[
        RulePart::warning(&[Clause::traffic(retry_after).unless(scope::not_http)]),
        RulePart::convention(&[Clause::review_with(declared).unless(scope::no_tools)]),
    ],
};

/// Checks that a 429 has `Retry-After`. No ask sets out to hit the limit, so a 429 in reply to an ask counts too.
fn retry_after(_: &Evidence, observed: &Observed) -> Outcome {
    match observed.frame.http.as_deref() {
        Some(http) if http.status == Some(429) && http.purpose == Purpose::Mcp => {
            let is_bare = http.header("retry-after").is_none();
            Outcome::checked(is_bare.then(|| observed.finding(msg!("rule-s-24-no-retry-after"))))
        }
        _ => observed.absent_from_call(|| msg!("rule-s-24-never-limited")),
    }
}

/// A limit that is not declared may still exist, which only a person can tell.
fn declared(evidence: &Evidence) -> Outcome {
    let declares = |it: Declarations| {
        it.get("rateLimit")
            .or_else(|| it.get("rate_limit"))
            .is_some_and(|it| states_a_limit(it.value))
    };
    let silent = evidence
        .tools()
        .filter(|(_, tool)| !declares(evidence.declarations(tool)));
    let silent: Vec<_> = silent.filter_map(|(_, tool)| tool.name()).collect();
    if silent.is_empty() || declares(evidence.server_declarations()) {
        return Outcome::holds().and(scope::unlisted_tools(evidence));
    }
    let first: Vec<_> = silent.iter().take(NAMES_SHOWN).copied().collect();
    let message = msg!("rule-s-24-undeclared", count = silent.len(), tools = first);
    Outcome::needs_review().and(Lead {
        message,
        file: None,
    })
}

/// Whether the value declares a limit. `false`, `0` and "unlimited" declare that there is none.
fn states_a_limit(declared: &Value) -> bool {
    match declared {
        Value::String(text) => {
            let denials = ["unlimited", "off", "no", "false", "disabled", "0"];
            !is_unwritten(text) && !denials.iter().any(|it| text.eq_ignore_ascii_case(it))
        }
        Value::Number(number) => number.as_f64().is_some_and(|it| it > 0.0),
        Value::Object(members) => members.values().any(states_a_limit),
        Value::Array(limits) => limits.iter().any(states_a_limit),
        Value::Bool(is_limited) => *is_limited,
        Value::Null => false,
    }
}
