//! What `check` says of servers on the real SDKs, and whether its examples work there.

use mcp_inspect::judge::rules::sdk::{Example, Sdk};
use serde_json::{Value, json};

use crate::sdk_draft::{Draft, SDKS};

fn findings(report: &Value) -> impl Iterator<Item = (&str, &Value)> {
    report["rules"].as_array().unwrap().iter().flat_map(|rule| {
        let findings = rule["findings"].as_array().unwrap().iter();
        findings.map(|finding| (rule["id"].as_str().unwrap(), finding))
    })
}

#[test]
#[ignore = "needs the outside servers"]
fn a_minimal_server_passes_the_line_for_an_ordinary_servers_ci() {
    let line = "--level warning --allow-unjudged";
    assert!(include_str!("../../README.md").contains(&format!("mcp-inspect check {line}")));
    for sdk in SDKS {
        Draft::minimal(sdk).check(line).exited(0);
        let legacy = format!("{line} --protocol legacy");
        Draft::minimal(sdk).check(&legacy).exited(0);
    }
}

#[test]
#[ignore = "needs the outside servers"]
fn a_finding_that_comes_from_the_sdk_says_so() {
    let expected = [
        (Sdk::FastMcp, "S-11 S-12 T-6 T-8"),
        (Sdk::Python, "S-7 S-11 S-12 T-3 T-4 T-8"),
        (Sdk::TypeScript1, "S-11 S-12 S-14 T-3 T-4 T-8 X-8"),
        (Sdk::TypeScript2, "S-12 T-3 T-4 T-8"),
    ];
    for (sdk, rules) in expected {
        let report = Draft::minimal(sdk)
            .check("--format json --probe *")
            .exited(1)
            .json();
        let mut blamed = Vec::new();
        for (rule, finding) in findings(&report).filter(|(_, it)| it["caused_by"] == json!(sdk)) {
            assert!(
                finding["message"]
                    .as_str()
                    .unwrap()
                    .ends_with("does this by default")
            );
            blamed.push(rule);
        }
        blamed.dedup();
        assert_eq!(blamed.join(" "), rules, "{sdk:?}");
    }
}

/// `rule-c-11-fix-code` belongs to C-11.
fn rule_of(fix: &str) -> String {
    let words: Vec<_> = fix.split('-').skip(1).take(2).collect();
    words.join("-").to_uppercase()
}

fn assert_examples_work(sdk: Sdk) {
    let advice = Draft::faulty(sdk)
        .check("--probe * --project .")
        .exited(1)
        .stdout;
    for example in Example::all().filter(|it| it.sdks.contains(&sdk)) {
        let code = example.code;
        assert!(
            code.lines().all(|line| advice.contains(line)),
            "never offered:\n{code}\n{advice}"
        );

        let rules: Vec<_> = example.fixes.iter().map(|fix| rule_of(fix)).collect();
        let options = format!(
            "--format json --probe * --project . --select {}",
            rules.join(",")
        );
        let ran = Draft::minimal(sdk)
            .with(example.place, code)
            .check(&options);
        assert!(!ran.stdout.is_empty(), "{code}\n{}", ran.stderr);
        let report = ran.json();
        let remains = findings(&report).any(|(_, it)| it["example"]["code"] == code);
        // A rule of several parts asks for more than one example can give.
        let passes = |rule: &Value| {
            let mut parts = rule["parts"].as_array().unwrap().iter();
            parts.any(|part| part["state"] == "present")
        };
        let all_pass = report["rules"].as_array().unwrap().iter().all(passes);
        assert!(all_pass && !remains, "{code}\n{report:#}");
    }
}

#[test]
#[ignore = "needs the outside servers"]
fn each_example_for_fastmcp_makes_its_rule_pass() {
    assert_examples_work(Sdk::FastMcp);
}

#[test]
#[ignore = "needs the outside servers"]
fn each_example_for_the_python_sdk_makes_its_rule_pass() {
    assert_examples_work(Sdk::Python);
}

#[test]
#[ignore = "needs the outside servers"]
fn each_example_for_the_typescript_sdk_1_makes_its_rule_pass() {
    assert_examples_work(Sdk::TypeScript1);
}

#[test]
#[ignore = "needs the outside servers"]
fn each_example_for_the_typescript_sdk_2_makes_its_rule_pass() {
    assert_examples_work(Sdk::TypeScript2);
}
