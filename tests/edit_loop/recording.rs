use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use mcp_inspect::inspection::{ReadSoFar, ReadingPlan, read_file};
use mcp_inspect::protocol::wire::{Activity, Direction, Frame, Kind, Note, WireLog};
use mcp_inspect::sources::recording::{self, Recorder};
use mcp_inspect::system::config::Source;
use mcp_inspect::system::history::{Call, CallStatus};
use serde_json::json;

use crate::fixtures::{against, sample, search};
use crate::support::binary::Sandbox;
use crate::support::mock::{Era, Fault, Mock, Rule, Step, rule};
use crate::support::screen::Inspector;

fn read(path: &Path, log: &WireLog) -> ReadSoFar {
    let plan = ReadingPlan {
        keeps_calls: true,
        ..ReadingPlan::default()
    };
    read_file(path, log.clone(), plan, || true).unwrap()
}

fn shop() -> Mock {
    let tools = [search("Finds one book.", &[])];
    Mock::new().tools(tools).tool("echo").with(|it| {
        it.page_size = Some(1);
        it.prompts = vec![json!({"name": "recommend"})];
    })
}

#[test]
fn a_recording_serves_what_the_server_did_on_every_transport() {
    for era in [Era::Legacy, Era::Modern] {
        let (sandbox, mock) = (Sandbox::new(), shop().era(era));
        let (http, sse) = (mock.http(), mock.sse());
        let mut targets = vec![
            [vec!["--".to_owned()], mock.command()].concat(),
            vec![http.url.clone()],
        ];
        targets.extend(matches!(era, Era::Legacy).then(|| vec![sse.url.clone()]));
        for target in targets {
            let words = ["snapshot", "--record", "run.jsonl"].map(str::to_owned);
            let live = sandbox.run(words.into_iter().chain(target)).exited(0);
            let replayed = sandbox.run(["snapshot", "--from", "run.jsonl"]).exited(0);
            assert_eq!(replayed.stdout, live.stdout);
        }
    }
}

#[tokio::test]
async fn every_frame_comes_back_as_it_was() {
    let (sandbox, log) = (Sandbox::new(), WireLog::new());
    let path = sandbox.path().join("run.jsonl");
    let recorder = Recorder::start(&path, &log, recording::Replacing::AtOnce).unwrap();
    let connection = log.next_connection();
    let frames = [
        Frame::of(&json!({"jsonrpc": "2.0", "id": 1, "method": "ping"})),
        Frame::new(
            Direction::Received,
            Kind::Stderr,
            b"caf\xe9 \x1b[0m".to_vec(),
        ),
        Frame::message(
            Direction::Received,
            br#"{ "id": 1.0,"result":{} }"#.to_vec(),
        ),
        Frame::message(Direction::Received, b"Listening".to_vec()),
        Frame::note(Note::Closed),
    ];
    for frame in frames {
        log.push(Frame {
            connection,
            ..frame
        });
    }
    recorder.finish().unwrap();
    let opened = WireLog::new();
    read(&path, &opened);
    assert_eq!(opened.since(0), log.since(0));
}

