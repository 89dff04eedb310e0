use serde_json::Value;

use crate::judge::rules::evidence::Project;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Transport;

pub static RULE: Rule = Rule {
    id: "S-1",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::project(declared).unless(seen_on_stdio)
    ])],
};

fn seen_on_stdio(evidence: &Evidence) -> Option<Outcome> {
    (evidence.server().transport == Transport::Stdio).then(Outcome::holds)
}

fn declared(_: &Evidence, project: &Project) -> Outcome {
    let manifest = project.server_manifest.read();
    let declared = manifest.and_then(|it| Some((it, it.value.get("transport")?)));
    match declared {
        None => Outcome::unjudged(msg!("rule-s-1-undeclared")),
        Some((_, transport)) if names_stdio(transport) => Outcome::holds(),
        Some((manifest, _)) => manifest
            .locate("/transport")
            .finding(msg!("rule-s-1-not-offered"))
            .into(),
    }
}

/// Whether the value offers stdio, as `"stdio"`, `["stdio", "http"]`, `{"type": "stdio"}` and `{"stdio": {…}}` do.
fn names_stdio(transport: &Value) -> bool {
    match transport {
        Value::String(text) => text.to_lowercase().contains("stdio"),
        Value::Array(items) => items.iter().any(names_stdio),
        Value::Object(members) => match members.get("stdio") {
            Some(stdio) => !matches!(stdio, Value::Null | Value::Bool(false)),
            None => members.values().any(names_stdio),
        },
        _ => false,
    }
}
