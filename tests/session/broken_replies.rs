//! Replies that are wrapped wrongly, and slow ones that are not.

use std::time::Duration;

use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::protocol::wire::{Flaw, Kind, Misframing};
use mcp_inspect::sources::session::Request;
use mcp_inspect::system::target::Target;
use serde_json::{Value, json};

use crate::harness::*;
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Encoding, Era, Mock, Step};
use crate::support::screen::Inspector;

const NOTICE: &str = r#"{"jsonrpc":"2.0","method":"notifications/message","params":{"data":1}}"#;
const REPLY_START: &str = r#"{"jsonrpc":"2.0","id":$id,"result":{"content":[{"type":"text","#;
const REPLY_END: &str = r#""text":"GOT {}"}]}}"#;
/// Longer than the grace that a fault is given.
const PAUSE: Step = Step::Wait(1300);

fn framing(template: &str) -> Step {
    Step::Framing(template.to_owned())
}

fn header(name: &str, value: &str) -> Step {
    Step::Header(name.to_owned(), value.to_owned())
}

fn events(template: &str) -> Vec<Step> {
    vec![
        header("Content-Type", "text/event-stream"),
        framing(template),
    ]
}

/// The HTTP response stays open after the answer.
fn kept_open(steps: Vec<Step>) -> Vec<Step> {
    [steps, vec![Step::Usual, Step::Hang]].concat()
}

fn misframings(rig: &Rig) -> Vec<Misframing> {
    let frames = rig.frames();
    frames.iter().flat_map(|it| it.misframings()).collect()
}

/// Each case runs once from the handshake on, and once at a call only.
async fn assert_read_and_flagged(transport: Transport, cases: Vec<(Vec<Step>, Misframing)>) {
    let runs = cases.iter().flat_map(|(steps, wanted)| {
        ["*", "tools/call"].map(|method| async move {
            let mock = Mock::new().tool("echo").on(method, steps.clone());
            let rig = Rig::new(&mock, transport);
            let session = rig.ready().await;
            for _ in 0..2 {
                assert_eq!(text(&call(&session, "echo").await), "GOT {}", "{wanted:?}");
            }
            let found = misframings(&rig);
            assert!(!found.is_empty(), "{wanted:?} at {method}");
            assert!(found.iter().all(|it| it == wanted), "{wanted:?}: {found:?}");
            said(&wanted.message());
            said(&wanted.fix());
        })
    });
    futures::future::join_all(runs).await;
}

async fn assert_refused(transport: Transport, cases: Vec<(Vec<Step>, Misframing)>) {
    let runs = cases.iter().map(|(steps, wanted)| async move {
        let at_call = Mock::new().tool("echo").on("tools/call", steps.clone());
        let rig = Rig::new(&at_call, transport);
        let failed = failure(call(&rig.ready().await, "echo").await);
        let at_handshake = Mock::new().on("*", steps.clone());
        let refused = Rig::new(&at_handshake, transport).refused().await;
        assert_eq!(refused.advice(), Some(wanted.fix()), "{refused:?}");
        for failure in [failed, refused.failure] {
            let Failure::BrokenReply { flaw, excerpt } = &failure else {
                panic!("{wanted:?}: {failure:?}");
            };
            assert_eq!(*flaw, Flaw::Framing(*wanted));
            assert!(
                excerpt.contains("jsonrpc") || excerpt.starts_with("1f 8b"),
                "{excerpt}"
            );
            said(&failure.message());
        }
    });
    futures::future::join_all(runs).await;
}

#[tokio::test]
async fn a_reply_that_is_misframed_on_stdio_is_read_and_flagged() {
    let together = format!("{NOTICE}$reply\n");
    let cases = [
        ("Working...$reply\n", Misframing::TextBefore),
        ("[INFO] {half} $reply\n", Misframing::TextBefore),
        ("$reply done\n", Misframing::TextAfter),
        (&together, Misframing::RunTogether),
        ("$indented\n", Misframing::SeveralLines),
        ("$reply", Misframing::NoLineEnd),
        ("$reply\r", Misframing::CarriageReturn),
        ("$reply\0", Misframing::Nul),
        (
            "Content-Length: $length\r\n\r\n$reply",
            Misframing::LengthHeader,
        ),
        (
            "Content-Length: $length\r\n\r\n$indented",
            Misframing::LengthHeader,
        ),
    ];
    let mut cases = Vec::from(cases.map(|(template, wanted)| (vec![framing(template)], wanted)));
    cases.push((vec![Step::AnswerOnStderr], Misframing::OnStderr));
    assert_read_and_flagged(Transport::Stdio, cases).await;
}

