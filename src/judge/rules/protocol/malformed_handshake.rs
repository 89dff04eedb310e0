use serde_json::Value;

use crate::judge::rules::patterns::members::{self, Expected, optional, required};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Era;

pub static RULE: Rule = Rule {
    id: "P-3",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::list(check).unless(scope::no_handshake)
    ])],
};

const CAPABILITIES: [&str; 6] = [
    "tools",
    "resources",
    "prompts",
    "logging",
    "completions",
    "experimental",
];
const FLAGS: [&str; 4] = [
    "tools/listChanged",
    "prompts/listChanged",
    "resources/listChanged",
    "resources/subscribe",
];
const MODERN_INFO: &str = "/_meta/io.modelcontextprotocol~1serverInfo";

fn check(evidence: &Evidence) -> Outcome {
    let server = evidence.server();
    let result = &server.handshake;
    if !result.is_object() {
        return Finding::new(msg!("rule-p-3-not-an-object")).into();
    }
    let (own, info) = match server.era {
        Era::Legacy => (legacy(result), "/serverInfo"),
        Era::Modern => (modern(result), MODERN_INFO),
    };
    let common = [
        required(result, "/capabilities", Expected::Object),
        optional(result, "/instructions", Expected::Text),
        required(result, &format!("{info}/name"), Expected::Text),
        required(result, &format!("{info}/version"), Expected::Text),
    ];
    let capability = |name, expected| optional(result, &format!("/capabilities/{name}"), expected);
    let capabilities = CAPABILITIES.map(|name| capability(name, Expected::Object));
    let flags = FLAGS.map(|name| capability(name, Expected::Boolean));
    Outcome::checked(
        own.into_iter()
            .chain(common)
            .chain(capabilities)
            .chain(flags)
            .flatten(),
    )
}

fn legacy(result: &Value) -> Vec<Option<Finding>> {
    vec![
        required(result, "/protocolVersion", Expected::Text),
        required(result, "/serverInfo", Expected::Object),
    ]
}

fn modern(result: &Value) -> Vec<Option<Finding>> {
    let hints = members::faulty_cache_hints(|key| result.get(key));
    let hints = hints.into_iter().map(|key| {
        Some(Finding::new(msg!("rule-p-3-cache-hint", key = key)).at(format!("/{key}")))
    });
    let typed = [
        required(result, "/supportedVersions", Expected::List),
        optional(result, MODERN_INFO, Expected::Object),
    ];
    typed.into_iter().chain(hints).collect()
}
