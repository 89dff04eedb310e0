//! The proof that the rules can all be met together.

use serde_json::{Value, json};

use crate::folder::reference_path;
use crate::gate::{addresses, all_well};
use crate::support::binary::{Ran, Sandbox, example};

fn run(sandbox: &Sandbox, words: &[&str]) -> Ran {
    let program = example("reference_server");
    sandbox.run(words.iter().chain(&["--", program.to_str().unwrap()]))
}

/// With all the evidence that a program can gather.
fn check(sandbox: &Sandbox, protocol: &str) -> Ran {
    let services = all_well();
    let served = services.http();
    sandbox.write(
        "home/config.toml",
        format!("[gate]\n{}", addresses(&served)),
    );
    run(sandbox, &["snapshot", "--output", "baseline.json"]).exited(0);
    let project = reference_path();
    let flags = "check --format json --gate --probe * --baseline baseline.json --project";
    let mut words: Vec<_> = flags.split(' ').collect();
    words.extend([project.to_str().unwrap(), "--protocol", protocol]);
    run(sandbox, &words)
}

/// Each part that is neither met nor beside the point, with its rule.
fn open_parts(report: &Value) -> Vec<(&Value, &Value)> {
    let rules = report["rules"].as_array().unwrap().iter();
    let parts = rules.flat_map(|rule| {
        rule["parts"]
            .as_array()
            .unwrap()
            .iter()
            .map(move |part| (rule, part))
    });
    parts
        .filter(|(_, part)| part["state"] != "present" && part["state"] != "absent")
        .collect()
}

#[test]
fn only_a_persons_review_stands_between_the_reference_and_a_clean_check() {
    for protocol in ["modern", "legacy"] {
        let sandbox = Sandbox::new();
        let report = check(&sandbox, protocol).json();
        let mut attestations = String::new();
        for (rule, part) in open_parts(&report) {
            let awaits_review = part["state"] == "could-not-judge"
                && part["evidence"]
                    .as_array()
                    .unwrap()
                    .contains(&json!("review"));
            assert!(awaits_review, "{protocol}: {rule:#}");
            attestations += &format!(
                "[[rules.attestations]]\nrule = {}\nby = 'a test'\n\
                 date = 2026-01-01\nversion = '1.0.0'\nnote = ''\n",
                rule["id"]
            );
        }
        sandbox.write("mcp-inspect.toml", attestations);
        let summary = &check(&sandbox, protocol).exited(0).json()["summary"];
        assert_eq!(
            (&summary["could-not-judge"], &summary["waived"]),
            (&json!(0), &json!(0))
        );
    }
}

#[test]
fn the_reference_passes_its_own_evals() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "evals/evals.json",
        std::fs::read(reference_path().join("evals/evals.json")).unwrap(),
    );
    run(&sandbox, &["eval"]).exited(0);
}
