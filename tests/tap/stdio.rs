//! `tap -- COMMAND`.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use mcp_inspect::protocol::wire::{GapCause, Kind, Note, ProcessExit};
use mcp_inspect::system::taps::{TapState, TappedServer};
use nix::sys::signal::Signal;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};

use crate::harness::{Running, answered, frames, notes, only_tap, store, stored_text};
use crate::support::binary::{BINARY, Ran, Sandbox};
use crate::support::mock::{Era, Mock};
use crate::support::servers::wait_until;

const PING: &str = r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;

fn relayed(sandbox: &Sandbox, mut tap: Command, input: &[u8]) -> String {
    let file = File::open(sandbox.write("input", input)).unwrap();
    let output = tap.stdin(file).output().unwrap();
    assert!(output.stdout == input, "the output differs from the input");
    assert!(output.status.success(), "{:?}", output.status);
    String::from_utf8(output.stderr).unwrap()
}

fn gap(cause: GapCause) -> Note {
    Note::Gap { cause }
}

#[test]
fn every_byte_crosses_unchanged() {
    let sandbox = Sandbox::new();
    let every_byte: Vec<_> = (0..=255).cycle().take(70_000).collect();
    let input = [PING.as_bytes(), b"\r\n\n", &every_byte, b"no line end"].concat();
    let errors = relayed(&sandbox, sandbox.command(["tap", "--", "cat"]), &input);
    assert_eq!(errors, "");
    let tap = only_tap(&sandbox);
    assert_eq!((&*tap.header.name, tap.state), ("cat", TapState::Ended));
    assert_eq!(frames(&tap)[1].text(), PING);
}

#[test]
fn a_call_in_either_era_leaves_a_private_recording_that_from_opens() {
    for (era, handshake) in [
        (Era::Legacy, "initialize"),
        (Era::Modern, "server/discover"),
    ] {
        let (sandbox, mock) = (Sandbox::new(), Mock::new().era(era).tool("greet"));
        let mut call = sandbox.command(["call", "greet", "--", BINARY, "tap"]);
        call.args(["--record", "whole.jsonl", "--"]);
        Ran::of(call.args(mock.command())).exited(0);
        let tap = only_tap(&sandbox);
        assert_eq!(answered(&tap), [handshake, "tools/list", "tools/call"]);
        assert_eq!(
            notes(&tap)[1..],
            [Note::Closed, Note::Exited(ProcessExit::Code(0))]
        );
        for file in [&tap.path, &sandbox.path().join("whole.jsonl")] {
            assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o77, 0);
            let listed = sandbox.run(["tools", "--from", file.to_str().unwrap()]);
            assert!(listed.exited(0).stdout.contains("greet"));
        }
    }
}

#[test]
fn the_server_has_our_variables_and_folder_and_we_have_its_stderr_and_code() {
    let sandbox = Sandbox::new();
    let script = r#"echo "$COLOUR"; ls marker; echo oops >&2; exit 42"#;
    sandbox.write("marker", "");
    let mut tap = sandbox.command(["tap", "--", "sh", "-c", script]);
    let ran = Ran::of(tap.env("COLOUR", "blue")).exited(42);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("blue\nmarker\n", "oops\n"));
    let frames = frames(&only_tap(&sandbox));
    assert!((frames.iter()).any(|it| it.kind == Kind::Stderr && it.text() == "oops"));
}

#[tokio::test]
async fn a_signal_reaches_the_server_and_the_tap_ends_as_it_does() {
    // A child inherits an ignored signal, as under nohup, but one that we handle goes back to its default.
    let _handled = signal(SignalKind::hangup()).unwrap();
    let sandbox = Sandbox::new();
    let mut tap = Running::on_script(&sandbox, "trap 'exit 9' TERM; echo up; read -r _");
    assert_eq!(tap.line(), "up");
    assert_eq!(tap.signal(Signal::SIGTERM).code(), Some(9));
    assert!(notes(&only_tap(&sandbox)).contains(&Note::Signalled { signal: 15 }));

    let mut tap = Running::on_script(&sandbox, "echo up; exec cat");
    assert_eq!(tap.line(), "up");
    assert_eq!(tap.signal(Signal::SIGHUP).signal(), Some(1));
}

