use mcp_inspect::judge::cost::{
    Costs, Cut, Share, Slim, Study, Tokenizer, indentation_cost, savings,
};
use mcp_inspect::judge::diff::Diff;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixtures::{catalog, schema_like, wasteful};
use crate::support::seeded;

const TOKENIZER: Tokenizer = Tokenizer::O200k;

fn slimmed(schema: Value, cut: Cut) -> Value {
    let served = catalog([json!({"name": "find_book", "inputSchema": schema})]);
    let slim = Slim::of(&served, &[cut], TOKENIZER);
    slim.catalog.tools.entries[0]
        .input_schema()
        .unwrap()
        .clone()
}

#[test]
fn only_definitions_that_no_reference_reaches_are_cut() {
    let schema = json!({
        "properties": {"a": {"$ref": "#/$defs/A"}},
        "$defs": {
            "A": {"items": {"$ref": "#/$defs/B"}},
            "Loop": {"items": {"$ref": "#/$defs/Loop"}},
            "B": {},
        },
    });
    let slim = slimmed(schema, Cut::UnusedDefinitions);
    let kept: Vec<_> = slim["$defs"].as_object().unwrap().keys().collect();
    assert_eq!(kept, ["A", "B"]);

    let spent = json!({"type": "object", "$defs": {"A": {}}});
    assert_eq!(
        slimmed(spent, Cut::UnusedDefinitions),
        json!({"type": "object"})
    );
}

#[test]
fn a_title_is_cut_only_where_it_repeats_a_name() {
    let schema = json!({
        "title": "find_bookArguments",
        "properties": {
            "max_price": {"title": "Max Price"},
            "isbn": {"title": "International book number"},
            "title": {"type": "string", "default": {"title": "Title"}},
        },
    });
    let expected = json!({"properties": {
        "max_price": {},
        "isbn": {"title": "International book number"},
        "title": {"type": "string", "default": {"title": "Title"}},
    }});
    assert_eq!(slimmed(schema, Cut::GeneratedTitles), expected);
}

#[test]
fn a_dialect_stays_named_where_the_schema_depends_on_it() {
    let draft = "http://json-schema.org/draft-07/schema#";
    let plain = json!({"$schema": draft, "type": "object"});
    assert_eq!(
        slimmed(plain, Cut::SchemaKeyword),
        json!({"type": "object"})
    );
    for dated in [json!({"items": [{}]}), json!({"$ref": "#", "maxLength": 1})] {
        let schema = json!({"$schema": draft, "properties": {"a": dated}});
        assert_eq!(slimmed(schema.clone(), Cut::SchemaKeyword), schema);
    }
}

#[test]
fn repeated_text_moves_to_the_instructions_and_is_paid_for_there() {
    let shared = "Every call needs a session that was opened by the login tool.";
    let tool = |name: &str| json!({"name": name, "description": format!("Does {name}. {shared}")});
    assert_eq!(savings(&catalog(["a", "b"].map(tool)), TOKENIZER), []);

    let served = catalog(["a", "b", "c"].map(tool));
    let slim = Slim::of(&served, &[Cut::RepeatedText], TOKENIZER);
    assert_eq!(slim.catalog.tools.entries[1].description(), Some("Does b."));
    assert_eq!(slim.catalog.server.instructions(), Some(shared));
    let saved = Costs::of(&served, TOKENIZER).total() - slim.costs.total();
    assert_eq!(savings(&served, TOKENIZER)[0].tokens, saved);
}

#[test]
fn a_saving_is_the_difference_of_two_counts() {
    let mut lean = wasteful("a");
    lean["inputSchema"]
        .as_object_mut()
        .unwrap()
        .shift_remove("$defs");
    let (served, lean) = (catalog([wasteful("a")]), catalog([lean]));
    let (costs, lean_costs) = (Costs::of(&served, TOKENIZER), Costs::of(&lean, TOKENIZER));
    let saved = costs.total() - lean_costs.total();

    let study = Study::of(&served, &costs);
    assert_eq!(
        (study.savings[0].cut, study.savings[0].tokens),
        (Cut::UnusedDefinitions, saved)
    );
    assert_eq!(study.shares[0], (Share::UnusedDefinitions, saved));
    assert!(costs.waste().is_some() && lean_costs.waste().is_none());
}

#[test]
fn only_indented_json_counts_as_indentation() {
    let book = json!({"title": "Les Misérables", "stock": [3, 0, 12]});
    let result = |text: String| json!({"content": [{"type": "text", "text": text}]});
    let saved = TOKENIZER.count(&format!("{book:#}")) - TOKENIZER.count(&book.to_string());
    assert_eq!(
        indentation_cost(&result(format!("{book:#}")), TOKENIZER),
        saved
    );
    assert_eq!(indentation_cost(&result(book.to_string()), TOKENIZER), 0);
    assert_eq!(
        indentation_cost(&result("a\n    poem".to_owned()), TOKENIZER),
        0
    );
}

