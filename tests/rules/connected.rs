//! The rules about frames, on what the real transports log.

use serde_json::Value;

use crate::support::binary::Sandbox;
use crate::support::mock::{Era, Mock};

fn states(sandbox: &Sandbox, options: &[&str], target: &[String]) -> Vec<(String, String)> {
    let arguments = ["check", "--format", "json", "--passive"]
        .iter()
        .chain(options)
        .copied();
    let report = sandbox
        .run(arguments.chain(target.iter().map(String::as_str)))
        .json();
    let text = |rule: &Value, key: &str| rule[key].as_str().unwrap().to_owned();
    let rules = report["rules"].as_array().unwrap().iter();
    rules
        .map(|rule| (text(rule, "id"), text(rule, "state")))
        .collect()
}

fn over_stdio(mock: &Mock) -> Vec<String> {
    [vec!["--".to_owned()], mock.command()].concat()
}

#[test]
fn a_correct_server_is_seen_to_be_correct_in_both_eras() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let http = mock.http();
    for (target, transport_rule) in [(over_stdio(&mock), "P-1"), (vec![http.url.clone()], "P-14")] {
        for (protocol, era_rules) in [("modern", "S-2,S-3,S-4"), ("legacy", "P-3")] {
            let select = format!("P-2,P-3,P-4,{transport_rule},{era_rules}");
            for (id, state) in states(
                &sandbox,
                &["--protocol", protocol, "--select", &select],
                &target,
            ) {
                assert_eq!(state, "present", "{id}, {protocol}, {target:?}");
            }
        }
    }
}

#[test]
fn s4_holds_a_manifest_to_its_word_only_where_discovery_was_tried() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().era(Era::Legacy));
    sandbox.write("mcp.json", r#"{"minProtocolVersion": "2026-07-28"}"#);
    for (protocol, state) in [("auto", "non-conforming"), ("legacy", "could-not-judge")] {
        let options = ["--project", ".", "--select", "S-4", "--protocol", protocol];
        assert_eq!(states(&sandbox, &options, &over_stdio(&mock))[0].1, state);
    }
}