#[tokio::test]
async fn a_reply_that_is_misframed_over_http_is_read_and_flagged() {
    let named = "event: response\ndata: $reply\n\n";
    let too_long = || vec![header("Content-Length", "99999"), framing("$reply")];
    let cases = vec![
        (vec![framing("Working...$reply")], Misframing::TextBefore),
        (
            vec![framing(&format!("{NOTICE}\n$reply"))],
            Misframing::RunTogether,
        ),
        (vec![framing("data: $reply\n\n")], Misframing::EventsAsJson),
        (
            kept_open(vec![framing("data: $reply\n\n")]),
            Misframing::EventsAsJson,
        ),
        (events("$indented"), Misframing::JsonAsEvents),
        (kept_open(events("$reply")), Misframing::JsonAsEvents),
        (events("data: $reply\n"), Misframing::OpenEvent),
        (kept_open(events("data: $reply")), Misframing::OpenEvent),
        (events("data: $indented\n\n"), Misframing::LinesWithoutData),
        (events(named), Misframing::EventName),
        (kept_open(vec![framing("$reply")]), Misframing::WrongLength),
        (too_long(), Misframing::WrongLength),
        (kept_open(too_long()), Misframing::WrongLength),
        (
            vec![header("Content-Encoding", "gzip")],
            Misframing::WrongEncoding,
        ),
    ];
    assert_read_and_flagged(Transport::Http, cases).await;
    let open = vec![(vec![framing("data: $reply\n")], Misframing::OpenEvent)];
    assert_read_and_flagged(Transport::Sse, open).await;
}

#[tokio::test]
async fn a_reply_that_cannot_be_read_fails_with_its_cause() {
    let unreadable = || {
        vec![
            (vec![framing("$repr\n")], Misframing::Printed),
            (
                vec![Step::Encoding(Encoding::Utf16), framing("$reply\n")],
                Misframing::Utf16,
            ),
            (vec![framing("$half\n")], Misframing::Truncated),
        ]
    };
    assert_refused(Transport::Stdio, unreadable()).await;
    let gzip = [Step::Encoding(Encoding::Gzip), framing("$reply")];
    let brotli = [&[header("Content-Encoding", "br")][..], &gzip].concat();
    let over_http = [
        (events("data: $half"), Misframing::Truncated),
        (events("data: $repr\n\n"), Misframing::Printed),
        (
            vec![header("Content-Length", "30"), framing("$reply")],
            Misframing::Truncated,
        ),
        (gzip.to_vec(), Misframing::WrongEncoding),
        (brotli, Misframing::UnknownEncoding),
    ];
    assert_refused(Transport::Http, [unreadable(), over_http.to_vec()].concat()).await;
}

#[tokio::test]
async fn a_reply_with_two_faults_is_read_all_the_same() {
    let on_stderr = [REPLY_START, REPLY_END].map(|line| Step::Stderr(line.into()));
    let cases = [
        (
            Transport::Stdio,
            [&on_stderr[..], &[Step::Hang]].concat(),
            Misframing::OnStderr,
        ),
        (
            Transport::Http,
            kept_open(events(r"data: $reply\n\n")),
            Misframing::TextAfter,
        ),
    ];
    for (transport, steps, wanted) in cases {
        let mock = Mock::new().tool("echo").on("tools/call", steps);
        let rig = Rig::new(&mock, transport);
        assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
        assert!(misframings(&rig).contains(&wanted), "{wanted:?}");
    }
}

#[tokio::test]
async fn a_result_with_no_message_around_it_is_quoted() {
    let bare = r#"{"content":[{"type":"text","text":"done"}]}"#;
    let mock = Mock::new().on("tools/call", [Step::Line(bare.into()), Step::Hang]);
    let rig = Rig::new(&mock, Transport::Stdio);
    let (flaw, excerpt) = (Flaw::NotMessage, bare.to_owned());
    assert_eq!(
        failure(call(&rig.ready().await, "echo").await),
        Failure::BrokenReply { flaw, excerpt }
    );
}

#[tokio::test]
async fn a_compressed_reply_is_read_up_to_the_limit_on_what_it_holds() {
    for (name, encoding) in [("gzip", Encoding::Gzip), ("deflate", Encoding::Deflate)] {
        let compressed = vec![header("Content-Encoding", name), Step::Encoding(encoding)];
        for steps in [vec![framing("$reply")], events("data: $reply\n\n")] {
            let steps = [compressed.clone(), steps].concat();
            let large = [&steps[..], &[Step::LongText("ab".into(), 200_000)]].concat();
            let mock = Mock::new().on_call("large", large).on("*", steps);
            let rig = Rig::new(&mock, Transport::Http);
            assert_eq!(
                text(&call(&rig.ready().await, "large").await).len(),
                400_000
            );
            assert_eq!(misframings(&rig), []);
        }
    }
    // A gzip body may be many members, one after the other.
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut member, &[b' '; 1 << 20]).unwrap();
    let bomb = Step::Bytes(member.finish().unwrap(), 65);
    let mock = Mock::new().on(
        "tools/call",
        [header("Content-Encoding", "gzip"), bomb, Step::Drop],
    );
    let rig = Rig::new(&mock, Transport::Http);
    let failed = failure(call(&rig.ready().await, "echo").await);
    assert!(said(&failed.message()).contains("64 MiB"), "{failed:?}");
}

