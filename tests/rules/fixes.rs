//! Each kind of finding has its own fix, with lines in the server's SDK where that is known.

use std::collections::HashSet;

use mcp_inspect::base::i18n::{Locales, Message};
use mcp_inspect::base::text::width;
use mcp_inspect::judge::rules::every_rule;
use mcp_inspect::judge::rules::sdk::{DEFAULTS, Example, Sdk};
use serde_json::{Value, json};

use crate::support::rules::{Case, tool};
use crate::support::{english, french};

fn fastmcp() -> Value {
    json!({"_meta": {"fastmcp": {"tags": []}}})
}

fn python() -> Value {
    json!({"inputSchema": {"type": "object", "properties": {}, "title": "get_bookArguments"}})
}

#[test]
fn a_fix_found_by_its_id_has_a_finding_and_needs_no_variable() {
    let ids: HashSet<_> = Locales::built_in_ids().collect();
    let rules: HashSet<_> = every_rule().map(|rule| rule.fix().id).collect();
    let own = ids
        .iter()
        .filter(|id| id.starts_with("rule-") && id.ends_with("-fix") && !rules.contains(**id));
    let own: Vec<_> = own.collect();
    assert!(own.len() > 100);
    let (english, french) = (english(), french());
    let named_in_code = include_str!("../../src/judge/rules/common/incomplete_description.rs")
        .to_owned()
        + include_str!("../../src/judge/rules/portability/long_description.rs")
        + include_str!("../../src/judge/rules/hardening/hidden_instructions.rs");
    for id in own {
        let has_finding = ids.contains(id.trim_end_matches("-fix"));
        assert!(
            has_finding || named_in_code.contains(id),
            "{id} belongs to no finding"
        );
        let fix = Message::new(*id);
        assert!(english.try_say(&fix).is_some(), "{id}");
        assert_ne!(english.try_say(&fix), french.try_say(&fix), "{id}");
    }
}

#[test]
fn two_faults_of_one_rule_get_two_fixes() {
    let schema = json!({"a": {"enum": []}, "b": {"minimum": 2, "maximum": 1}});
    let findings = Case::arguments(schema).fails("P-7").0;
    let fixes: Vec<_> = findings.iter().map(|it| english().say(&it.fix())).collect();
    assert!(fixes[0].starts_with("List at least one value"), "{fixes:?}");
    assert!(fixes[1].starts_with("Put the lower bound"), "{fixes:?}");
}

#[test]
fn the_tables_of_sdks_name_fixes_that_exist_and_fit_a_terminal() {
    let ids: HashSet<_> = Locales::built_in_ids().collect();
    let named = Example::all()
        .flat_map(|it| it.fixes)
        .chain(DEFAULTS.iter().map(|(id, _)| id));
    let unknown: Vec<_> = named.filter(|id| !ids.contains(**id)).collect();
    assert!(unknown.is_empty(), "{unknown:?}");
    for line in Example::all().flat_map(|it| it.code.lines()) {
        assert!(width(line) <= 68, "{line}");
    }
}

#[test]
fn an_sdk_is_known_by_its_mark_and_never_guessed() {
    let sdk = |case: Case| Sdk::of(&case.evidence.catalog);
    let dialect = "https://json-schema.org/draft/2020-12/schema";
    assert_eq!(sdk(Case::tool(fastmcp())), Some(Sdk::FastMcp));
    assert_eq!(sdk(Case::tool(python())), Some(Sdk::Python));
    let first = json!({"execution": {"taskSupport": "forbidden"}});
    assert_eq!(sdk(Case::tool(first)), Some(Sdk::TypeScript1));
    let second = json!({"type": "object", "$schema": dialect, "properties": {}});
    assert_eq!(sdk(Case::schema(second)), Some(Sdk::TypeScript2));

    assert_eq!(sdk(Case::tool(json!({}))), None);
    assert_eq!(
        sdk(Case::schema(json!({"$schema": dialect, "type": "object"}))),
        None
    );
    assert_eq!(sdk(Case::tools([tool(fastmcp()), tool(python())])), None);
}

#[test]
fn the_example_and_the_blame_follow_the_sdk() {
    let first = |members, rule| Case::tool(members).fails(rule).0.remove(0);
    let example = first(fastmcp(), "C-9").example().unwrap();
    assert!(example.code().starts_with("@mcp.tool(meta="));
    assert_eq!(
        french().say(&example.introduction()),
        "Avec FastMCP, dans les options de l’outil\u{a0}:"
    );
    assert_eq!(first(json!({}), "C-9").example(), None);

    assert_eq!(first(python(), "C-9").caused_by(), None);
    assert_eq!(first(json!({}), "T-3").caused_by(), None);
    let said = english().say(&first(python(), "T-3").statement());
    assert!(
        said.ends_with("; the official Python SDK does this by default"),
        "{said}"
    );
}
