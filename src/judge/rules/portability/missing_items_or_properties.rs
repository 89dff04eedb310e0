use foldhash::HashMap;
use serde_json::Value;

use super::{concerned, root_combinator};
use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;
use crate::judge::views::Ground;
use crate::protocol::json::Lookup;
use crate::protocol::schema::Subschema;

pub static RULE: Rule = Rule {
    id: "X-4",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, input: &ToolSchema) -> Outcome {
    // A root whose members are in its branches is X-3's finding.
    let is_bare = input.root().member("properties").is_none()
        && root_combinator::combinators(input).next().is_none();
    let root = is_bare.then(|| {
        let finding = Finding::new(msg!("rule-x-4-no-properties")).at("/inputSchema");
        finding.fix(msg!("rule-x-4-no-properties-fix"))
    });
    let guesses = concerned::on_ground(Ground::MissingItems, case.alterations());
    let guessing = guesses.map(|it| (&it.alteration.pointer, it.clients));
    let mut guessing: HashMap<_, _> = guessing.collect();
    let arrays = input
        .subschemas()
        .iter()
        .filter(|it| lacks_items(it))
        .map(|place| {
            let name = subschema::name(place, input.key);
            let message = match guessing.remove(&input.keyword_pointer(place, "items")) {
                Some(clients) => msg!("rule-x-4-guessed-items", name = name, clients = clients),
                None => msg!("rule-x-4-no-items", name = name),
            };
            Finding::new(message).at(input.pointer(place))
        });
    Outcome::checked(root.into_iter().chain(arrays))
}

fn lacks_items(place: &Subschema) -> bool {
    let is_array = match place.get("type") {
        Some(Value::Array(types)) => types.iter().any(|it| it == "array"),
        one => one.is_some_and(|it| it == "array"),
    };
    is_array
        && place.get("items").is_none()
        && place.get("$ref").is_none()
        && !subschema::is_condition(place)
}