fn address(description: &str) -> Value {
    let line = |about: &str| json!({"type": "string", "description": about});
    json!({
        "type": "object",
        "description": description,
        "properties": {
            "street": line("The number and the name of the street"),
            "city": line("The town, as the post office spells it"),
            "country": line("The code of the country, in two letters"),
        },
    })
}

#[test]
fn a_subschema_inlined_twice_is_defined_once() {
    let stops = json!({"type": "array", "items": address("A stop")});
    let schema = json!({"properties": {"billing": address("Who pays"), "stops": stops}});
    let mut definition = address("");
    definition.as_object_mut().unwrap().remove("description");
    let reference = |about| json!({"$ref": "#/$defs/billing", "description": about});
    let expected = json!({
        "properties": {
            "billing": reference("Who pays"),
            "stops": {"type": "array", "items": reference("A stop")},
        },
        "$defs": {"billing": definition},
    });
    assert_eq!(slimmed(schema.clone(), Cut::RepeatedSubschemas), expected);

    let served = catalog([json!({"name": "bill", "inputSchema": schema})]);
    let slim = Slim::of(&served, &Cut::LOSSLESS, TOKENIZER);
    assert_eq!(Diff::between(&served, &slim.catalog).breaking().count(), 0);
    let saved = Costs::of(&served, TOKENIZER).total() - slim.costs.total();
    let found = savings(&served, TOKENIZER);
    let found = Vec::from_iter(found.iter().map(|it| (it.cut, it.tokens)));
    assert_eq!(found, [(Cut::RepeatedSubschemas, saved)]);
}

#[test]
fn a_subschema_stays_where_it_is_alone_small_or_pointed_into() {
    let small = json!({"properties": {"id": {"type": "string"}}});
    let inside = json!({"$ref": "#/properties/b/properties/city"});
    for properties in [
        json!({"a": address("One")}),
        json!({"a": small, "b": small}),
        json!({"a": address("One"), "b": address("Two"), "c": inside}),
    ] {
        let schema = json!({"properties": properties});
        assert_eq!(slimmed(schema.clone(), Cut::RepeatedSubschemas), schema);
    }
}

#[test]
fn a_subschema_that_tools_share_is_kept_in_the_first() {
    let tool =
        |name| json!({"name": name, "inputSchema": {"properties": {"to": address("Where")}}});
    let served = catalog([tool("ship"), tool("quote")]);
    let slim = Slim::of(&served, &[Cut::SharedSubschemas], TOKENIZER);
    assert_eq!(Vec::from_iter(slim.changed(&served)), [1]);
    assert_eq!(
        slim.catalog.tools.entries[1].input_schema().unwrap()["properties"]["to"],
        json!({"type": "object", "description": "Where = ship.to"})
    );
    assert_eq!(savings(&served, TOKENIZER)[0].cut, Cut::SharedSubschemas);
}

#[test]
fn only_an_optional_field_that_defaults_to_null_loses_its_null() {
    let nullable = |inner: Value| json!({"anyOf": [inner, {"type": "null"}], "default": null});
    let text = json!({"type": "string"});
    let kept = json!({"anyOf": [text, {"type": "null"}], "default": "a"});
    let schema = json!({
        "properties": {
            "outer": nullable(json!({"properties": {"inner": nullable(text.clone())}})),
            "typed": {"type": ["integer", "null"], "default": null},
            "needed": nullable(text.clone()),
            "defaulted": kept,
        },
        "required": ["needed"],
    });
    let mut expected = schema.clone();
    expected["properties"]["outer"] = json!({"properties": {"inner": text}});
    expected["properties"]["typed"] = json!({"type": "integer"});
    assert_eq!(slimmed(schema, Cut::NullableOptionals), expected);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn shares_add_up_and_slimming_breaks_nothing(schema in schema_like()) {
        let served = catalog([json!({"name": "a", "inputSchema": schema}), wasteful("b")]);
        let costs = Costs::of(&served, TOKENIZER);
        let shares = Study::of(&served, &costs).shares;
        prop_assert_eq!(shares.iter().map(|(_, tokens)| tokens).sum::<usize>(), costs.total());
        let slim = Slim::of(&served, &Cut::LOSSLESS, TOKENIZER);
        prop_assert_eq!(Diff::between(&served, &slim.catalog).breaking().count(), 0);
    }
}
