//! The screen finds the project, judges everything on one key, and folds what is left.

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::sources::project;
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::{Command, Target};
use serde_json::{Value, json};

use crate::support::binary::Sandbox;
use crate::support::mock::Mock;
use crate::support::screen::Inspector;

fn hinted(name: &str, annotations: Value) -> Value {
    let schema = json!({"type": "object", "properties": {}});
    json!({"name": name, "inputSchema": schema, "annotations": annotations})
}

fn shop() -> Mock {
    Mock::new().tools([
        hinted("look", json!({"readOnlyHint": true})),
        hinted("add", json!({"destructiveHint": false})),
        hinted("unhinted", json!({})),
        hinted("wipe", json!({"destructiveHint": true})),
    ])
}

fn called(mock: &Mock, name: &str) -> bool {
    let calls = mock.requests("tools/call");
    calls.iter().any(|call| call["params"]["name"] == name)
}

fn unjudged(inspector: &Inspector) -> usize {
    let verdicts = inspector.state.inspection.verdicts().unwrap();
    verdicts.summary().could_not_judge
}

#[test]
fn the_project_is_the_package_that_holds_the_servers_code() {
    let sandbox = Sandbox::new();
    let files = [
        "app/package.json",
        "app/dist/index.js",
        "app/node_modules/other/package.json",
        "app/node_modules/other/index.js",
        "app/py/pyproject.toml",
        "app/py/src/my_shop/__init__.py",
        "app/py/server.py",
        "app/runtime/package.json",
        "app/runtime/node",
        "app/rs/Cargo.toml",
        "app/rs/target/debug/shop",
        "elsewhere/package.json",
        "elsewhere/index.js",
    ];
    for file in files {
        sandbox.write(file, "");
    }
    let base = sandbox.path().canonicalize().unwrap();
    let cases = [
        ("app", "node dist/index.js", Some("app")),
        ("app/dist", "node --inspect index.js", Some("app")),
        ("app", "npx tsx dist/index.js", Some("app")),
        ("app", "npm run start", Some("app")),
        ("app", "python py/server.py", Some("app/py")),
        ("app/py", "python3 -m my_shop.server", Some("app/py")),
        ("app/py", "uv run my-shop", Some("app/py")),
        ("app/py", "fastmcp run server.py:mcp", Some("app/py")),
        (
            "app",
            "node node_modules/other/index.js dist/index.js",
            None,
        ),
        ("app", "npx -y server-filesystem dist/index.js", None),
        ("app/py", "uvx my-shop", None),
        ("app", "node ../elsewhere/index.js", None),
        ("app", "cargo run", None),
        ("app", "rs/target/debug/shop", Some("app/rs")),
        ("app", "runtime/node node_modules/other/index.js", None),
    ];
    for (folder, line, expected) in cases {
        let mut words = line.split(' ').map(Into::into);
        let command = Command {
            program: words.next().unwrap(),
            arguments: words.collect(),
            ..Command::default()
        };
        let found = project::of_server(&command, &base.join(folder));
        assert_eq!(found, expected.map(|it| base.join(it)), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn the_screen_reads_that_project_and_says_so() {
    let (mock, folder) = (shop(), Sandbox::new());
    folder.write("package.json", r#"{"name": "shop", "version": "1.0.0"}"#);
    let script = folder.write("start.sh", r#"exec "$@""#);
    let words = ["sh".into(), script.into_os_string()].into_iter();
    let target = Target::command(words.chain(mock.command().into_iter().map(Into::into)));
    let mut inspector = Inspector::start(Some(Source::Live(target)), |start, _| {
        start.working_folder = Some(folder.path().to_owned());
    });
    inspector.size = (200, 40);
    inspector.wait_for("that project is judged too");
    let without = unjudged(&Inspector::on(Target::command(mock.command())));
    inspector.settle().wait_until(|it| unjudged(it) < without);
}

#[test]
fn judging_everything_shows_its_plan_and_calls_only_what_is_ticked() {
    let mock = shop();
    let mut inspector = Inspector::on(Target::command(mock.command()));
    let before = unjudged(&inspector);
    inspector.press("J").wait_for("calls 2 tools");
    inspector
        .shows("[x] look")
        .shows("[ ] unhinted")
        .shows("[ ] wipe");
    inspector.press("down down space").shows("calls 1 tool.");
    assert_eq!(mock.requests("tools/call").len(), 0);

    inspector.press("enter").wait_until(|it| {
        let evidence = &it.state.inspection.analysis.as_ref().unwrap().evidence;
        evidence.asks.is_some() && evidence.probes.is_some() && !it.state.inspection.is_busy()
    });
    let names = ["look", "add", "unhinted", "wipe"];
    assert_eq!(
        names.map(|it| called(&mock, it)),
        [true, false, false, false]
    );
    assert!(unjudged(&inspector) < before);
    inspector.hides("Judge everything");
}

#[test]
fn unjudged_rules_are_folded_by_what_would_supply_them() {
    let mock = shop();
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector.size = (100, 160);
    let verdicts = inspector.state.inspection.verdicts().unwrap();
    assert_eq!(
        verdicts.rule("P-10").unwrap().state,
        RuleState::CouldNotJudge
    );
    inspector
        .press("2")
        .shows("key J")
        .shows("--project")
        .hides("? P-10");
    inspector
        .click("need extra requests")
        .press("enter")
        .shows("? P-10");
    inspector.press("enter").hides("? P-10");
    inspector.press("/").type_text("P-10").shows("? P-10");
}