#[tokio::test]
async fn a_slow_or_talkative_server_is_not_blamed() {
    let whole = format!("{REPLY_START}{REPLY_END}");
    let in_pieces = |before: &str, after: &str| {
        let (start, end) = (
            format!("{before}{REPLY_START}"),
            format!("{REPLY_END}{after}"),
        );
        vec![Step::Raw(start), PAUSE, Step::Raw(end)]
    };
    let as_events = [header("Content-Type", "text/event-stream")];
    let logged = [Step::Stderr(whole.clone())];
    let cases = [
        (Transport::Stdio, in_pieces("", "\n")),
        (Transport::Http, in_pieces("", "")),
        (
            Transport::Http,
            [&as_events[..], &in_pieces("data: ", "\n\n")].concat(),
        ),
        (Transport::Sse, in_pieces("data: ", "\n\n")),
        (Transport::Stdio, logged.to_vec()),
        (
            Transport::Stdio,
            [&logged[..], &in_pieces("", "\n")].concat(),
        ),
        (
            Transport::Stdio,
            vec![framing("sending $reply\n$reply\nsent $reply\n")],
        ),
        (
            Transport::Stdio,
            vec![framing("$repr\n$indented\n$half\n$reply\n")],
        ),
        (Transport::Http, events("{\"log\":1}\ndata: $reply\n\n")),
    ];
    let runs = cases.iter().map(|(transport, steps)| async move {
        let mock = Mock::new().tool("echo").on("tools/call", steps.clone());
        let rig = Rig::new(&mock, *transport);
        assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
        assert_eq!(misframings(&rig), [], "{steps:?}");
        let frames = rig.frames();
        assert!(
            frames
                .iter()
                .all(|it| !it.is_reply() || it.answers.is_some())
        );
    });
    futures::future::join_all(runs).await;
}

#[tokio::test]
async fn a_logged_request_is_not_taken_for_the_servers_own() {
    let log = r#"got {"jsonrpc":"2.0","id":$id,"method":"tools/call"}"#;
    let mock = Mock::new().on("tools/call", [Step::Line(log.into()), PAUSE, Step::Echo]);
    let rig = Rig::new(&mock, Transport::Stdio);
    assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
    assert_eq!(misframings(&rig), []);
    assert!(rig.frames().iter().any(|it| it.kind == Kind::Stray));
}

#[tokio::test]
async fn a_timeout_shows_the_start_of_a_reply_that_never_ended() {
    for transport in [Transport::Stdio, Transport::Http] {
        let mock = Mock::new().on("tools/call", [Step::Raw(REPLY_START.into()), Step::Hang]);
        let rig = Rig::new(&mock, transport);
        let request = Request {
            timeout: Some(Duration::from_secs(4)),
            ..Request::call("echo", json!({}))
        };
        let failed = failure(rig.ready().await.request(request).await);
        assert!(
            said(&failed.message()).ends_with(r#"[{"type":"text","#),
            "{failed:?}"
        );
        assert!(!said(&failed.advice().unwrap()).contains("timeout"));
    }
}

fn run(words: &[&str], mock: &Mock) -> Ran {
    let command = mock.command();
    let server = command.iter().map(String::as_str);
    Sandbox::new().run(words.iter().copied().chain(["--"]).chain(server))
}

fn failed_rules(report: &Value) -> Vec<&str> {
    let rules = report["rules"].as_array().unwrap().iter();
    let failed = rules.filter(|rule| rule["state"] == "non-conforming");
    failed.map(|rule| rule["id"].as_str().unwrap()).collect()
}

#[test]
fn a_command_gives_its_result_then_the_fault_and_does_not_pass() {
    let mock = Mock::new()
        .tool("echo")
        .on("tools/call", [framing("Working...$reply\n")]);
    let ran = run(&["call", "echo"], &mock).exited(1);
    assert_eq!(ran.stdout.trim(), "GOT {}");
    assert!(
        ran.stderr
            .contains("no line end came before the reply\n  │ Working...\n"),
        "{}",
        ran.stderr
    );
}

#[test]
fn check_gives_a_finding_even_when_the_handshake_is_lost() {
    let check = ["check", "--select", "P-1,P-2,C-2", "--format", "json"];
    let indented = Mock::new().on("*", [framing("$indented\n")]);
    let ran = run(&check, &indented).exited(1);
    assert_eq!(failed_rules(&ran.json()), ["P-1"]);
    assert!(ran.stdout.contains("spans several lines"));

    let printed = Mock::new().on("*", [framing("$repr\n")]);
    assert_eq!(
        failed_rules(&run(&check, &printed).exited(4).json()),
        ["P-1"]
    );
    let error = r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32603,"message":"locked"}}"#;
    let without_id = Mock::new().on("*", [Step::Raw(format!("{error}\n"))]);
    assert_eq!(
        failed_rules(&run(&check, &without_id).exited(4).json()),
        ["P-2"]
    );
}

#[test]
fn the_screen_lists_the_tools_under_the_fault() {
    let mock = Mock::new()
        .era(Era::Legacy)
        .tool("echo")
        .on("*", [framing("$reply")]);
    Inspector::on(Target::command(mock.command()))
        .wait_for("echo")
        .wait_for("a whole reply came with no line end")
        .shows("│ {\"jsonrpc\"");
}
