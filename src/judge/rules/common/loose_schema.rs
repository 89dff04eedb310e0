//! A tool with no arguments and a map of typed values both count as fully typed.

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;
use crate::protocol::schema::{Others, Shape, Subschema, SubschemaRole, Type, View};

pub static RULE: Rule = Rule {
    id: "C-4",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    let missing = case.tool.output_schema().is_none().then(|| {
        let finding = Finding::new(msg!("rule-c-4-no-output")).at("/outputSchema");
        finding.fix(msg!("rule-c-4-no-output-fix")).undeclared()
    });
    let mut findings = Vec::from_iter(missing);
    for schema in case.schemas() {
        for place in schema
            .subschemas()
            .iter()
            .filter(|it| describes_a_value(it))
        {
            let view = schema.view_of(place);
            if !view.is_whole() {
                return Outcome::checked(findings).and(case.tangled());
            }
            let finding = |message| Finding::new(message).at(schema.pointer(place));
            findings.extend(catch_all(schema.key, place, &view).map(finding));
        }
    }
    Outcome::checked(findings)
}

/// Whether the place describes a value itself. A branch or a definition is instead judged where it is used.
fn describes_a_value(place: &Subschema) -> bool {
    let is_plain = matches!(
        place.get("type").and_then(Value::as_str),
        Some("string" | "number" | "integer" | "boolean" | "null")
    );
    let holds_a_value = || match place.role {
        SubschemaRole::Root
        | SubschemaRole::PatternProperty(_)
        | SubschemaRole::Items
        | SubschemaRole::Position(_) => true,
        SubschemaRole::Property(name) => !narrows_an_outer_member(place, name),
        _ => false,
    };
    !is_plain && holds_a_value() && !subschema::is_condition(place)
}

fn narrows_an_outer_member(place: &Subschema, name: &str) -> bool {
    let branches = place
        .lineage()
        .skip(1)
        .take_while(|it| it.role.is_in_place());
    let mut outer = branches.filter_map(Subschema::parent);
    outer.any(|it| {
        it.get("properties")
            .is_some_and(|members| members.get(name).is_some())
    })
}

fn catch_all(key: &str, place: &Subschema, view: &View) -> Option<Message> {
    // A value that is not a schema at all is left for P-5 to report.
    if !(place.value.is_object() || place.value.is_boolean()) {
        return None;
    }
    // A list of values takes nothing else, and reading its branches for each property would be slow.
    if view.choices().is_some() {
        return None;
    }
    let name = subschema::name(place, key);
    let is_arguments = place.role == SubschemaRole::Root && key == "inputSchema";
    view.shapes()
        .iter()
        .find_map(|shape| match shape.main_type() {
            None if is_arguments => None,
            None if matches!(place.role, SubschemaRole::Items) => {
                Some(msg!("rule-c-4-any-list", name = name))
            }
            None => Some(msg!("rule-c-4-untyped", name = name)),
            // A tool with no arguments is no catch-all; T-3 asks it to close its schema.
            Some(Type::Object) if is_arguments && shape.others() == Others::Unstated => None,
            Some(Type::Object) if place.role == SubschemaRole::Items && takes_any_member(shape) => {
                Some(msg!("rule-c-4-any-objects", name = name))
            }
            Some(Type::Object) if takes_any_member(shape) => {
                Some(msg!("rule-c-4-any-object", name = name))
            }
            Some(Type::Array) if takes_any_item(shape) => {
                Some(msg!("rule-c-4-any-list", name = name))
            }
            Some(_) => None,
        })
}

fn takes_any_member(shape: &Shape) -> bool {
    let is_untyped = |other: &Shape| other.main_type().is_none();
    shape.others() != Others::Refused
        && shape.values().is_none()
        && !shape.has_members()
        && shape.keyword("patternProperties").is_none()
        && View::of_other_members(shape)
            .shapes()
            .iter()
            .any(is_untyped)
}

fn takes_any_item(shape: &Shape) -> bool {
    shape.keyword("items").is_none()
        && shape.positions() == 0
        && shape.values().is_none()
        && shape.limit("maxItems") != Some(0)
}
