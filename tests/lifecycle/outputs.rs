//! No output takes the place of a file that holds something else.

use std::fs;

use mcp_inspect::system::target::Target;
use mcp_inspect::tui::dialogs::question::{Contents, SaveRequest};
use serde_json::json;

use crate::support::binary::Sandbox;
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;
use crate::{run, shell};

fn echo() -> Mock {
    let contents = json!({"contents": [{"uri": "a:1", "text": "{\"mcpServers\": {}}"}]});
    let mock = Mock::new().tool("echo");
    mock.on("resources/read", [Step::Reply(contents)])
}

#[test]
fn a_stream_is_added_to() {
    let scripts = [
        "$I tools -o /dev/stdout -- $SERVER >> log",
        "$I snapshot -o /dev/stderr -- $SERVER 2>> log",
        "$I tools -o /dev/fd/7 -- $SERVER 7>> log",
        "ln -s /dev/stdout link; $I tools -o link -- $SERVER >> log",
        "$I tools --record /dev/fd/7 -- $SERVER 7>> log",
        "$I call echo --audit-log /dev/stdout -o /dev/stdout -- $SERVER >> log",
        "$I tools --record /dev/stdout -o /dev/null -- $SERVER | cat >> log",
    ];
    for script in scripts {
        let sandbox = Sandbox::new();
        sandbox.write("log", "before\n");
        run(&sandbox, &echo(), script).exited(0);
        let log = sandbox.read("log");
        assert!(
            log.starts_with("before\n") && log.contains("echo"),
            "{script}: {log}"
        );
    }
    let sandbox = Sandbox::new();
    let script = "{ echo before; $I call echo -o /dev/stdout -- $SERVER; echo after; } > log";
    run(&sandbox, &echo(), script).exited(0);
    assert_eq!(sandbox.read("log"), "before\nGOT {}\nafter\n");
}

#[test]
fn a_file_that_the_run_needs_is_refused_before_the_server_starts() {
    let entry = r#"{"mcpServers": {"it": {"command": "sh", "args": ["kept"]}}}"#;
    let cases = [
        ("kept", "check -o kept -- sh kept", "server’s command"),
        ("kept", "call echo -o hard -- sh ./kept", "server’s command"),
        (
            "kept",
            "call echo -o soft -- sh -c 'exec sh kept; :'",
            "server’s command",
        ),
        (
            "kept",
            "call echo --audit-log kept -- sh --rc=kept",
            "server’s command",
        ),
        (
            "kept",
            "read a:1 --save kept -e STORE=kept -- $SERVER",
            "server’s command",
        ),
        ("kept", "tools -o kept --server it", "server’s command"),
        (
            "app/kept",
            "tools -o app/kept --cwd app -- sh kept",
            "server’s command",
        ),
        (
            "app/srv.py",
            "call echo -o app/srv.py -- python3 -m app.srv",
            "server’s command",
        ),
        (
            "kept",
            "call echo --json @kept -o soft -- $SERVER",
            "this run reads it",
        ),
        (
            "kept",
            "call echo --json - -o kept -- $SERVER < kept",
            "this run reads it",
        ),
        (
            "README.md",
            "check --project . -o README.md -- $SERVER",
            "this run reads it",
        ),
        (
            "kept",
            "tools --env-file kept -o hard -- $SERVER",
            "another argument",
        ),
        (
            "home/recent.json",
            "tools -o home/recent.json -- $SERVER",
            "its state",
        ),
        (
            "home/logins/a.json",
            "tools -o home/logins/a.json -- $SERVER",
            "its state",
        ),
        (
            "kept",
            "tools -o mcp-inspect.toml -- $SERVER",
            "its settings",
        ),
        ("helper.py", "tools -o helper.py -- $SERVER", "source"),
    ];
    for (file, command, cause) in cases {
        let (sandbox, mock) = (Sandbox::new(), echo());
        sandbox.write(".mcp.json", entry);
        sandbox.write(file, "{}");
        let script = format!("ln {file} hard; ln -s {file} soft; $I {command}");
        let ran = run(&sandbox, &mock, &script);
        assert!(ran.stderr.contains(cause), "{command}: {ran:?}");
        ran.exited(2);
        assert_eq!((&*sandbox.read(file), mock.records().len()), ("{}", 0));
    }
}

