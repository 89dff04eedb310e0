//! What is missing from a project comes with what to write there.

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::judge::rules::sdk::{Example, ExamplePlace};
use serde_json::json;

use crate::folder::Folder;
use crate::support::binary::Sandbox;
use crate::support::english;
use crate::support::rules::Case;

fn fixes(folder: &Folder, rule: &str) -> Vec<String> {
    let findings = folder.case().fails(rule).0;
    findings.iter().map(|it| english().say(&it.fix())).collect()
}

#[test]
fn c5_asks_for_the_changelog_under_a_fix_about_the_changelog() {
    let fixes = fixes(&Folder::reference().remove("CHANGELOG.md"), "C-5");
    assert!(
        fixes.len() == 1 && fixes[0].contains("CHANGELOG.md") && fixes[0].contains("p95"),
        "{fixes:?}"
    );
}

#[test]
fn the_text_report_hides_no_file_behind_another() {
    let sandbox = Sandbox::new();
    sandbox.write("pyproject.toml", "[project]\nname = 'shop'");
    sandbox.write("mcp.json", r#"{"name": "shop"}"#);
    let report = sandbox
        .run(["check", "--demo", "--passive", "--project", "."])
        .exited(1)
        .stdout;
    let expected = [
        "pyproject.toml lacks the fields version",
        "mcp.json lacks the fields version, transport",
        "LICENSE is missing",
        "Put the text of the project’s licence in LICENSE.",
    ];
    for piece in expected {
        assert!(report.contains(piece), "no {piece:?} in {report}");
    }
}

#[test]
fn the_example_files_make_their_rules_pass() {
    let mut folder = Folder::reference().replace("Cargo.toml", "1.0.0", "1.4.0");
    for example in Example::all() {
        if let ExamplePlace::File(path) = example.place {
            folder = folder.write(path, example.code);
        }
    }
    let project = std::sync::Arc::new(folder.read());
    let case = Case::tool(json!({"_meta": {"tokens_estime_contexte": 40}}));
    let case = case.with(|evidence| evidence.project = Some(project));
    for rule in ["C-1", "C-5", "C-13", "C-18"] {
        case.is(rule, RuleState::Present);
    }
}

#[test]
fn c1_wants_french_and_not_just_its_place() {
    let english_readme = Folder::reference().text("README.md");
    for text in [
        english_readme.as_str(),
        "# TODO",
        "This is the server that lists the books of the shop.",
    ] {
        let folder = Folder::reference().write("README.fr.md", text);
        folder.case().fails("C-1").saying("not written in French");
    }
    for text in ["TODO", "Finds the books of the shop."] {
        let folder = Folder::reference().json("mcp.json", json!({"description_fr": text}));
        folder.case().fails("C-1").saying("no French text");
    }
    let among_code = "# Librairie\n\nCherche des livres.\n\n```sh\n# This is how you run it from the root\nnpx shop\n```";
    let folder = Folder::reference().write("README.fr.md", among_code);
    folder.case().is("C-1", RuleState::Present);
}
