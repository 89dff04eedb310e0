use serde_json::{Value, json};

use crate::fixtures::{against, sample, search, wasteful};
use crate::support::binary::Sandbox;
use crate::support::mock::{Fault, Mock, Step};

fn shop() -> Mock {
    Mock::new().tools([search("Finds one book.", &["query"]), wasteful("get_order")])
}

#[test]
fn tools_lists_every_entry_as_served_with_its_cost() {
    let mock = shop()
        .tools([Value::Null])
        .with(|it| it.instructions = Some("Search first.".into()));
    let listed = Sandbox::new()
        .run(against(&mock, "tools --format json"))
        .exited(0)
        .json();
    let tools = listed["tools"].as_array().unwrap();
    let names: Vec<_> = tools.iter().map(|tool| tool["name"].clone()).collect();
    assert_eq!(names, [json!("search"), json!("get_order"), Value::Null]);
    assert_eq!(
        tools[1]["definition"].to_string(),
        wasteful("get_order").to_string()
    );
    let sum: u64 = tools
        .iter()
        .map(|tool| tool["tokens"].as_u64().unwrap())
        .sum();
    assert_eq!(
        listed["tokens"],
        json!({"tools": sum, "instructions": 3, "total": sum + 3})
    );
}

#[test]
fn the_budget_fails_only_once_it_is_passed() {
    let (sandbox, mock) = (Sandbox::new(), shop());
    let listed = sandbox.run(against(&mock, "tools --format json")).json();
    let total = listed["tokens"]["total"].as_u64().unwrap();
    sandbox
        .run(against(&mock, &format!("tools --budget {total}")))
        .exited(0);
    let over = sandbox
        .run(against(&mock, &format!("tools --budget {}", total - 1)))
        .exited(1);
    assert!(
        over.stdout.contains("search") && over.stderr.contains("by 1."),
        "{over:?}"
    );
}

#[test]
fn a_list_that_loops_is_shown_but_cannot_pass_a_budget() {
    let (sandbox, mock) = (Sandbox::new(), shop().fault(Fault::CursorLoop));
    let listed = sandbox.run(against(&mock, "tools")).exited(0);
    assert!(listed.stdout.contains("get_order") && listed.stderr.contains("cursor"));
    let ran = sandbox.run(against(&mock, "tools --budget 9000")).exited(5);
    assert!(ran.stdout.contains("? at least") && !ran.stdout.contains('✓'));
}

#[test]
fn unused_definitions_come_before_the_table() {
    let text = Sandbox::new()
        .run(against(&shop(), "tools"))
        .exited(0)
        .stdout;
    assert!(
        text.lines()
            .nth(2)
            .unwrap()
            .starts_with("! Unused definitions cost"),
        "{text}"
    );
}

#[test]
fn the_slimmed_export_is_a_snapshot_that_breaks_nothing() {
    let (sandbox, mock) = (Sandbox::new(), shop());
    sandbox
        .run(against(&mock, "snapshot -o full.json"))
        .exited(0);
    sandbox
        .run(against(&mock, "tools --slim --format json -o slim.json"))
        .exited(0);
    let measured = sandbox
        .run(against(&mock, "tools --savings --format json"))
        .json();
    let diff = sandbox
        .run("diff full.json --from slim.json --format json".split(' '))
        .exited(0)
        .json();
    let [before, after] = ["before", "after"].map(|side| diff["tokens"][side].as_u64().unwrap());
    assert_eq!(measured["savings"][0]["tokens"], before - after);
    let shown = sandbox.run(against(&mock, "tools --slim")).stdout;
    assert!(
        shown
            .lines()
            .any(|line| line.starts_with('-') && line.contains("Invoice"))
    );
}

#[test]
fn a_snapshot_is_stable_and_gives_the_same_counts() {
    let odd = r#"{"inputSchema": {"z": 1.50, "maximum": 1e400, "a": 12345678901234567890123},
        "description": "é \u202e \ud83d\ude00", "name": "odd"}"#;
    let mock = shop().tools([serde_json::from_str(odd).unwrap(), json!(7)]);
    let (sandbox, mock) = (Sandbox::new(), mock.with(|it| it.page_size = Some(1)));
    sandbox.run(against(&mock, "snapshot -o a.json")).exited(0);
    assert_eq!(
        sandbox.run(against(&mock, "snapshot")).stdout,
        sandbox.read("a.json")
    );
    assert_eq!(
        sandbox.run(["snapshot", "--from", "a.json"]).stdout,
        sandbox.read("a.json")
    );
    let stored = sandbox
        .run("tools --format json --from a.json".split(' '))
        .exited(0);
    assert_eq!(
        stored.stdout,
        sandbox.run(against(&mock, "tools --format json")).stdout
    );
    let unchanged = sandbox
        .run(against(&mock, "diff a.json --format json"))
        .exited(0)
        .json();
    assert_eq!(unchanged["changes"], json!([]));
}