#[tokio::test]
async fn a_remark_is_written_without_waiting_for_another_frame() {
    let (sandbox, log) = (Sandbox::new(), WireLog::new());
    let path = sandbox.path().join("run.jsonl");
    let _recorder = Recorder::start(&path, &log, recording::Replacing::AtOnce).unwrap();
    let has_lines = async |count| {
        while fs::read_to_string(&path).map_or(0, |it| it.lines().count()) != count {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    let written = async {
        log.push(Frame::note(Note::Closed));
        has_lines(2).await;
        log.add_activity(Activity::Start);
        has_lines(3).await;
    };
    let patience = Duration::from_secs(60);
    tokio::time::timeout(patience, written).await.unwrap();
}

#[test]
fn credentials_never_reach_the_file() {
    let (token, password) = ("sesame-0123456789", "correct-horse-battery");
    let mock = shop().with(|it| it.token = Some(token.to_owned()));
    let (sandbox, served) = (Sandbox::new(), mock.http());
    let (header, argument) = (
        format!("Authorization: Bearer {token}"),
        format!("password={password}"),
    );
    let call = [
        "call",
        "echo",
        "--arg",
        &argument,
        "-H",
        &header,
        "--record",
        "run.jsonl",
        &served.url,
    ];
    assert!(sandbox.run(call).exited(0).stdout.contains(password));
    let recorded = sandbox.read("run.jsonl");
    assert!(recorded.contains("authorization") && recorded.contains("tools/call"));
    assert!(
        !recorded.contains(token) && !recorded.contains(password),
        "{recorded}"
    );
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = fs::metadata(sandbox.path().join("run.jsonl")).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_recording_cut_anywhere_opens_up_to_its_last_whole_frame() {
    let (sandbox, whole) = (Sandbox::new(), fs::read(sample("recording.jsonl")).unwrap());
    let header = whole.iter().position(|byte| *byte == b'\n').unwrap();
    let is_interesting =
        |end: &usize| end.is_multiple_of(7) || !whole[*end].is_ascii_alphanumeric();
    for end in (header..whole.len()).filter(is_interesting) {
        let log = WireLog::new();
        let opened = read(&sandbox.write("cut.jsonl", &whole[..end]), &log);
        let lines = whole[..=end].iter().filter(|byte| **byte == b'\n').count();
        assert_eq!(log.last(), lines as u64 - 1, "cut at {end}");
        assert_eq!(
            !opened.warnings.is_empty(),
            whole[end] != b'\n' && whole[end - 1] != b'\n',
            "cut at {end}"
        );
    }
}

#[test]
fn damage_before_the_end_is_an_error_that_names_its_line() {
    let sandbox = Sandbox::new();
    let text = fs::read_to_string(sample("recording.jsonl")).unwrap();
    sandbox.write(
        "bad.jsonl",
        text.replacen("{\"number\":3", "{\"number\"3", 1),
    );
    let ran = sandbox.run(["tools", "--from", "bad.jsonl"]).exited(2);
    assert!(ran.stderr.contains("damaged at line 4"), "{ran:?}");
}

#[test]
fn a_mistyped_command_costs_no_recording() {
    let (sandbox, text) = (
        Sandbox::new(),
        fs::read_to_string(sample("recording.jsonl")).unwrap(),
    );
    sandbox.write("run.jsonl", &text);
    sandbox.run(["tools", "--record", "run.jsonl"]).exited(2);
    assert_eq!(sandbox.read("run.jsonl"), text);
}

fn recorded_call(mock: &Mock) -> Arc<Call> {
    let sandbox = Sandbox::new();
    sandbox.run(against(mock, "call echo --record run.jsonl"));
    let opened = read(&sandbox.path().join("run.jsonl"), &WireLog::new());
    let [call] = opened.ended_calls.try_into().unwrap();
    call
}

#[test]
fn a_call_that_got_no_reply_is_in_the_history_as_failed() {
    let mock = shop().on_call("echo", [Step::Exit(3)]);
    assert_eq!(recorded_call(&mock).status, CallStatus::Failed);
}

#[test]
fn a_call_that_became_a_task_is_in_the_history_as_the_task_ended() {
    let done = json!({"content": [{"type": "text", "text": "done"}]});
    let endings = [
        (
            json!({"status": "completed", "result": done}),
            CallStatus::Ok,
        ),
        (
            json!({"status": "failed", "error": {"code": 1, "message": "no"}}),
            CallStatus::ProtocolError,
        ),
        (json!({"status": "cancelled"}), CallStatus::Failed),
    ];
    for (ending, status) in endings {
        let begun = json!({"resultType": "task", "taskId": "t1", "pollIntervalMs": 1});
        let mock = shop()
            .on_call("echo", [Step::Reply(begun)])
            .on("tasks/get", [Step::Reply(ending)]);
        let call = recorded_call(&mock);
        assert_eq!(call.status, status);
        assert_eq!(
            format!("{:?}", call.reply).contains("done"),
            status == CallStatus::Ok
        );
    }
}

#[test]
fn a_result_that_only_mentions_a_task_is_in_the_history_as_it_came() {
    let result = json!({"content": [], "task": {"taskId": "t1"}});
    let mock = shop().on_call("echo", [Step::Reply(result)]);
    assert_eq!(recorded_call(&mock).status, CallStatus::Ok);
}

fn opened(path: &Path) -> Inspector {
    Inspector::start(Some(Source::File(path.to_owned())), |_, _| {})
}

#[test]
fn the_screen_opens_a_recording_with_calls_disabled() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("r", fs::read(sample("recording.jsonl")).unwrap());
    let mut inspector = opened(&path);
    inspector
        .settle()
        .shows("greet")
        .shows("calls are disabled");
    assert!(inspector.state.cannot_send().is_some());
    inspector.press("3").wait_for("in 1 call");
    inspector.press("4").wait_for("Zoé");
    inspector.press("5").wait_for("tools/call");
}

#[test]
fn a_recording_of_a_failed_start_opens_on_its_frames() {
    let (sandbox, mock) = (Sandbox::new(), shop().fault(Fault::CrashAtStart));
    sandbox
        .run(against(&mock, "tools --record run.jsonl"))
        .exited(4);
    sandbox.run(["tools", "--from", "run.jsonl"]).exited(2);
    opened(&sandbox.path().join("run.jsonl"))
        .wait_for("No handshake")
        .wait_for("Traceback");
}

#[test]
fn a_recording_keeps_the_descriptions_of_a_second_listing() {
    let french = json!({"tools": [search("Trouve un livre d’après les mots de son titre.", &[])]});
    let asked_in_french = Rule {
        params: Some(json!({"_meta": {"io.modelcontextprotocol/acceptLanguage": "fr"}})),
        ..rule("tools/list", [Step::Reply(french)])
    };
    let english = search("Finds a book by the words of its title.", &[]);
    let (sandbox, mock) = (
        Sandbox::new(),
        Mock::new().tools([english]).rule(asked_in_french),
    );
    sandbox.run(against(&mock, "check --select C-19 --record run.jsonl"));
    let mut inspector = opened(&sandbox.path().join("run.jsonl"));
    inspector
        .settle()
        .shows("Finds a book")
        .press("L")
        .shows("Trouve un livre");
}