#[test]
fn a_killed_tap_takes_its_server_with_it_and_is_listed_as_cut_short() {
    let sandbox = Sandbox::new();
    let mut tap = Running::on_script(&sandbox, "echo $$; exec sleep 600");
    let server = tap.line();
    wait_until("the tap is listed", || {
        store(&sandbox).newest("s").is_some()
    });
    assert_eq!(only_tap(&sandbox).state, TapState::Live);
    tap.signal(Signal::SIGKILL);
    wait_until("the server is gone", || {
        let state = Command::new("ps")
            .args(["-o", "stat=", "-p", &server])
            .output();
        matches!(
            state.unwrap().stdout.trim_ascii().first(),
            None | Some(b'Z')
        )
    });
    assert_eq!(only_tap(&sandbox).state, TapState::Killed);
}

#[test]
fn the_tap_exits_with_its_server_though_a_grandchild_holds_the_output() {
    let sandbox = Sandbox::new();
    let mut tap = Running::on_script(&sandbox, "exec 3<&0; cat <&3 & echo last; exit 3");
    let _input = tap.child.stdin.take();
    assert_eq!(tap.close().code(), Some(3));
    assert_eq!(tap.line(), "last");
}

#[test]
fn the_client_sees_the_end_of_an_output_that_a_living_server_closed() {
    let sandbox = Sandbox::new();
    let mut tap = Running::on_script(&sandbox, "exec >&-; read -r _; exit 5");
    assert_eq!(tap.line(), "");
    tap.send("go");
    assert_eq!(tap.close().code(), Some(5));
}

#[test]
fn a_client_that_leaves_a_dying_server_is_not_taken_for_the_cause() {
    let sandbox = Sandbox::new();
    let mut tap = Running::on_script(&sandbox, "read -r _; exec >&-; read -r _; exit 3");
    tap.send(PING);
    assert_eq!(tap.line(), "");
    tap.close();
    let exit = Note::Exited(ProcessExit::Code(3));
    assert_eq!(notes(&only_tap(&sandbox))[1..], [exit]);
}

#[test]
fn a_client_that_stops_reading_has_left() {
    let sandbox = Sandbox::new();
    let mut tap = sandbox.command(["tap", "--", "yes", PING]);
    let tap = tap.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut tap = tap.stderr(Stdio::null()).spawn().unwrap();
    let _input = tap.stdin.take();
    drop(tap.stdout.take());
    tap.wait().unwrap();
    assert!(notes(&only_tap(&sandbox)).contains(&Note::Closed));
}