#[test]
fn no_snapshot_is_taken_of_a_refused_list() {
    let refusal = Step::Error(json!({"code": -32603, "message": "database down"}));
    let sandbox = Sandbox::new();
    let ran = sandbox.run(against(
        &shop().on("tools/list", [refusal]),
        "snapshot -o a.json",
    ));
    assert!(ran.exited(1).stderr.contains("database down"));
    assert!(!sandbox.path().join("a.json").exists());
}

#[test]
fn diff_exits_with_1_on_a_breaking_change_only() {
    let sandbox = Sandbox::new();
    sandbox
        .run(against(&shop(), "snapshot -o old.json"))
        .exited(0);
    let reworded = Mock::new().tools([search("Finds every book.", &[]), wasteful("get_order")]);
    let text = sandbox
        .run(against(&reworded, "diff old.json"))
        .exited(0)
        .stdout;
    assert!(text.contains("Finds [-one-]{+every+} book."), "{text}");

    let stricter = Mock::new().tools([search("Finds one book.", &["query", "shelf"])]);
    let diff = sandbox
        .run(against(&stricter, "diff old.json --format json --lang fr"))
        .exited(1)
        .json();
    let fields = |it: &Value| json!([it["tool"], it["pointer"], it["change"], it["breaking"]]);
    let changes: Vec<_> = diff["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(fields)
        .collect();
    let expected = [
        json!(["search", "/inputSchema/required", "changed", true]),
        json!(["get_order", "", "removed", true]),
    ];
    assert_eq!(changes, expected);
}

#[test]
fn server_text_stays_text_in_a_diff() {
    let sandbox = Sandbox::new();
    sandbox
        .run(against(&shop(), "snapshot -o old.json"))
        .exited(0);
    let hostile = "<img src=x> [a](https://example.com) `b` \u{1b}[2J\n# c";
    let mock = Mock::new().tools([search(hostile, &["query"]), json!({"name": hostile})]);
    assert!(
        !sandbox
            .run(against(&mock, "diff old.json"))
            .stdout
            .contains('\u{1b}')
    );
    let markdown = sandbox
        .run(against(&mock, "diff old.json --format markdown"))
        .stdout;
    for event in pulldown_cmark::Parser::new(&markdown) {
        use pulldown_cmark::{Event, Tag};
        match event {
            Event::InlineHtml(tag) => assert!(tag.ends_with("del>") || tag.ends_with("ins>")),
            Event::Html(_) | Event::Code(_) | Event::Start(Tag::Link { .. }) => {
                panic!("{markdown}")
            }
            _ => {}
        }
    }
}

#[test]
fn a_damaged_or_newer_file_is_explained_and_never_overwritten() {
    let snapshot = std::fs::read_to_string(sample("snapshot.json")).unwrap();
    let cases = [
        (snapshot[..200].to_owned(), "breaks off at line"),
        (
            snapshot.replacen("\"format\": 1", "\"format\": 2", 1),
            "update mcp-inspect",
        ),
        (
            snapshot.replacen("\"tools\": [", "\"tools\": [,", 1),
            "damaged at line",
        ),
        (
            snapshot.replacen("\"era\"", "\"age\"", 1),
            "\"era\" is missing",
        ),
        ("# Notes\n".to_owned(), "neither a snapshot nor a recording"),
    ];
    let (sandbox, mock) = (Sandbox::new(), shop());
    for (contents, cause) in cases {
        sandbox.write("kept", &contents);
        let runs = [
            sandbox.run(["tools", "--from", "kept"]),
            sandbox.run(against(&mock, "diff kept")),
            sandbox.run(against(&mock, "snapshot -o kept")),
            sandbox.run(against(&mock, "tools --record kept")),
        ];
        for ran in runs {
            assert!(ran.stderr.contains(cause), "{ran:?}");
            ran.exited(2);
        }
        assert_eq!(sandbox.read("kept"), contents);
    }
    assert!(mock.received().is_empty());
}

#[test]
fn files_of_format_1_still_open_however_they_were_saved() {
    let sandbox = Sandbox::new();
    for name in ["snapshot.json", "recording.jsonl"] {
        let text = std::fs::read_to_string(sample(name)).unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), windows.into_bytes(), utf16] {
            sandbox.write(name, bytes);
            let listed = sandbox
                .run(["tools", "--format", "json", "--from", name])
                .exited(0)
                .json();
            assert_eq!(listed["tools"][0]["name"], "greet");
            assert_eq!(listed["server"]["name"], "greeter");
        }
    }
}
