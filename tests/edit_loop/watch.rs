use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use mcp_inspect::sources::recording;
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::Target;
use mcp_inspect::system::watch::{Build, SaveFilter, Watcher};
use mcp_inspect::tui::Event;
use mcp_inspect::tui::features::watch::WatchPlan;
use serde_json::json;

use crate::fixtures::{against, search, wasteful};
use crate::support::binary::Sandbox;
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;

async fn saved(watcher: &Watcher) -> Vec<String> {
    let paths = tokio::time::timeout(Duration::from_secs(60), watcher.saved()).await;
    let name = |path: PathBuf| path.file_name().unwrap().to_str().unwrap().to_owned();
    paths.unwrap().unwrap().into_iter().map(name).collect()
}

#[tokio::test]
async fn a_save_is_heard_however_it_is_made_and_ignored_files_are_not() {
    let sandbox = Sandbox::new();
    let (root, server) = (
        sandbox.path().to_owned(),
        sandbox.write("src/server.py", "1"),
    );
    sandbox.write(".gitignore", "*.db\ndist/\n");
    let watcher = Watcher::start(std::slice::from_ref(&root), &[root.join("run.jsonl")]).unwrap();

    for ignored in [
        "a.log",
        "a.db",
        "dist/a.js",
        "run.jsonl",
        "src/.server.py.swp",
        ".git/index",
    ] {
        sandbox.write(ignored, "noise");
    }
    fs::rename(sandbox.write("src/draft", "22"), &server).unwrap();
    assert_eq!(saved(&watcher).await, ["server.py"]);

    fs::remove_dir_all(root.join("src")).unwrap();
    sandbox.write("src/deep/tool.py", "1");
    assert_eq!(saved(&watcher).await, ["tool.py", "server.py"]);
    sandbox.write("src/deep/tool.py", "22");
    assert_eq!(saved(&watcher).await, ["tool.py"]);
}

#[tokio::test]
async fn a_single_file_is_still_watched_after_it_was_replaced() {
    let sandbox = Sandbox::new();
    let server = sandbox.write("server.py", "1");
    let watcher = Watcher::start(std::slice::from_ref(&server), &[]).unwrap();
    for contents in ["22", "333"] {
        sandbox.write("neighbour.py", contents);
        fs::rename(sandbox.write("draft", contents), &server).unwrap();
        assert_eq!(saved(&watcher).await, ["server.py"]);
    }
}

#[test]
fn what_each_reload_writes_stops_causing_reloads() {
    let (source, log) = (PathBuf::from("server.py"), PathBuf::from("server.log"));
    let mut filter = SaveFilter::default();
    filter.saved(std::slice::from_ref(&source));
    let mut reload = || filter.sift(vec![log.clone(), source.clone()]);
    for _ in 0..3 {
        assert_eq!(reload().saves.len(), 2);
    }
    let (fourth, fifth) = (reload(), reload());
    assert_eq!((fourth.new_outputs, fifth.new_outputs), (vec![log], vec![]));
    assert_eq!(
        (fourth.saves, fifth.saves),
        (vec![source.clone()], vec![source])
    );
}

fn watching(target: Target, project: &Sandbox, build: Option<String>) -> Inspector {
    let paths = vec![project.path().to_owned()];
    let mut inspector = Inspector::start(Some(Source::Live(target)), |_, _| {});
    inspector.settle();
    inspector.state.follow(WatchPlan {
        watcher: Some(Arc::new(Watcher::start(&paths, &[]).unwrap())),
        build: build.map(Build),
        paths,
    });
    inspector.send(Event::Tick).wait_for("◉");
    inspector
}

#[test]
fn a_save_restarts_the_server_and_shows_what_moved() {
    let project = Sandbox::new();
    let mock = Mock::new().tools([wasteful("get_order"), search("Finds one book.", &[])]);
    let mut inspector = watching(Target::command(mock.command()), &project, None);
    inspector.size = (120, 40);
    inspector.press("down");

    let mut lean = wasteful("get_order");
    lean["inputSchema"]
        .as_object_mut()
        .unwrap()
        .shift_remove("$defs");
    let tools = [
        search("Finds every book.", &["shelf"]),
        lean,
        json!({"name": "listAll"}),
    ];
    let mock = mock.with(|it| it.tools = tools.into());
    mock.command();
    project.write("server.py", "edited");

    inspector
        .wait_for("1 breaking change")
        .shows(" new ")
        .shows("1 rule fixed");
    assert_eq!(inspector.state.selected_tool(), Some(0));
    inspector
        .press("D")
        .shows("✓ T-2")
        .shows("C-2")
        .press("end");
    inspector
        .shows("argument shelf: now required (breaking)")
        .shows("Finds one every book.");
    assert!(mock.requests("tools/call").is_empty());
}

