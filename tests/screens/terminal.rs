//! The real binary in a pseudo-terminal.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use vt100::MouseProtocolMode;

use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::{Fault, Mock, Record};
use crate::support::servers::{self, Listening, wait_until};
use crate::support::terminal::Terminal;

const ENTER: &str = "\r";
const ESC: &str = "\x1b";
const CTRL_S: &str = "\x13";
const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const F2: &str = "\x1bOQ";

/// A shell stays on the terminal after us, to report its modes and our exit code.
fn start(sandbox: &Sandbox, target: &[String]) -> Terminal {
    let script = r#"before=$(stty -g); "$@"; code=$?; [ "$(stty -g)" = "$before" ] && echo "restored $code"; read _"#;
    let shell = ["sh", "-c", script, "sh", BINARY].map(str::to_owned);
    Terminal::start(sandbox, &[&shell, target].concat(), (100, 30))
}

fn after_dashes(command: Vec<String>) -> Vec<String> {
    [vec!["--".to_owned()], command].concat()
}

#[track_caller]
fn assert_restored(terminal: &mut Terminal, code: u8) {
    let screen = terminal.wait_for(&format!("restored {code}")).screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
}

fn processes_of(mock: &Mock) -> Vec<Pid> {
    let ids = mock
        .records()
        .into_iter()
        .filter_map(|record| match record {
            Record::Started(id) | Record::Grandchild(id) => Some(Pid::from_raw(id as i32)),
            _ => None,
        });
    ids.collect()
}

/// A field of `ps`, which is empty once the process is gone.
fn status(process: Pid, field: &str) -> String {
    let ps = std::process::Command::new("ps")
        .args(["-o", field, "-p", &process.to_string()])
        .output();
    String::from_utf8(ps.unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

fn is_gone(process: &Pid) -> bool {
    matches!(status(*process, "stat=").chars().next(), None | Some('Z'))
}

fn inspector_above(mock: &Mock) -> Pid {
    Pid::from_raw(status(processes_of(mock)[0], "ppid=").parse().unwrap())
}

#[test]
fn it_starts_calls_resizes_and_leaves_the_terminal_as_it_was() {
    let (sandbox, mock) = (
        Sandbox::new(),
        Mock::new().generated_tools(3).fault(Fault::Grandchild),
    );
    let mut terminal = start(&sandbox, &after_dashes(mock.command()));
    assert!(terminal.wait_for("3 tools").screen().alternate_screen());
    terminal
        .send(ENTER)
        .wait_for("Ctrl+S")
        .send("déjà")
        .send(CTRL_S)
        .wait_for("GOT {\"query\":\"déjà\"}");
    terminal.resize(140, 40).wait_until(|screen| {
        screen
            .rows(0, 140)
            .nth(38)
            .is_some_and(|row| row.chars().count() == 140)
    });
    terminal.send(CTRL_C);
    assert_restored(&mut terminal, 0);
    assert_eq!(processes_of(&mock).len(), 2);
    wait_until("the server and its child are gone", || {
        processes_of(&mock).iter().all(is_gone)
    });
}

#[test]
fn a_signal_restores_the_terminal_and_ends_the_process_group() {
    for (signal, code) in [
        (Signal::SIGTERM, 143),
        (Signal::SIGHUP, 129),
        (Signal::SIGINT, 130),
    ] {
        let (sandbox, mock) = (
            Sandbox::new(),
            Mock::new().tool("echo").fault(Fault::Grandchild),
        );
        let mut terminal = start(&sandbox, &after_dashes(mock.command()));
        terminal.wait_for("1 tool");
        kill(inspector_above(&mock), signal).unwrap();
        assert_restored(&mut terminal, code);
        wait_until("the server and its child are gone", || {
            processes_of(&mock).iter().all(is_gone)
        });
    }
}

#[test]
fn ctrl_z_suspends_and_fg_resumes() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(
        &sandbox,
        &["bash", "--norc", "--noprofile", "-i"],
        (100, 30),
    );
    terminal
        .send(&format!("'{BINARY}' --demo\r"))
        .wait_for("8 tools");
    assert!(
        !terminal
            .send(CTRL_Z)
            .wait_for("Stopped")
            .screen()
            .alternate_screen()
    );
    terminal
        .send("fg\r")
        .wait_for("8 tools")
        .send("s")
        .wait_for("by cost")
        .send("q");
    terminal.wait_until(|screen| !screen.alternate_screen());
}

#[test]
fn without_a_terminal_it_names_the_commands_that_need_none() {
    let ran = Sandbox::new().run(["--demo"]).exited(2);
    assert!(ran.stderr.contains("mcp-inspect tools") && ran.stderr.contains("mcp-inspect check"));
}

fn call_echo_then_read_verdicts_in_french(terminal: &mut Terminal) {
    terminal
        .send(ENTER)
        .wait_for("Ctrl+S")
        .send("bonjour")
        .send(CTRL_S)
        .wait_for("Echo: bonjour");
    terminal.send(F2).wait_for("Outils");
    terminal.send(ESC).wait_for("o200k_base");
    terminal
        .send("v")
        .wait_for("Chaque outil déclare son verbe")
        .send("q");
    assert_restored(terminal, 0);
}

#[test]
#[ignore = "needs the outside servers"]
fn the_everything_server_is_listed_called_and_judged() {
    let sandbox = Sandbox::new();
    let mut terminal = start(&sandbox, &after_dashes(servers::everything()));
    terminal.wait_for("13 tools").wait_for("1,084");
    call_echo_then_read_verdicts_in_french(&mut terminal);
}

#[test]
#[ignore = "needs the outside servers"]
fn the_python_server_is_listed_called_and_judged_over_http() {
    let (sandbox, server) = (Sandbox::new(), Listening::python());
    let mut terminal = start(&sandbox, std::slice::from_ref(&server.url));
    terminal
        .wait_for("http · 2026-07-28")
        .wait_for("o200k_base");
    call_echo_then_read_verdicts_in_french(&mut terminal);
}
