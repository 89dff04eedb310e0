//! The standard's rules on what a tool declares.

use mcp_inspect::judge::rules::RuleState;
use serde_json::{Value, json};

use crate::support::rules::{Case, tool};

fn declaring(meta: Value) -> Case {
    Case::tool(json!({"_meta": meta}))
}

fn typed(properties: Value) -> Case {
    Case::tool(json!({
        "inputSchema": {"type": "object", "properties": properties},
        "outputSchema": {"type": "object", "properties": {"ok": {"type": "boolean"}}},
    }))
}

#[test]
fn c4_wants_an_output_schema_and_no_catch_all() {
    Case::tool(json!({})).fails("C-4").at(&["/outputSchema"]);
    for (loose, place) in [
        (json!(true), ""),
        (json!({}), ""),
        (json!({"description": "Whatever."}), ""),
        (json!({"type": "object"}), ""),
        (json!({"type": "object", "additionalProperties": true}), ""),
        (json!({"type": "array"}), ""),
        (json!({"type": "array", "items": {}}), "/items"),
        (json!({"anyOf": [{"type": "object"}, {"type": "null"}]}), ""),
    ] {
        typed(json!({"extra": loose}))
            .fails("C-4")
            .at(&[&format!("/inputSchema/properties/extra{place}")]);
    }
    typed(json!({})).is("C-4", RuleState::Present);
    typed(json!({
        "items": {"type": "string"},
        "anyOf": {"enum": ["a", "b"]},
        "stock": {"type": "object", "additionalProperties": {"type": "integer"}},
        "pair": {"type": "array", "prefixItems": [{"type": "string"}]},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "either": {"type": "object", "properties": {"a": {"type": "string"}},
                   "anyOf": [{"required": ["a"]}, {"properties": {"a": {"minLength": 1}}}]},
    }))
    .passes("C-4");
}

#[test]
fn c8_wants_both_authorities_from_the_set() {
    declaring(json!({})).fails("C-8").saying("neither");
    declaring(json!({"authRead": "public"}))
        .fails("C-8")
        .saying("authWrite is not");
    declaring(json!({"authRead": "public", "authWrite": "root"}))
        .fails("C-8")
        .at(&["/_meta/authWrite"]);
    declaring(json!({"authority": "public"}))
        .fails("C-8")
        .saying("one value");
    declaring(json!({"authRead": "public", "authWrite": "public"})).passes("C-8");
    declaring(json!({"acme.com/authority": {"read": "public", "write": "master"}})).passes("C-8");
}

#[test]
fn c8_tells_the_callers_tier_from_a_role_that_is_granted() {
    let with = |name: &str| {
        Case::tool(json!({
            "_meta": {"authRead": "public", "authWrite": "org-admin"},
            "inputSchema": {"type": "object", "properties": {name: {"enum": ["org-member", "org-admin"]}}},
        }))
    };
    with("tier")
        .fails("C-8")
        .at(&["/inputSchema/properties/tier"]);
    with("new_role").passes("C-8");
}

#[test]
fn c9_wants_a_verb_from_the_set() {
    declaring(json!({})).fails("C-9");
    declaring(json!({"verb": "rpc"}))
        .fails("C-9")
        .at(&["/_meta/verb"]);
    declaring(json!({"verb": "external-effect", "touches": []}))
        .fails("C-9")
        .saying("touches");
    declaring(json!({"verb": "external-effect", "touches": ["smtp"]})).passes("C-9");
    Case::tool(json!({"annotations": {"verb": "get"}})).passes("C-9");
}

#[test]
fn c10_wants_an_index_behind_a_listing() {
    let search =
        |mechanism: &str| declaring(json!({"verb": "search", "searchMechanism": mechanism}));
    search("unindexed-scan").fails("C-10").saying("no index");
    search("grep").fails("C-10").saying("outside");
    search("indexed-vector(cosine, 768, 10)")
        .fails("C-10")
        .saying("lacks scope");
    search("indexed-vector(cosine, 768)")
        .fails("C-10")
        .saying("scope, topK");
    search("indexed-bm25").passes("C-10");
    declaring(json!({"verb": "search", "searchMechanism": "indexed-vector(cosine, 768, 10)", "scope": "org"})).passes("C-10");
}

#[test]
fn a_listing_is_inferred_from_a_whole_word_and_only_without_a_verb() {
    let named = |name: &str| Case::tool(json!({"name": name}));
    named("listAuthors").fails("C-10").saying("inferred");
    for name in ["listen", "research_topic", "create_list"] {
        named(name).is("C-10", RuleState::Absent);
    }
    Case::tool(json!({"name": "list_price", "_meta": {"verb": "get"}}))
        .is("C-10", RuleState::Absent);
    declaring(json!({"verb": "rpc"})).is("C-10", RuleState::CouldNotJudge);
}

#[test]
fn c12_finds_twins() {
    let pair = |one: Value, other: Value| {
        Case::tools([
            tool(json!({"_meta": one})),
            tool(json!({"name": "other", "_meta": other})),
        ])
    };
    let get = json!({"verb": "get", "table": "books"});
    let twins = pair(
        get.clone(),
        json!({"verb": "get", "tables": ["books"], "searchMechanism": "indexed-bm25"}),
    );
    assert_eq!(twins.fails("C-12").saying("get_book").0[0].tool, Some(1));
    let search =
        |mechanism| json!({"verb": "search", "table": "books", "searchMechanism": mechanism});
    pair(search("indexed-bm25"), search("indexed-range")).passes("C-12");
    pair(json!({"verb": "pure"}), json!({"verb": "pure"})).is("C-12", RuleState::Absent);
    pair(get, json!({"verb": "get"})).is("C-12", RuleState::CouldNotJudge);
}