#[test]
fn nothing_wrong_with_our_own_files_stops_the_traffic() {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", "[[[");
    sandbox.write("home/taps", "a file where the folder belongs");
    sandbox.write("notes.txt", "precious");
    for record in ["notes.txt", "notes.txt/under", "/dev/stdout"] {
        let tap = sandbox.command(["tap", "--record", record, "--", "cat"]);
        let errors = relayed(&sandbox, tap, format!("{PING}\n").as_bytes());
        assert_eq!(errors.matches("The traffic goes on").count(), 2, "{errors}");
    }
    assert_eq!(sandbox.read("notes.txt"), "precious");
}

#[test]
fn a_full_disk_costs_frames_and_the_recording_says_so() {
    let sandbox = Sandbox::new();
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -f 32; exec "$0" tap -- cat"#, BINARY]);
    limited.envs(sandbox.variables());
    let input = format!("{}\n", json!({"text": "word ".repeat(20_000)}));
    let errors = relayed(&sandbox, limited, input.as_bytes());
    assert!(errors.contains("The traffic goes on"), "{errors}");
    assert!(notes(&only_tap(&sandbox)).contains(&gap(GapCause::Disk)));
}

#[test]
fn a_huge_reply_crosses_and_a_gap_stands_for_it() {
    let sandbox = Sandbox::new();
    let script = r#"read -r _; printf '{"id":1,"result":"'; head -c 17000000 /dev/zero | tr '\0' a; echo '"}'"#;
    let mut tap = Running::on_script(&sandbox, script);
    tap.send(PING);
    assert_eq!(tap.line().len(), 17_000_020);
    tap.close();
    let frames = frames(&only_tap(&sandbox));
    let reply = frames.iter().find(|it| it.answers.is_some()).unwrap();
    assert_eq!(reply.kind, Kind::Note(gap(GapCause::TooLarge)));
}

#[test]
fn a_flood_that_outruns_the_record_is_marked_and_leaves_no_half_line() {
    let sandbox = Sandbox::new();
    let line = json!({"jsonrpc": "2.0", "method": "flood", "params": {"text": "a ".repeat(700)}});
    let input = format!("{line}\n").repeat(20_000);
    relayed(
        &sandbox,
        sandbox.command(["tap", "--", "cat"]),
        input.as_bytes(),
    );
    let tap = only_tap(&sandbox);
    let frames = frames(&tap);
    let whole = frames.iter().filter(|it| it.kind == Kind::Notification);
    assert_eq!(
        whole.count() < 40_000,
        notes(&tap).contains(&gap(GapCause::Overflow))
    );
    assert!(frames.iter().all(|it| it.kind != Kind::Stray));
}

#[test]
fn the_members_of_a_batch_are_paired() {
    let sandbox = Sandbox::new();
    let replies = r#"[{"jsonrpc":"2.0","id":2,"result":{}},{"jsonrpc":"2.0","id":1,"result":{}}]"#;
    let mut tap = Running::on_script(&sandbox, &format!("read -r _; echo '{replies}'"));
    tap.send(&format!(
        r#"[{PING},{{"jsonrpc":"2.0","id":2,"method":"tools/list"}}]"#
    ));
    assert_eq!(tap.line(), replies);
    tap.close();
    let tap = only_tap(&sandbox);
    assert_eq!(answered(&tap), ["tools/list", "ping"]);
    assert!(notes(&tap).contains(&Note::Batch { count: 2 }));
}

#[test]
fn secret_variables_and_arguments_are_masked_in_the_record_alone() {
    let sandbox = Sandbox::new();
    let script = r#"echo "using $NOTES_API_KEY and $1"; echo "again $NOTES_API_KEY" >&2"#;
    let mut tap = sandbox.command(["tap", "--", "sh", "-c", script, "--token", "Zq81xw77Lp"]);
    let ran = Ran::of(tap.env("NOTES_API_KEY", "Hk29vb04Tt")).exited(0);
    assert_eq!(ran.stdout, "using Hk29vb04Tt and Zq81xw77Lp\n");
    let stored = stored_text(&sandbox);
    assert!(stored.contains("using •••••• and ••••••"), "{stored}");
    assert!(!stored.contains("Hk29vb04Tt") && !stored.contains("Zq81xw77Lp"));
    let server = only_tap(&sandbox).header.server;
    assert_eq!(server.target().unwrap_err().id, "tap-copy-needs-secret");
    let is_named = |names: &[String]| names.contains(&"NOTES_API_KEY".to_owned());
    assert!(
        matches!(server, TappedServer::Command { secret_variables, .. } if is_named(&secret_variables))
    );
}

#[test]
fn an_argument_that_the_listed_schema_calls_private_is_masked_with_its_echo() {
    let schema =
        json!({"type": "object", "properties": {"word": {"type": "string", "writeOnly": true}}});
    let mock = Mock::new().tools([json!({"name": "open", "inputSchema": schema})]);
    let sandbox = Sandbox::new();
    let mut call = sandbox.command(["call", "open", "--arg", "word=abracadabra", "--"]);
    call.args([BINARY, "tap", "--"]).args(mock.command());
    assert!(Ran::of(&mut call).exited(0).stdout.contains("abracadabra"));
    assert!(answered(&only_tap(&sandbox)).contains(&"tools/call".to_owned()));
    assert!(!stored_text(&sandbox).contains("abracadabra"));
}

#[test]
fn a_wrong_command_line_is_explained_on_stderr() {
    let sandbox = Sandbox::new();
    let missing = sandbox.run(["tap", "--", "no-such-server"]).exited(127);
    assert!(missing.stderr.contains("no-such-server") && missing.stdout.is_empty());
    let wrong: [&[&str]; 3] = [&[], &["localhost:3000"], &["--listen", "0", "--", "cat"]];
    for words in wrong {
        let ran = sandbox.run([&["tap"], words].concat()).exited(2);
        assert!(ran.stderr.contains("--listen 7000"), "{}", ran.stderr);
    }
}
