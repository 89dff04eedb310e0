use serde_json::Value;

use crate::rules::patterns::subschema;
use crate::rules::prelude::*;
use crate::schema::{Role, Subschema, Type};
use crate::text::words;

pub static RULE: Rule = Rule {
    id: "T-13",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[Clause::input_schema(check)])],
};

/// Before `address`, these make it a place where someone lives. Most others are a machine's.
const POSTAL: [&str; 12] = [
    "billing",
    "customer",
    "delivery",
    "email",
    "home",
    "mail",
    "mailing",
    "postal",
    "recipient",
    "shipping",
    "street",
    "user",
];
/// Before `name`, these make it a person's.
const PERSONAL: [&str; 7] = [
    "customer", "family", "first", "full", "given", "last", "middle",
];

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    Outcome::checked(input.subschemas().iter().filter_map(|place| {
        let Role::Property(name) = place.role else {
            return None;
        };
        let is_email = matches!(
            place.get("format").and_then(Value::as_str),
            Some("email" | "idn-email")
        );
        let is_unmarked = (is_email || is_personal(name))
            && holds_personal_data(input, place)
            && !is_marked(input, place);
        is_unmarked
            .then(|| Finding::new(msg!("rule-t-13-unmarked", name = name)).at(input.pointer(place)))
    }))
}

/// What counts is the thing that the name ends with: `email_subject` is no address.
fn is_personal(name: &str) -> bool {
    let words = words(name);
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [
            ..,
            "email" | "emails" | "courriel" | "phone" | "telephone" | "téléphone" | "surname"
            | "prenom" | "prénom",
        ] => true,
        [.., "e", "mail"]
        | [.., "phone" | "mobile" | "telephone", "number"]
        | [.., "nom", "complet"] => true,
        ["address" | "adresse" | "fullname" | "firstname" | "lastname"]
        | ["adresse", "postale" | "mail"] => true,
        // A repository has a full name too.
        [.., "repo" | "repository" | "table" | "file", _, "name"] => false,
        [.., before, "name"] => PERSONAL.contains(&before),
        [.., before, "address" | "addresses"] => POSTAL.contains(&before),
        _ => false,
    }
}

/// `send_email: true` is a switch, and a choice among fixed values is nobody's data.
fn holds_personal_data<'a>(input: &ToolSchema<'a>, place: &Subschema<'a>) -> bool {
    let view = input.schema.view_of(place.value);
    let types = view.types();
    [Type::String, Type::Array, Type::Object]
        .into_iter()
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
