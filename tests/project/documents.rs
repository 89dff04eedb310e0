//! The rules that read the READMEs, the changelog and the evals.

use mcp_inspect::judge::rules::RuleState;
use serde_json::{Value, json};

use crate::folder::{Folder, places};
use crate::support::rules::Case;

#[test]
fn the_version_is_semver_and_in_the_changelog() {
    let serving = |version| Case::tools([]).handshake(json!({"serverInfo": {"version": version}}));
    serving("1.0").fails("C-3").saying("not SemVer");
    serving("1.0.0-rc.1+build.5").passes("C-3");

    let changelog = |text| Folder::reference().write("CHANGELOG.md", text).case();
    for text in [
        "## 1.0.0-rc.1",
        "## 11.0.0",
        "## Unreleased\n\nThe next one will be 1.0.0.",
    ] {
        changelog(text).fails("C-3").saying("no entry for 1.0.0");
    }
    for text in [
        "## [1.0.0] - 2026-01-02",
        "Version v1.0.0\n====",
        "- **1.0.0**: first",
    ] {
        changelog(text).is("C-3", RuleState::Present);
    }
}

/// Three cases for each tool, the last being `special`.
fn with_evals(usual: &Value, special: Value) -> Case {
    let mut cases = vec![usual.clone(); 5];
    cases.push(special);
    for (case, tool) in cases
        .iter_mut()
        .zip(["list_books", "get_book"].iter().cycle())
    {
        case["tool"] = json!(tool);
    }
    Folder::reference()
        .json("evals/evals.json", json!({"cases": cases}))
        .case()
}

#[test]
fn evals_cover_each_tool_three_times() {
    Folder::reference()
        .case()
        .passes("C-5")
        .is("C-5", RuleState::Present);
    let folder = Folder::reference().replace(
        "evals/evals.json",
        r#""in-french", "tool": "get_book""#,
        r#""x""#,
    );
    assert_eq!(
        folder.case().fails("C-5").saying("2 eval cases").count(1).0[0].tool,
        Some(0)
    );
    Folder::reference()
        .remove("evals")
        .case()
        .fails("C-5")
        .count(1);
    Folder::reference()
        .write("evals/evals.json", "{}")
        .case()
        .fails("C-5")
        .saying("evals/evals.json");
}

#[test]
fn a_degraded_case_expects_an_error_breaks_the_schema_or_says_so() {
    let sound = json!({"input": {"id": 1}, "expect": {"contains": "Candide"}});
    with_evals(&sound, sound.clone())
        .fails("C-5")
        .saying("invalid input");
    with_evals(
        &sound,
        json!({"input": {"id": 9}, "expect": {"error": true}}),
    )
    .is("C-5", RuleState::Present);
    with_evals(&sound, json!({"input": {}, "prompt": "Get it"})).is("C-5", RuleState::Present);

    let prose = json!({"prompt": "Which book is first?", "expectations": ["Names Candide"]});
    with_evals(&prose, prose.clone()).is("C-5", RuleState::CouldNotJudge);
    with_evals(
        &prose,
        json!({"expectations": ["Rejette un identifiant invalide"]}),
    )
    .is("C-5", RuleState::Present);
}

#[test]
fn the_changelog_gives_a_latency() {
    let changelog = |text| Folder::reference().write("CHANGELOG.md", text).case();
    changelog("We will measure p95 one day.")
        .fails("C-5")
        .saying("p95");
    changelog("Latence : 1,2 s (P95)").is("C-5", RuleState::Present);
}

#[test]
fn the_readme_installs_this_package_from_a_registry() {
    let readme = |command: &str| {
        let folder = Folder::empty().json("package.json", json!({"name": "@shop/books"}));
        folder
            .write("README.md", format!("```sh\n{command}\n```"))
            .case()
    };
    for command in [
        "npm install && node .",
        "npm i -g typescript",
        "npx tsx src/index.ts",
        "npm i ./books",
    ] {
        readme(command).fails("C-7");
    }
    for command in [
        "npx -y @shop/books@1.0.0",
        "claude mcp add books -- npx @shop/books",
        "docker pull shop/books:1",
    ] {
        readme(command).passes("C-7");
    }
    let from_git = "cargo install --git https://forge.example/shelf example-bookshelf";
    Folder::reference()
        .replace("README.md", "cargo install example-bookshelf", from_git)
        .case()
        .fails("C-7");
}

#[test]
fn readmes_are_short_complete_and_alike() {
    let changed = |file, old, new| Folder::reference().replace(file, old, new).case();
    changed("README.md", "## Tools", "## Features")
        .fails("C-18")
        .saying("section Tools")
        .count(1);
    changed("README.fr.md", "- **Un curseur", "  Un curseur")
        .fails("C-18")
        .saying("has 4 entries");
    let case = changed("README.fr.md", "## Outils", "### Outils");
    assert_eq!(places(case.fails("C-18")), ["README.fr.md:17"]);
    let spans = Folder::reference()
        .replace("README.md", "```sh", "")
        .replace("README.md", "```", "");
    spans.case().fails("C-18").saying("no code block");

    let padded = |lines: usize| {
        let folder = Folder::reference();
        let text = folder.text("README.md");
        folder
            .write(
                "README.md",
                format!("{text}{}", "More.\n".repeat(lines - text.lines().count())),
            )
            .case()
    };
    padded(500).fails("C-18").saying("500 lines");
    padded(499).is("C-18", RuleState::Present);
}

#[test]
fn a_quoted_figure_names_its_run() {
    let quoting = |text| Folder::reference().append("CHANGELOG.md", text).case();
    for text in [
        "42/42 tests pass.",
        "Tests: 42/42",
        "Couverture de 93,5 %",
        "![](badge/coverage-93%25-green)",
    ] {
        assert_eq!(
            places(quoting(text).fails("C-22")),
            ["CHANGELOG.md:8"],
            "{text}"
        );
    }
    quoting("42/42 tests pass.\n\nSee run 123456.").fails("C-22");
    quoting("Coverage: 79.9% (run 123456)")
        .fails("C-22")
        .saying("under 80%")
        .count(1);
    quoting("80% line coverage,\nin run #123456.")
        .passes("C-22")
        .is("C-22", RuleState::CouldNotJudge);
    for text in [
        "Runs 24/7. Tests are in tests/.",
        "100% API coverage",
        "```\n3/3 tests\n```",
        "Add tests. 2/3 done",
    ] {
        quoting(text).is("C-22", RuleState::Absent);
    }
}
