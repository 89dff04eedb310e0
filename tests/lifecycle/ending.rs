//! Every way of ending a server leaves it the time to save.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use mcp_inspect::system::target::Target;
use nix::sys::signal::Signal;

use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::{Fault, Mock, Step};
use crate::support::screen::Inspector;
use crate::support::servers::wait_until;
use crate::support::terminal::Terminal;
use crate::{run, shell, signal};

const SAVE: &str = "sleep 0.7; echo saved >> state";

/// Writes `server.sh`, which notes its start in `state`.
fn server(sandbox: &Sandbox, mock: &Mock, body: &str) -> String {
    let body = body.replace("$SERVER", &mock.command().join(" "));
    let script = format!(
        "cd '{}'; echo started >> state; {body}",
        sandbox.path().display()
    );
    sandbox.write("server.sh", script).display().to_string()
}

fn slow_saver(sandbox: &Sandbox, mock: &Mock) -> String {
    server(sandbox, mock, &format!("$SERVER; {SAVE}"))
}

#[track_caller]
fn assert_all_saved(sandbox: &Sandbox) -> usize {
    let state = sandbox.read("state");
    let saved = state.matches("saved").count();
    assert_eq!(saved, state.matches("started").count(), "{state}");
    saved
}

#[test]
fn a_command_waits_for_its_server() {
    for (command, code) in [("call echo", 0), ("tools", 0), ("call nosuch", 2)] {
        let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
        slow_saver(&sandbox, &mock);
        run(&sandbox, &mock, &format!("$I {command} -- sh server.sh")).exited(code);
        assert_eq!(assert_all_saved(&sandbox), 1);
    }
}

#[test]
fn the_copies_that_check_starts_all_save() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    slow_saver(&sandbox, &mock);
    run(&sandbox, &mock, "$I check -- sh server.sh");
    assert!(assert_all_saved(&sandbox) > 2);
}

#[test]
fn a_server_that_never_answers_saves_too() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    server(&sandbox, &mock, &format!("cat > /dev/null; {SAVE}"));
    run(
        &sandbox,
        &mock,
        "$I tools --connect-timeout 0.2 -- sh server.sh",
    )
    .exited(4);
    assert_eq!(assert_all_saved(&sandbox), 1);
}

#[test]
fn a_child_saves_after_its_parent_has_exited_or_died() {
    let dying = Mock::new().tool("echo").fault(Fault::ExitOnCall);
    for (mock, code) in [(Mock::new().tool("echo"), 0), (dying, 4)] {
        let sandbox = Sandbox::new();
        server(&sandbox, &mock, &format!("$SERVER; ({SAVE}) &"));
        run(&sandbox, &mock, "$I call echo -- sh server.sh").exited(code);
        assert_eq!(assert_all_saved(&sandbox), 1);
    }
}

#[test]
fn a_server_that_saves_on_sigterm_gets_its_time() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    let body = format!("trap '{SAVE}; exit' TERM; $SERVER; sleep 60 & wait");
    server(&sandbox, &mock, &body);
    run(&sandbox, &mock, "$I tools -- sh server.sh").exited(0);
    assert_eq!(assert_all_saved(&sandbox), 1);
}

#[test]
fn a_signal_during_a_call_lets_the_server_save() {
    for sent in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let sandbox = Sandbox::new();
        let mock = Mock::new().tool("echo").on_call("echo", [Step::Hang]);
        slow_saver(&sandbox, &mock);
        let mut inspector = shell(&sandbox, &mock, "exec $I call echo -- sh server.sh");
        let mut inspector = inspector.stderr(Stdio::null()).spawn().unwrap();
        mock.wait_for("tools/call");
        signal(inspector.id(), sent);
        assert_eq!(inspector.wait().unwrap().code(), Some(128 + sent as i32));
        assert_eq!(assert_all_saved(&sandbox), 1);
    }
}

#[test]
fn ctrl_c_stops_the_wait_and_ends_the_server() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    let body = "trap 'echo terminated >> state' TERM; $SERVER; sleep 60 & wait";
    server(&sandbox, &mock, body);
    let mut inspector = shell(
        &sandbox,
        &mock,
        "exec $I tools -o tools.txt -- sh server.sh",
    );
    let mut inspector = inspector.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(inspector.stderr.take().unwrap()).lines();
    let line = lines.next().unwrap().unwrap();
    assert!(
        line.starts_with("Waiting for sh (process ") && line.contains("Ctrl+C"),
        "{line}"
    );
    assert!(sandbox.read("tools.txt").contains("mock"));
    signal(inspector.id(), Signal::SIGINT);
    assert_eq!(inspector.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.read("state"), "started\n");
}

/// A read that never ends holds the command's thread just as a long computation does.
#[test]
fn ctrl_c_ends_a_command_that_never_yields() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    run(&sandbox, &mock, "mkfifo arguments").exited(0);
    let script = "exec $I call echo --json @arguments -- $SERVER";
    let mut inspector = shell(&sandbox, &mock, script).spawn().unwrap();
    let _opened_by_both = std::fs::File::create(sandbox.path().join("arguments")).unwrap();
    signal(inspector.id(), Signal::SIGINT);
    wait_until("it ends", || inspector.try_wait().unwrap().is_some());
    assert_eq!(inspector.wait().unwrap().code(), Some(130));
}

#[test]
fn a_restart_starts_nothing_until_the_old_server_has_saved() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let script = server(&sandbox, &mock, "$SERVER; sleep 1.2; echo saved >> state");
    let mut inspector = Inspector::on(Target::command(["sh", &script]));
    inspector.press("R").wait_for("shutting down");
    inspector
        .press("R")
        .wait_until(|it| it.state.inspection.is_connected());
    assert_eq!(sandbox.read("state"), "started\nsaved\nstarted\n");
}

#[test]
fn quitting_gives_the_terminal_back_before_the_wait() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let body = "trap '' TERM; $SERVER; until [ -e go ]; do sleep 0.1; done; echo saved >> state";
    let script = server(&sandbox, &mock, body);
    let mut terminal = Terminal::start(&sandbox, &[BINARY, "--", "sh", &script], (80, 24));
    terminal
        .wait_for("1 tool")
        .send("q")
        .wait_for("Waiting for sh");
    assert!(!terminal.screen().alternate_screen());
    sandbox.write("go", "");
    assert_eq!(terminal.exit_code(), 0);
    assert_eq!(assert_all_saved(&sandbox), 1);
}
