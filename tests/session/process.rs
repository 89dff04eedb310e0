#![cfg(unix)]

use std::time::Duration;

use mcp_inspect::base::text::MASK;
use mcp_inspect::protocol::answer::{Failure, Step as Stage};
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::protocol::wire::ProcessExit;
use mcp_inspect::sources::session::{Closing, Options, SessionEvent};
use mcp_inspect::system::target::{Command, Target};

use crate::harness::*;
use crate::support::mock::{Fault, Mock, Record, Step};

/// A zombie that nobody has reaped yet is not running.
pub fn is_running(pid: u32) -> bool {
    let mut ps = std::process::Command::new("ps");
    let state = ps
        .args(["-o", "stat=", "-p", &pid.to_string()])
        .output()
        .unwrap()
        .stdout;
    state
        .trim_ascii()
        .first()
        .is_some_and(|letter| *letter != b'Z')
}

pub fn processes(mock: &Mock) -> Vec<u32> {
    let pids = mock
        .records()
        .into_iter()
        .filter_map(|record| match record {
            Record::Started(pid) | Record::Grandchild(pid) => Some(pid),
            _ => None,
        });
    pids.collect()
}

async fn all_end(mock: &Mock) {
    assert_eq!(processes(mock).len(), 2);
    until("the processes end", || {
        !processes(mock).into_iter().any(is_running)
    })
    .await;
}

async fn shell(script: &str, change: impl FnOnce(&mut Command)) -> Vec<String> {
    let mut command = Command::new(["sh", "-c", script]);
    change(&mut command);
    Rig::to(Target::Stdio(command), Options::default())
        .refused()
        .await
        .output
}

#[tokio::test]
async fn closing_dropping_and_dying_all_end_the_whole_group() {
    for way in ["close", "drop", "die"] {
        let mock = Mock::new()
            .fault(Fault::Grandchild)
            .fault(Fault::ExitOnCall);
        let session = Rig::new(&mock, Transport::Stdio).ready().await;
        assert!(processes(&mock).into_iter().all(is_running));
        match way {
            "close" => drop(session.close().await),
            "die" => drop(call(&session, "any").await),
            _ => drop(session),
        }
        all_end(&mock).await;
    }
}

#[tokio::test]
async fn giving_up_on_a_connection_ends_its_process() {
    let mock = Mock::new()
        .fault(Fault::Grandchild)
        .with(|it| it.on_start.push(Step::Hang));
    let rig = Rig::new(&mock, Transport::Stdio);
    tokio::select! {
        _ = rig.connect() => panic!("it cannot connect"),
        () = until("both run", || processes(&mock).len() == 2) => {}
    }
    all_end(&mock).await;
}

#[tokio::test]
async fn closing_says_whether_the_server_left_by_itself() {
    let polite = Mock::new();
    let session = Rig::new(&polite, Transport::Stdio).ready().await;
    assert_eq!(
        session.close_within(Duration::from_secs(60)).await,
        Closing::Left
    );
    assert_eq!(failure(call(&session, "any").await), Failure::Closed);

    let clinging = Mock::new().with(|script| script.on_close = vec![Step::Hang]);
    let session = Rig::new(&clinging, Transport::Stdio).ready().await;
    assert_eq!(session.close().await, Closing::Ended);
}

#[tokio::test]
async fn a_server_deaf_to_sigterm_is_killed() {
    let mock = Mock::new().with(|script| script.on_close = vec![Step::Hang]);
    let words = ["sh", "-c", "trap '' TERM; exec \"$@\"", "sh"].map(String::from);
    let rig = Rig::to(
        Target::command(words.into_iter().chain(mock.command())),
        Options::default(),
    );
    let session = rig.ready().await;
    session.close().await;
    assert!(!is_running(session.pid().unwrap()));
}

#[tokio::test]
async fn a_death_by_signal_is_named() {
    let mock = Mock::new();
    let mut rig = Rig::new(&mock, Transport::Stdio);
    let session = rig.ready().await;
    let pid = nix::unistd::Pid::from_raw(session.pid().unwrap().cast_signed());
    nix::sys::signal::kill(pid, nix::sys::signal::SIGKILL).unwrap();
    let ending = rig
        .event(|it| {
            if let SessionEvent::Died(ending) = it {
                Some(ending)
            } else {
                None
            }
        })
        .await;
    assert_eq!(ending.exit, Some(ProcessExit::Signal(9)));
    assert!(said(&ending.message()).contains("SIGKILL"));
}

#[tokio::test]
async fn a_program_that_cannot_start_says_why_and_what_to_try() {
    let nowhere = Command {
        cwd: Some("/no/such/folder".into()),
        ..Command::new(["sh"])
    };
    let cases = [
        (
            Command::new(["no-such-program"]),
            "no program named",
            "PATH",
        ),
        (
            Command::new(["node server.js"]),
            "no program named",
            "No shell",
        ),
        (
            Command::new([concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")]),
            "cannot be run",
            "executable",
        ),
        (nowhere, "/no/such/folder", "--cwd"),
    ];
    for (command, cause, advice) in cases {
        let error = Rig::to(Target::Stdio(command), Options::default())
            .refused()
            .await;
        assert_eq!(error.step(), Stage::Spawn);
        assert!(said(&error.message()).contains(cause), "{error:?}");
        assert!(said(&error.advice().unwrap()).contains(advice), "{error:?}");
    }
}

#[tokio::test]
async fn the_environment_is_inherited_unless_it_is_to_be_clean() {
    let script = r#"echo "$CARGO_PKG_NAME|$EXTRA|$(pwd)|${PATH:+path}" >&2"#;
    let set = |command: &mut Command| {
        command.env = vec![("EXTRA".into(), "given".into())];
        command.cwd = Some("/".into());
    };
    assert_eq!(shell(script, set).await, ["mcp-inspect|given|/|path"]);
    let clean = |command: &mut Command| {
        set(command);
        command.inheritance = mcp_inspect::system::target::Inheritance::short_list();
    };
    assert_eq!(shell(script, clean).await, ["|given|/|path"]);
}

#[tokio::test]
async fn a_secret_variable_is_masked_in_the_quoted_stderr() {
    let set =
        |command: &mut Command| command.env = vec![("API_KEY".into(), "hunter2-hunter2".into())];
    assert_eq!(
        shell("echo rejected $API_KEY >&2", set).await,
        [format!("rejected {MASK}")]
    );
}
