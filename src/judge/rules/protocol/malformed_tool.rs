use serde_json::Value;

use crate::judge::rules::patterns::members::{Expected, optional, required};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::{Era, Hint};
use crate::protocol::json::Lookup;
use crate::protocol::schema::{Dialect, Violation, pointer};

pub static RULE: Rule = Rule {
    id: "P-5",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::entry(check)])],
};

/// Earlier revisions name no default dialect.
const FIRST_WITH_A_DIALECT: &str = "2025-11-25";

fn check(case: &ToolCase) -> Outcome {
    let definition = case.tool.definition();
    if !definition.is_object() {
        return Finding::new(msg!("rule-p-5-not-an-object")).into();
    }
    let schemas: Outcome = case
        .schemas()
        .map(|schema| judge_schema(case, schema))
        .collect();
    Outcome::checked(members(definition)).and(schemas)
}

fn members(definition: &Value) -> impl Iterator<Item = Finding> {
    let is_unnamed = definition.at("name") == "";
    let members = [
        required(definition, "/name", Expected::Text),
        is_unnamed.then(|| Finding::new(msg!("rule-p-5-empty-name")).at("/name")),
        optional(definition, "/title", Expected::Text),
        optional(definition, "/description", Expected::Text),
        required(definition, "/inputSchema", Expected::Object),
        optional(definition, "/outputSchema", Expected::Object),
        optional(definition, "/annotations", Expected::Object),
        optional(definition, "/annotations/title", Expected::Text),
        optional(definition, "/icons", Expected::List),
        optional(definition, "/execution", Expected::Object),
        optional(definition, "/_meta", Expected::Object),
    ];
    let hints = Hint::ALL.map(|hint| {
        let stated = definition.at("annotations").member(hint.key());
        stated.filter(|it| !it.is_boolean())?;
        let pointer = format!("/annotations/{}", hint.key());
        optional(definition, &pointer, Expected::Boolean)
    });
    members.into_iter().chain(hints).flatten()
}

fn judge_schema(case: &ToolCase, schema: &ToolSchema) -> Outcome {
    let (key, dialect) = (schema.key, schema.schema.dialect());
    let needs_object = key == "inputSchema" || case.server.era == Era::Legacy;
    let is_mistyped = needs_object && schema.root().at("type") != "object";
    let root = is_mistyped
        .then(|| Finding::new(msg!("rule-p-5-root-type", key = key)).at(format!("/{key}/type")));

    let references = schema
        .schema
        .broken_references()
        .into_iter()
        .map(|(place, reference)| {
            let finding = Finding::new(msg!("rule-p-5-reference", reference = reference));
            finding
                .at(schema.keyword_pointer(&place, "$ref"))
                .fix(msg!("rule-p-5-reference-fix"))
        });
    let outcome = Outcome::checked(root.into_iter().chain(references));

    let may_be_older = schema.root().member("$schema").is_none()
        && case.server.revision.as_str() < FIRST_WITH_A_DIALECT;
    let mut faults = schema.schema.faults();
    faults.retain(|fault| !(is_mistyped && fault.pointer == "/type"));
    faults.retain(|fault| !(may_be_older && suits_an_older_draft(schema.root(), fault)));
    if dialect == Dialect::Unknown && !faults.is_empty() {
        return outcome.and(Outcome::unjudged(msg!("rule-p-5-unknown-dialect")));
    }
    faults.into_iter().fold(outcome, |outcome, fault| {
        let keyword = pointer::split(&fault.pointer)
            .map(|(_, last)| last)
            .unwrap_or_default();
        let message = msg!(
            "rule-p-5-invalid",
            dialect = dialect.name(),
            keyword = keyword,
            fault = &fault.message
        );
        outcome.and(Finding::new(message).at(format!("/{key}{}", fault.pointer)))
    })
}

/// Whether the faulty keyword is valid in an older draft. X-5 still warns of those.
fn suits_an_older_draft(root: &Value, fault: &Violation) -> bool {
    match (
        fault.pointer.rsplit('/').next(),
        root.pointer(&fault.pointer),
    ) {
        (Some("items"), Some(value)) => value.is_array(),
        (Some("exclusiveMinimum" | "exclusiveMaximum"), Some(value)) => value.is_boolean(),
        _ => false,
    }
}
