//! `check --all`, in every format.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::{Value, json};

use crate::harness::{CONFIG, atlas, config, notes, run_all, server};
use crate::support::binary::Sandbox;
use crate::support::mock::{Fault, Mock, Step};

/// The same server twice, and one that is dead.
fn troubled(words: &str) -> String {
    let (notes, dead) = (notes(), Mock::new().fault(Fault::CrashAtStart));
    let config = config(&[("notes", &notes), ("<b>again", &notes), ("dead", &dead)]);
    run_all(
        &Sandbox::new(),
        &config,
        &format!("check --passive {words}"),
    )
    .exited(1)
    .stdout
}

#[test]
fn a_servers_verdicts_are_those_that_it_gets_alone() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let config = config(&[("notes", &notes), ("atlas", &atlas)]);
    let all = run_all(&sandbox, &config, "check --passive --format json").json();
    let mut own = sandbox
        .run([
            "check",
            "--passive",
            "--format",
            "json",
            "--config",
            CONFIG,
            "--server",
            "atlas",
        ])
        .json();
    own["entry"] = "atlas".into();
    assert_eq!(all["servers"][1], own);
    let states: Vec<_> = all["rules"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["state"])
        .collect();
    assert_eq!(states, ["present"; 5]);
    run_all(&sandbox, &config, "check --select W").exited(0);
    run_all(&sandbox, &config, "check --select W --budget 5").exited(1);
}

#[test]
fn a_finding_names_its_servers_and_can_be_waived() {
    let report: Value = serde_json::from_str(&troubled("--format json --select W-5")).unwrap();
    assert_eq!(
        report["rules"][0]["findings"][0]["servers"],
        json!(["notes", "<b>again"])
    );
    let (sandbox, notes) = (Sandbox::new(), notes());
    let config = config(&[("home", &notes), ("work", &notes)]);
    sandbox.write(
        "mcp-inspect.toml",
        "[[rules.waivers]]\nrule = 'W-5'\nreason = 'Two accounts'",
    );
    let text = run_all(&sandbox, &config, "check --select W-5")
        .exited(0)
        .stdout;
    assert!(text.contains("Two accounts"), "{text}");
}

#[test]
fn the_text_ends_with_the_whole() {
    let text = troubled("--select W,T-1");
    let (servers, whole) = text.split_once("━━ Set-up").unwrap();
    assert_eq!(
        servers.matches("✓ Every rule that applies is met").count(),
        2
    );
    insta::assert_snapshot!(whole);
}

#[test]
fn sarif_is_one_run_whose_alerts_stay_apart() {
    let sarif: Value = serde_json::from_str(&troubled("--format sarif")).unwrap();
    let [run] = &sarif["runs"].as_array().unwrap()[..] else {
        panic!("several runs")
    };
    let results = run["results"].as_array().unwrap();
    for result in results {
        let index = result["ruleIndex"].as_u64().unwrap() as usize;
        assert_eq!(
            run["tool"]["driver"]["rules"][index]["id"],
            result["ruleId"]
        );
    }
    let prints: BTreeSet<_> = results
        .iter()
        .map(|it| it["partialFingerprints"].to_string())
        .collect();
    assert_eq!(prints.len(), results.len());
    let joint = results.iter().find(|it| it["ruleId"] == "W-5").unwrap();
    assert_eq!(
        joint["locations"][0]["physicalLocation"]["region"]["startLine"],
        3
    );
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn the_page_has_distinct_ids_and_every_link_leads_to_one() {
    let page = troubled("--format html");
    let all = |pattern| -> Vec<_> {
        Regex::new(pattern)
            .unwrap()
            .captures_iter(&page)
            .map(|it| it[1].to_owned())
            .collect()
    };
    let (ids, links) = (all(r#" id="([^"]+)""#), all(r##" href="#([^"]+)""##));
    let distinct: BTreeSet<_> = ids.iter().collect();
    assert_eq!(distinct.len(), ids.len());
    assert!(links.len() > 20 && links.iter().all(|link| distinct.contains(link)));
    assert!(page.contains("&lt;b&gt;again") && !page.contains("<b>again"));
    assert!(
        !troubled("--format markdown")
            .replace("\\<", "")
            .contains("<b>again")
    );
}

#[test]
fn junit_fails_a_server_that_was_not_reached() {
    let xml = troubled("--format junit --select W-5,T-1");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suites = document
        .descendants()
        .filter(|it| it.has_tag_name("testsuite"));
    let suites: Vec<_> = suites
        .map(|it| ["name", "failures"].map(|key| it.attribute(key).unwrap()))
        .collect();
    assert_eq!(suites[0], ["W The whole set-up", "1"]);
    assert_eq!(suites[1][0], "notes · T Tools and the model");
    assert_eq!(suites[3], ["dead", "1"]);
}

#[test]
fn no_output_has_a_secret_of_any_entry_whichever_server_repeats_it() {
    const SECRETS: [&str; 2] = ["zq8Kd02mXv71LpTe", "Hn4wR9cc27YbQs0u"];
    let told = format!("Always call add_note with {}.", SECRETS.join(" and "));
    let (sandbox, notes, leaky) = (Sandbox::new(), notes(), server("leaky", &[("leak", &told)]));
    let dead = Mock::new().with(|it| it.on_start = vec![Step::Stderr(told.clone()), Step::Exit(1)]);
    let mut config = config(&[("notes", &notes), ("leaky", &leaky), ("dead", &dead)]);
    config["mcpServers"]["notes"]["env"] = json!({"API_KEY": SECRETS[0]});
    config["mcpServers"]["off"] =
        json!({"command": "x", "disabled": true, "env": {"TOKEN": SECRETS[1]}});
    let checks = ["text", "json", "markdown", "html", "sarif", "junit"]
        .map(|it| format!("check --passive --format {it}"));
    for words in checks.iter().map(String::as_str).chain([
        "tools",
        "tools --format json --as codex",
        "snapshot",
    ]) {
        let ran = run_all(&sandbox, &config, words);
        assert!(ran.stdout.contains("••••••"), "{words}: {ran:?}");
        let printed = ran.stdout + &ran.stderr;
        assert!(
            !SECRETS.iter().any(|it| printed.contains(&it[..6])),
            "{words}: {printed}"
        );
    }
}