#[test]
fn c13_wants_estimates_under_declared_ceilings() {
    let under = |estimate: Value, global: u32| {
        let ceiling = json!({"contextCeiling": {"global": global, "perTool": 100}});
        declaring(json!({"tokens_estime_contexte": estimate})).handshake(json!({"_meta": ceiling}))
    };
    declaring(json!({}))
        .fails("C-13")
        .count(2)
        .saying("global, perTool");
    under(json!(101), 500).fails("C-13").saying("for a tool");
    under(json!(100), 99).fails("C-13").saying("add up to 100");
    under(json!("small"), 500)
        .fails("C-13")
        .saying("whole number");
    under(json!(100), 100).passes("C-13");
    declaring(json!({"tokens_estime_contexte": 5}))
        .settings("ceiling = { global = 9, per_tool = 9 }")
        .is("C-13", RuleState::Present);
}

#[test]
fn c15_wants_four_hints_that_agree_with_the_verb() {
    let hinted = |verb: &str, read_only: bool, destructive: bool| {
        Case::tool(json!({"_meta": {"verb": verb}, "annotations": {
            "readOnlyHint": read_only, "destructiveHint": destructive,
            "idempotentHint": true, "openWorldHint": false,
        }}))
    };
    Case::tool(json!({"annotations": {"readOnlyHint": true}}))
        .fails("C-15")
        .saying("destructiveHint, idem");
    hinted("update", true, false)
        .fails("C-15")
        .at(&["/annotations/readOnlyHint"]);
    hinted("delete", false, false)
        .fails("C-15")
        .at(&["/annotations/destructiveHint"]);
    hinted("update", false, true)
        .passes("C-15")
        .is("C-15", RuleState::Present);
    Case::tool(json!({"annotations": {"readOnlyHint": "yes"}}))
        .is("C-15", RuleState::CouldNotJudge);
}

const ENGLISH: &str =
    "Gives the record of a book. Use this when the user names one, even if they don’t say “get”.";
const FRENCH: &str = "Renvoie la fiche d’un livre. À utiliser quand l’utilisateur en nomme un, même s’il ne dit pas « fiche ».";

#[test]
fn c19_wants_both_languages_and_both_phrases() {
    let described = |text: String| Case::tool(json!({"description": text}));
    described(ENGLISH.into())
        .fails("C-19")
        .count(1)
        .saying("no French");
    described(FRENCH.into())
        .fails("C-19")
        .count(1)
        .saying("no English");
    described("Sets the read / write mode of the file.".into())
        .fails("C-19")
        .count(3)
        .saying("no French");
    described(format!("{ENGLISH} / {FRENCH}")).passes("C-19");
    let keyed = || Case::tool(json!({"description": ENGLISH, "_meta": {"description@fr": FRENCH}}));
    keyed().is("C-19", RuleState::Present);
    for retyped in [
        ENGLISH.replace("even if", "EVEN IF"),
        ENGLISH.replace("even if", "even\nif"),
    ] {
        Case::tool(json!({"description": retyped, "description_fr": FRENCH})).passes("C-19");
    }
    let terse = "Gives the title of one book.";
    Case::tool(json!({"description": terse, "_meta": {"description@fr": FRENCH}}))
        .fails("C-19")
        .count(2);
    keyed()
        .settings("ceiling.per_tool = 10")
        .fails("C-19")
        .saying("ceiling of 10");
    Case::tool(json!({"description": null})).is("C-19", RuleState::CouldNotJudge);
}

#[test]
fn c19_counts_the_words_of_all_descriptions() {
    let of_words = |count: usize| {
        let filling = "the ".repeat(count - ENGLISH.split_whitespace().count());
        Case::tool(json!({"description": filling + ENGLISH, "description_fr": FRENCH}))
    };
    of_words(2_001).fails("C-19").saying("2,001 words");
    of_words(2_000).passes("C-19");
}

#[test]
fn c21_measures_against_the_ceiling_in_force() {
    let small = || Case::tool(json!({})).counted();
    let cost = small().evidence.costs.unwrap().total();
    small()
        .settings(&format!("ceiling.global = {cost}"))
        .passes("C-21");
    small()
        .settings(&format!("ceiling.global = {}", cost - 1))
        .fails("C-21")
        .saying("its ceiling");
    assert_eq!(
        small().settings("ceiling.per_tool = 5").fails("C-21").0[0].tool,
        Some(0)
    );
    let large = Case::tool(json!({"description": "word ".repeat(3_000)}));
    large
        .counted()
        .fails("C-21")
        .saying("default ceiling of 3,000");
    let info = json!({"name": "shop", "version": "1.0.0", "description": "word ".repeat(201)});
    small()
        .handshake(json!({"serverInfo": info}))
        .fails("C-21")
        .saying("201 words");
    Case::tool(json!({})).is("C-21", RuleState::CouldNotJudge);
}

#[test]
fn a6_wants_the_nested_key() {
    declaring(json!({"ui/resourceUri": "ui://a"}))
        .fails("A-6")
        .at(&["/_meta/ui~1resourceUri"]);
    declaring(json!({"ui/resourceUri": "ui://a", "ui": {"resourceUri": "ui://a"}})).passes("A-6");
    declaring(json!({})).is("A-6", RuleState::Absent);
}

#[test]
fn only_a_listing_waits_for_a_probe_of_its_pages() {
    Case::tool(json!({})).is("C-11", RuleState::Absent);
    let verdict =
        Case::tools([tool(json!({})), tool(json!({"name": "list_books"}))]).verdict("C-11");
    let states = [0, 1].map(|tool| verdict.parts[1].standing_of(tool).unwrap().state);
    assert_eq!(states, [RuleState::Absent, RuleState::CouldNotJudge]);
}
