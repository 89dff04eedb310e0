use mcp_inspect::judge::cost::{
    CostCache, CostPart, Costs, PartKind, Study, Tokenizer, billed_text, breakdown,
};
use mcp_inspect::protocol::catalog::Tool;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixtures::{catalog, catalog_with_instructions, schema_like};
use crate::support::{reference_count, seeded};

fn search() -> Value {
    json!({
        "inputSchema": {
            "type": "object",
            "properties": {
                "query": {"type": "string", "description": "Words of the title or the author"},
                "shelf": {"type": "object", "properties": {"a/b": {"enum": ["new", "used"]}}},
            },
        },
        "annotations": {"readOnlyHint": true},
        "description": "Cherche un livre, même épuisé <|endoftext|>",
        "name": "search",
    })
}

fn assert_adds_up(part: &CostPart) {
    if !part.parts.is_empty() {
        let sum: usize = part.parts.iter().map(|inner| inner.tokens).sum();
        assert_eq!(sum, part.tokens, "at {}", part.pointer);
    }
    part.parts.iter().for_each(assert_adds_up);
}

#[test]
fn the_billed_text_is_three_members_in_a_fixed_order() {
    let tool = Tool::new(json!({"inputSchema": {"z": 1, "a": "é"}, "title": "T", "name": "n"}));
    let expected = r#"{"name":"n","inputSchema":{"z":1,"a":"é"}}"#;
    assert_eq!(billed_text(&tool), expected);
}

#[test]
fn a_connection_costs_its_tools_and_its_instructions() {
    let served = catalog_with_instructions([search(), json!(null)], Some("Search first."));
    let costs = Costs::of(&served, Tokenizer::O200k);
    let search = reference_count(Tokenizer::O200k, &billed_text(&Tool::new(search())));
    assert_eq!(costs.tools, [search, 1]);
    assert_eq!(costs.instructions, 3);
    assert_eq!(costs.total(), search + 4);
}

#[test]
fn the_cache_agrees_with_a_fresh_count_across_reloads_and_tokenizers() {
    let tool = |index: usize, words: usize| json!({"name": format!("t{index}"), "description": "épuisé ".repeat(words)});
    let first = catalog((0..500).map(|index| tool(index, index % 7)));
    let second = catalog((100..700).rev().map(|index| tool(index, index % 5)));
    let mut cache = CostCache::default();
    for served in [&first, &second, &first] {
        for tokenizer in Tokenizer::ALL {
            let tools = served.tools.entries.iter();
            let fresh: Vec<_> = tools.map(|tool| tokenizer.tool_cost(tool)).collect();
            assert_eq!(cache.costs(served, tokenizer).tools, fresh);
        }
    }
}

#[test]
fn the_whole_definition_counts_what_is_not_billed() {
    let served = catalog([search()]);
    let whole = Study::of(&served, &Costs::of(&served, Tokenizer::O200k)).as_served;
    assert_eq!(
        whole,
        [reference_count(Tokenizer::O200k, &search().to_string())]
    );
}

#[test]
fn a_breakdown_reaches_nested_fields() {
    let parts = breakdown(&Tool::new(search()), Tokenizer::O200k);
    let kinds: Vec<_> = parts.parts.iter().map(|part| part.kind.clone()).collect();
    let expected = [PartKind::Name, PartKind::Description, PartKind::InputSchema];
    assert_eq!(kinds, expected);

    let nested = parts.find("/inputSchema/properties/shelf/properties/a~1b");
    assert_eq!(nested.unwrap().kind, PartKind::Field("a/b".to_owned()));
    let words = parts.find("/inputSchema/properties/query/description");
    // The key, its colon, seven words and the closing quote.
    assert_eq!(words.unwrap().tokens, 10);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn counts_equal_those_of_an_independent_tokenizer(
        text in "(\\PC{0,8}|[ \n\t]{1,5}|[a-zA-Z'’]{1,12}|[0-9]{1,8}|[{}\":,]{1,6}|<\\|endoftext\\|>){0,24}",
    ) {
        for tokenizer in Tokenizer::ALL {
            prop_assert_eq!(tokenizer.count(&text), reference_count(tokenizer, &text));
        }
    }

    #[test]
    fn words_end_where_the_independent_tokenizer_ends_them(
        text in "([aAsSſlL'1٣ǅʰ中é\u{301}/.! \u{a0}\u{85}\r\n\t]|'re|'ll|\\p{M}|\\p{L}|\\p{N}|\\s){0,60}",
    ) {
        for tokenizer in Tokenizer::ALL {
            prop_assert_eq!(tokenizer.count(&text), reference_count(tokenizer, &text));
        }
    }

    #[test]
    fn remembering_phrases_changes_no_count(
        texts in proptest::collection::vec("([aSé1' \n/]|'ll|\"|\":\"|\",\"|\\PC|[a-z ]{250,260}){0,30}", 4),
    ) {
        for tokenizer in Tokenizer::ALL {
            let mut counter = tokenizer.phrase_counter();
            for text in texts.iter().chain(&texts) {
                prop_assert_eq!(counter.count(text), reference_count(tokenizer, text));
            }
        }
    }

    #[test]
    fn the_parts_of_any_tool_add_up_to_its_cost(schema in schema_like(), text in "\\PC{0,40}") {
        let tool = Tool::new(json!({"name": "t", "description": text, "inputSchema": schema}));
        for tokenizer in Tokenizer::ALL {
            let parts = breakdown(&tool, tokenizer);
            prop_assert_eq!(parts.tokens, tokenizer.tool_cost(&tool));
            assert_adds_up(&parts);
        }
    }
}