#[cfg(unix)]
#[test]
fn a_failed_build_shows_its_output_and_keeps_the_last_good_list() {
    let (project, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let script = project.write("build.sh", "true");
    let build = format!("sh '{}'", script.display());
    let mut inspector = watching(Target::command(mock.command()), &project, Some(build));
    inspector.wait_for("same definitions");

    project.write("build.sh", "echo 'server.ts:3: missing brace' >&2; exit 2");
    inspector
        .wait_for("missing brace")
        .shows("exited with 2")
        .shows("echo");
    assert!(inspector.state.cannot_send().is_some());

    let mock = mock.tool("added");
    mock.command();
    project.write("build.sh", "true");
    inspector.wait_for("added").hides("missing brace");
}

#[test]
fn only_pinned_calls_run_again_and_show_how_they_differ() {
    let answering =
        |text: &str| crate::support::mock::rule("tools/call", [Step::Text(text.into())]);
    let mock = Mock::new()
        .tool("stock")
        .tool("other")
        .rule(answering("3 copies"));
    let project = Sandbox::new();
    let mut inspector = watching(Target::command(mock.command()), &project, None);
    inspector
        .press("down enter ctrl+s")
        .wait_for("3 copies")
        .press("esc esc 1");
    inspector
        .press("up enter ctrl+s")
        .wait_for("3 copies")
        .press("esc esc 4 p")
        .shows("stock is pinned");

    let mock = mock.with(|it| it.rules = vec![answering("5 copies")]);
    mock.command();
    project.write("server.py", "edited");
    inspector
        .wait_for("1 result differs")
        .press("D")
        .shows("- 3 copies")
        .shows("+ 5 copies");
    let called: Vec<_> = mock
        .requests("tools/call")
        .iter()
        .map(|it| it["params"]["name"].clone())
        .collect();
    assert_eq!(called, ["other", "stock", "stock"]);
}

#[test]
fn a_restarted_http_server_is_picked_up_by_itself() {
    let (project, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let served = mock.http();
    let address: url::Url = served.url.parse().unwrap();
    let mut inspector = watching(Target::url(address.clone()), &project, None);
    drop(served);
    inspector.press("r").wait_for("refused");

    let _served = mock
        .tool("added")
        .with(|it| it.port = address.port().unwrap())
        .http();
    inspector.wait_for("added");
}

#[test]
fn a_baseline_marks_the_list_from_the_start() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo").tool("gone"));
    sandbox
        .run(against(&mock, "snapshot -o base.json"))
        .exited(0);
    let baseline = recording::open_catalog(&sandbox.path().join("base.json")).unwrap();
    let mock = Mock::new().tool("echo").tool("added");
    let source = Source::Live(Target::command(mock.command()));
    let mut inspector = Inspector::start(Some(source), |start, _| {
        start.evidence.baseline = Some(Arc::new(baseline));
    });
    inspector.size = (120, 40);
    inspector
        .wait_for("since the baseline · 1 breaking change")
        .shows(" new ");
    inspector
        .press("D")
        .shows("removed (breaking)")
        .press("b")
        .shows("Nothing has moved yet");
}

#[cfg(unix)]
#[test]
fn a_server_that_writes_as_it_starts_is_left_to_start() {
    let (project, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let paths = vec![project.path().to_owned()];
    let watcher = Some(Arc::new(Watcher::start(&paths, &[]).unwrap()));
    let starts = project.path().join("starts").display().to_string();
    let wrapper = ["sh", "-c", "echo >> \"$0\"; exec \"$@\"", &starts].map(str::to_owned);
    let target = Target::command(wrapper.into_iter().chain(mock.command()));
    let mut inspector = Inspector::start(Some(Source::Live(target)), |_, _| {});
    inspector.state.follow(WatchPlan {
        paths,
        watcher,
        build: None,
    });
    inspector
        .send(Event::Tick)
        .wait_for("every reload writes: starts");
    assert!(
        inspector
            .shows("same definitions")
            .state
            .screens
            .watch
            .is_idle()
    );
    assert_eq!(project.read("starts").lines().count(), 4);
}

#[test]
fn a_draft_outlives_a_reload_that_changes_its_tool() {
    let (project, mock) = (
        Sandbox::new(),
        Mock::new().tools([search("Finds one.", &[])]),
    );
    let mut inspector = watching(Target::command(mock.command()), &project, None);
    inspector.press("enter").type_text("Germinal");

    let tools = [wasteful("get_order"), search("Finds all.", &["query"])];
    let mock = mock.with(|it| it.tools = tools.into());
    mock.command();
    project.write("server.py", "edited");
    inspector.wait_for("1 breaking change").shows("Germinal");
    inspector.press("ctrl+s").wait_for("GOT");
    let sent = &mock.requests("tools/call")[0]["params"];
    assert_eq!(sent["arguments"], json!({"query": "Germinal"}));
}