#[test]
fn a_file_of_another_kind_is_left_as_it_is() {
    let (sandbox, mock) = (Sandbox::new(), echo());
    let script =
        "$I snapshot -o snapshot --record recording -- $SERVER && head -c 60 snapshot > cut
        $I call echo --audit-log audit -- $SERVER";
    run(&sandbox, &mock, script).exited(0);
    sandbox.write("config", "// Ours.\n{\"servers\": {\"a\": {}},}");
    sandbox.write("evals", r#"{"evals": []}"#);
    sandbox.write("store", "SQLite format 3\0");
    let kinds = [
        ("snapshot", "a snapshot"),
        ("cut", "a snapshot"),
        ("recording", "a recording"),
        ("audit", "an audit log"),
        ("config", "a client’s config"),
        ("evals", "eval cases"),
        ("store", "not text"),
    ];
    for (file, kind) in kinds {
        let before = sandbox.read(file);
        let mut commands = vec!["tools -o", "call echo -o"];
        commands.extend((file != "audit").then_some("call echo --audit-log"));
        commands.extend((file != "config").then_some("read a:1 --save"));
        for command in commands {
            let ran = run(&sandbox, &mock, &format!("$I {command} {file} -- $SERVER"));
            assert!(ran.stderr.contains(kind), "{command} {file}: {ran:?}");
            ran.exited(2);
            assert_eq!(sandbox.read(file), before);
        }
    }
}

#[test]
fn a_command_replaces_its_own_earlier_output() {
    let commands = [
        "tools --format json -o out.json",
        "tools --slim --format json -o out.json",
        "snapshot -o out.json",
        "translate -o fr.ftl",
        "call echo -o out.py",
        "read a:1 --save out.json",
        "read a:1 -o out.json",
        "call echo --record out.jsonl --audit-log audit.jsonl",
        "check --passive --project . --format html -o report.html",
        "check --passive --project . --format html --lang fr -o src/report.html",
        "check --passive --project . --format sarif -o out.sarif",
    ];
    for command in commands {
        let (sandbox, mock) = (Sandbox::new(), echo());
        let runs = [(); 2].map(|()| run(&sandbox, &mock, &format!("$I {command} -- $SERVER")));
        assert!(
            runs.iter().all(|it| matches!(it.code, Some(0 | 1))),
            "{command}: {runs:?}"
        );
    }
}

#[test]
fn a_link_is_written_through_and_a_read_only_file_is_kept() {
    let (sandbox, mock) = (Sandbox::new(), echo());
    run(
        &sandbox,
        &mock,
        "ln -s later link; $I call echo -o link -- $SERVER",
    )
    .exited(0);
    assert!(sandbox.path().join("link").is_symlink());
    for script in [
        "$I tools -o /dev/stdin -- $SERVER < later",
        "chmod a-w later; $I tools -o link -- $SERVER",
    ] {
        run(&sandbox, &mock, script).exited(2);
        assert_eq!(sandbox.read("later"), "GOT {}\n");
    }
}

#[test]
fn a_refused_command_keeps_the_earlier_recording() {
    let (sandbox, mock) = (Sandbox::new(), echo());
    run(&sandbox, &mock, "$I tools --record run -- $SERVER").exited(0);
    let earlier = sandbox.read("run");
    for command in ["call nosuch", "check --probe nosuch"] {
        let ran = run(
            &sandbox,
            &mock,
            &format!("$I {command} --record run -- $SERVER"),
        );
        assert!(ran.exited(2).stderr.contains("earlier recording"));
        assert_eq!(sandbox.read("run"), earlier);
    }
    run(&sandbox, &mock, "$I call echo --record run -- $SERVER").exited(0);
    assert!(sandbox.read("run").contains("GOT"));
    let names = fs::read_dir(sandbox.path()).unwrap();
    assert!(names.flatten().all(|it| it.path().extension().is_none()));
}

#[test]
fn a_recording_under_way_is_not_replaced() {
    let (sandbox, mock) = (Sandbox::new(), echo());
    let hold = mock.hold("call");
    let mock = mock.on_call("echo", [hold]);
    let script = "$I call echo --record run -o /dev/null -- $SERVER";
    let mut first = shell(&sandbox, &mock, script).spawn().unwrap();
    crate::support::servers::wait_until("the call is recorded", || {
        fs::read_to_string(sandbox.path().join("run")).is_ok_and(|it| it.contains("tools/call"))
    });
    let second = sandbox.run(["tools", "--demo", "--record", "run"]);
    mock.release("call");
    assert!(first.wait().unwrap().success());
    assert!(second.exited(2).stderr.contains("another inspector"));
    assert!(sandbox.read("run").contains("GOT"));
}

#[test]
fn the_screen_refuses_the_same_files_and_asks_about_the_others() {
    let (sandbox, mock) = (Sandbox::new(), echo());
    run(
        &sandbox,
        &mock,
        "$I snapshot -o snapshot --record run -- $SERVER",
    )
    .exited(0);
    let path = |name| sandbox.path().join(name).display().to_string();
    let script = std::path::PathBuf::from(mock.command().remove(1));
    let files = [script.clone(), path("snapshot").into(), path("run").into()];
    let before = files.clone().map(|it| fs::read(it).unwrap());
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector.size = (240, 24);
    inspector
        .state
        .save_as(script.to_str().unwrap(), b"new".into());
    inspector.press("enter").wait_for("server’s command");
    inspector.state.save_as(&path("snapshot"), b"new".into());
    inspector.press("enter").wait_for("it is a snapshot");
    inspector.execute(mcp_inspect::tui::Effect::Save(SaveRequest {
        path: path("run").into(),
        contents: Contents::Frames,
        may_replace: false,
    }));
    inspector.wait_until(|it| it.state.question.is_some());
    assert_eq!(files.map(|it| fs::read(it).unwrap()), before);
}
