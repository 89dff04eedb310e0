use serde_json::Value;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;
use crate::protocol::schema::{Subschema, SubschemaRole, Type};
use crate::protocol::wire::Personal;

pub static RULE: Rule = Rule {
    id: "T-13",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[Clause::input_schema(check)])],
};

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    Outcome::checked(input.subschemas().iter().filter_map(|place| {
        let SubschemaRole::Property(name) = place.role else {
            return None;
        };
        let is_email = matches!(
            place.get("format").and_then(Value::as_str),
            Some("email" | "idn-email")
        );
        let personal = Personal::named(name).or(is_email.then_some(Personal::Contact));
        let is_unmarked = personal.is_some_and(|kind| holds_personal_data(input, place, kind))
            && !is_marked(input, place);
        is_unmarked
            .then(|| Finding::new(msg!("rule-t-13-unmarked", name = name)).at(input.pointer(place)))
    }))
}

/// Whether the field can hold personal data. `send_email: true` is a switch, and a fixed choice is nobody's data.
fn holds_personal_data<'a>(input: &ToolSchema<'a>, place: &Subschema<'a>, kind: Personal) -> bool {
    let view = input.schema.view_of(place.value);
    let types = view.types();
    let numbers = [Type::Integer, Type::Number].into_iter();
    [Type::String, Type::Array, Type::Object]
        .into_iter()
        .chain(numbers.filter(|_| kind == Personal::Identifier))
        .any(|it| types.contains(it))
        && view.choices().is_none()
        && !subschema::is_condition(place)
}

/// A mark on an object covers its members.
fn is_marked<'a>(input: &ToolSchema<'a>, place: &Subschema<'a>) -> bool {
    place.lineage().any(|it| {
        let view = input.schema.view_of(it.value);
        ["pii", "x-pii"]
            .iter()
            .any(|key| view.keyword(key) == Some(&Value::Bool(true)))
    })
}
