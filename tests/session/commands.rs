//! The real binary: exit codes, logging in from a terminal, and signals.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc::RecvTimeoutError;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use url::Url;

use crate::harness::DEADLINE;
use crate::login::{protected, way_back};
use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::{Fault, Mock};

fn with_server<'a>(words: &[&'a str], server: &'a [String]) -> Vec<&'a str> {
    words
        .iter()
        .copied()
        .chain(["--"])
        .chain(server.iter().map(String::as_str))
        .collect()
}

/// Runs `tools` in a terminal, and pastes the way back when it is asked for.
fn log_in(sandbox: &Sandbox, url: &str) -> String {
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(["tools", url]);
    command.cwd(sandbox.path());
    sandbox
        .variables()
        .into_iter()
        .for_each(|(name, value)| command.env(name, value));
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    // A login waits ten minutes for its answer, which a failing test must not.
    let (_running, ended) = std::sync::mpsc::channel::<()>();
    let mut killer = child.clone_killer();
    std::thread::spawn(move || {
        if ended.recv_timeout(DEADLINE) == Err(RecvTimeoutError::Timeout) {
            killer.kill().ok();
        }
    });
    let mut keys = terminal.master.take_writer().unwrap();
    let mut shown = String::new();
    let lines = BufReader::new(terminal.master.try_clone_reader().unwrap()).lines();
    for line in lines.map_while(Result::ok) {
        if let Some(address) = Url::parse(line.trim())
            .ok()
            .filter(|it| it.path() == "/authorize")
        {
            write!(keys, "nonsense\r{}\r", way_back(&address, "code=abc")).unwrap();
        }
        shown += &line;
    }
    assert!(child.wait().unwrap().success(), "{shown}");
    shown
}

#[test]
fn a_login_needs_a_terminal_once_and_lasts_until_logout() {
    let (mock, sandbox) = (protected(Mock::new()), Sandbox::new());
    let served = mock.http();
    let refused = sandbox.run(["tools", &served.url]).exited(3);
    assert!(
        refused.stderr.contains("requires a login") && refused.stderr.contains("in a terminal")
    );

    let shown = log_in(&sandbox, &served.url);
    assert!(
        shown.contains("not an address") && shown.contains("echo"),
        "{shown}"
    );
    sandbox.run(["tools", &served.url]).exited(0);

    assert_eq!(
        sandbox.run(["logout", &served.url]).exited(0).stdout,
        "Forgot 1 login.\n"
    );
    sandbox.run(["tools", &served.url]).exited(3);
    assert_eq!(
        sandbox
            .run(["logout", "--all", "--format", "json"])
            .exited(0)
            .json()["forgotten"],
        0
    );
    sandbox.run(["logout"]).exited(2);
}

#[test]
fn a_crash_at_start_exits_with_4_and_quotes_stderr_in_french_too() {
    let (mock, sandbox) = (Mock::new().fault(Fault::CrashAtStart), Sandbox::new());
    let ran = sandbox
        .run(with_server(&["tools", "--lang", "fr"], &mock.command()))
        .exited(4);
    assert!(ran.stderr.contains("avec le code 7") && ran.stderr.contains("MOCK_API_KEY"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_servers_whole_group() {
    use nix::sys::signal::{Signal, kill};

    use crate::process::{is_running, processes};
    use crate::support::mock::Step;
    use crate::support::servers::wait_until;

    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let mock = Mock::new()
            .fault(Fault::Grandchild)
            .on("tools/list", [Step::Hang]);
        let (mock, sandbox) = (
            mock.with(|it| it.on_close = vec![Step::Hang]),
            Sandbox::new(),
        );
        let mut child = sandbox
            .command(with_server(&["tools"], &mock.command()))
            .spawn()
            .unwrap();
        mock.wait_for("tools/list");
        kill(nix::unistd::Pid::from_raw(child.id().cast_signed()), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(128 + signal as i32));
        assert_eq!(processes(&mock).len(), 2);
        wait_until("the processes end", || {
            !processes(&mock).into_iter().any(is_running)
        });
    }
}

#[test]
fn a_broken_reply_is_a_failed_call_and_a_death_is_a_lost_server() {
    for (fault, code) in [(Fault::BrokenReply, 1), (Fault::ExitOnCall, 4)] {
        let (mock, sandbox) = (Mock::new().tool("echo").fault(fault), Sandbox::new());
        sandbox
            .run(with_server(&["call", "echo"], &mock.command()))
            .exited(code);
    }
}
