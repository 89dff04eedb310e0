//! No call is sent before its line is in the audit log.

use mcp_inspect::system::target::Target;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::binary::Sandbox;
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;
use crate::{run, shell, signal};

const CALLERS: [&str; 4] = [
    "call echo",
    r#"request tools/call --json '{"name": "echo", "arguments": {}}'"#,
    "eval --file evals.json",
    "check --passive --probe echo",
];

fn with_evals() -> Sandbox {
    let sandbox = Sandbox::new();
    let case = |id| json!({"id": id, "tool": "echo", "input": {}, "expect": {"contains": "GOT"}});
    let evals = json!({"evals": [case("one"), case("two")]});
    sandbox.write("evals.json", evals.to_string());
    sandbox
}

fn statuses(log: &str) -> Vec<Value> {
    let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].take();
    log.lines().map(status).collect()
}

#[test]
fn each_call_has_one_line_with_its_outcome() {
    for caller in CALLERS {
        let (sandbox, mock) = (with_evals(), Mock::new().tool("echo"));
        run(
            &sandbox,
            &mock,
            &format!("$I {caller} --audit-log audit -- $SERVER"),
        );
        let calls = mock.requests("tools/call").len();
        assert!(calls > 0, "{caller}");
        assert_eq!(statuses(&sandbox.read("audit")), vec!["ok"; calls]);
    }
}

#[test]
fn a_killed_inspector_leaves_the_line_of_its_call() {
    for caller in CALLERS {
        let sandbox = with_evals();
        let mock = Mock::new().tool("echo").on_call("echo", [Step::Hang]);
        let script = format!("exec $I {caller} --audit-log audit -- $SERVER 2> /dev/null");
        let mut inspector = shell(&sandbox, &mock, &script).spawn().unwrap();
        mock.wait_for("tools/call");
        signal(inspector.id(), Signal::SIGKILL);
        inspector.wait().unwrap();
        assert_eq!(statuses(&sandbox.read("audit")), ["sent"], "{caller}");
    }
}

#[test]
fn a_stream_gets_the_outcome_as_a_second_line() {
    let script = "$I call echo --audit-log /dev/stdout -o /dev/null -- $SERVER";
    let ran = run(&Sandbox::new(), &Mock::new().tool("echo"), script).exited(0);
    assert_eq!(statuses(&ran.stdout), ["sent", "ok"]);
}

#[test]
fn a_log_rotated_during_a_call_keeps_what_came_after() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let hold = mock.hold("call");
    let mock = mock.on_call("echo", [hold]);
    let script = "$I call echo --audit-log audit -o /dev/null -- $SERVER";
    let mut inspector = shell(&sandbox, &mock, script).spawn().unwrap();
    mock.wait_for("tools/call");
    sandbox.write("audit", sandbox.read("audit").replace("sent", "else"));
    mock.release("call");
    assert!(inspector.wait().unwrap().success());
    assert_eq!(statuses(&sandbox.read("audit")), ["else", "ok"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_every_caller() {
    let mock = Mock::new().tool("echo");
    for caller in CALLERS {
        let script = format!("$I {caller} --audit-log /dev/full -- $SERVER");
        let ran = run(&with_evals(), &mock, &script).exited(2);
        assert!(ran.stderr.contains("disk is full"), "{ran:?}");
    }
    let mut inspector = Inspector::audited(Target::command(mock.command()), "/dev/full");
    inspector.size = (200, 40);
    inspector.press("enter ctrl+s").wait_for("disk is full");

    let mut inspector = Inspector::audited(Target::command(mock.command()), "/dev/full");
    inspector.size = (200, 40);
    mcp_inspect::tui::features::evidence::open_checklist(&mut inspector.state);
    inspector
        .send(mcp_inspect::tui::Event::Redraw)
        .wait_for("[ ]");
    inspector.press("space enter").wait_for("disk is full");
    assert_eq!(mock.requests("tools/call").len(), 0);
}
