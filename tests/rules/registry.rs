//! Every rule is complete, and the docs say what the registry does.

use std::fs;
use std::path::Path;

use mcp_inspect::judge::rules::{EvidenceKind, Family, RULES, RuleState, Selection, every_rule};
use regex::Regex;
use serde_json::{Value, json};

use crate::support::binary::Sandbox;
use crate::support::rules::Case;
use crate::support::{english, french};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let opening = format!("```{language}\n");
    let page = read(page);
    page.split(&opening)
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

fn count_of(family: Family) -> usize {
    RULES.iter().filter(|rule| rule.family() == family).count()
}

#[test]
fn ids_run_in_order_with_no_gap() {
    let counts = Family::ALL.map(|family| (family, count_of(family)));
    let ids = counts
        .into_iter()
        .flat_map(|(family, count)| (1..=count).map(move |it| format!("{}-{it}", family.letter())));
    assert_eq!(
        RULES.iter().map(|rule| rule.id).collect::<Vec<_>>(),
        ids.collect::<Vec<_>>()
    );
}

#[test]
fn every_rule_has_its_own_texts_in_both_languages() {
    let (english, french) = (english(), french());
    for rule in every_rule() {
        let parts = (0..rule.parts.len()).map(|index| rule.part_title(index));
        for text in [rule.title(), rule.reason(), rule.fix()]
            .into_iter()
            .chain(parts)
        {
            assert!(english.try_say(&text).is_some(), "{text:?}");
            assert_ne!(french.try_say(&text), english.try_say(&text), "{text:?}");
        }
    }
}

fn only_a_person_can_judge(id: &str) -> bool {
    mcp_inspect::judge::rules::find(id).unwrap().sources() == [EvidenceKind::Review]
}

fn without_comments(source: &str) -> String {
    let comments = Regex::new(r"(?m)(^|\s)//.*$|(?s:(^|\s)/\*.*?\*/)").unwrap();
    comments.replace_all(source, "").into_owned()
}

#[test]
fn a_comment_is_no_case() {
    let source = "// a.fails(1)\nb.passes(2); // c.fails(3)\n/* d.fails(4)\n*/";
    assert_eq!(without_comments(source).trim(), "b.passes(2);");
}

#[test]
fn every_rule_has_a_case_that_fails_it_and_one_that_passes() {
    let tests = ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")).flatten();
    let sources = tests.filter(|entry| entry.path().extension().is_some_and(|it| it == "rs"));
    let code: String = sources
        .map(|entry| without_comments(&fs::read_to_string(entry.path()).unwrap()))
        .collect();
    let ids = every_rule()
        .map(|rule| rule.id)
        .filter(|id| !only_a_person_can_judge(id));
    let cases = ids.flat_map(|id| ["fails", "passes"].map(|case| format!(".{case}(\"{id}\")")));
    assert_eq!(
        cases
            .filter(|case| !code.contains(case))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_rule_for_a_person_is_unjudged_until_attested() {
    let app = || Case::tool(json!({"_meta": {"ui": {"resourceUri": "ui://a"}}}));
    for id in RULES
        .iter()
        .map(|rule| rule.id)
        .filter(|id| only_a_person_can_judge(id))
    {
        app().is(id, RuleState::CouldNotJudge);
        let entry =
            format!("rule = '{id}', by = 'QA', date = '2026-12-01', version = '1.0.0', note = ''");
        app()
            .settings(&format!("attestations = [{{ {entry} }}]"))
            .is(id, RuleState::Present);
    }
}

#[test]
fn the_generated_page_of_rules_is_current() {
    let run = Sandbox::new()
        .run(["rules", "--lang", "en", "--format", "markdown"])
        .exited(0);
    crate::support::assert_generated("docs/rules.md", &run.stdout);
}

#[test]
fn the_documented_declarations_pass() {
    let blocks = blocks("docs/declarations.md", "json");
    let [tool, meta] = [0, 1].map(|index| serde_json::from_str::<Value>(&blocks[index]).unwrap());
    let estimate = tool["_meta"]["tokens_estime_contexte"].as_u64().unwrap() as usize;
    let case = Case::tools([tool])
        .handshake(json!({"_meta": meta}))
        .counted();
    let verdicts = case.judge(&Selection::default());
    let findings: Vec<_> = verdicts
        .rules
        .iter()
        .flat_map(|verdict| verdict.findings())
        .collect();
    assert!(findings.is_empty(), "{findings:#?}");
    for id in [
        "C-8", "C-9", "C-10", "C-11", "C-12", "C-13", "C-15", "C-19", "C-21", "S-24",
    ] {
        case.passes(id);
    }
    assert_eq!(case.evidence.costs.unwrap().tool(0), estimate);
}

#[test]
fn the_documented_settings_load() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("mcp-inspect.toml"),
        &blocks("docs/verdicts.md", "toml")[0],
    )
    .unwrap();
    let rules = mcp_inspect::system::config::Settings::load(None, folder.path())
        .unwrap()
        .rules;
    assert_eq!(rules.limits, Default::default());
    assert_eq!(
        (rules.waivers.len(), rules.attestations[0].date.as_str()),
        (1, "2026-12-01")
    );
}

#[test]
fn the_command_lists_and_explains() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run(["rules", "--format", "json"]).exited(0).json();
    assert_eq!(
        listed["rules"].as_array().unwrap().len(),
        every_rule().count()
    );
    let explained = sandbox
        .run(["rules", "t-1", "--format", "json", "--lang", "fr"])
        .exited(0)
        .json();
    let rule = &explained["rules"][0];
    assert_eq!(
        (&rule["id"], &rule["title"]),
        (&json!("T-1"), &json!("Outils et arguments sont décrits"))
    );
    assert_eq!(rule["parts"][0]["other_level"], "convention");

    insta::assert_snapshot!(sandbox.run(["rules", "S-12"]).exited(0).stdout);
    assert!(
        sandbox
            .run(["rules", "x"])
            .exited(0)
            .stdout
            .contains(&format!("{} rules", count_of(Family::Portability)))
    );
    assert!(
        sandbox
            .run(["rules", "P5"])
            .exited(2)
            .stderr
            .contains("Did you mean P-5?")
    );
}
