use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use mcp_inspect::base::text::MASK;
use mcp_inspect::protocol::answer::{Answer, Failure, RequestOutcome};
use mcp_inspect::protocol::catalog::Tool;
use mcp_inspect::protocol::content::Reply;
use mcp_inspect::protocol::wire::Masker;
use mcp_inspect::system::config::Settings;
use mcp_inspect::system::history::{
    Call, CallStatus, Caller, HistoryRecorder, Latency, RecentCalls, SavedCall, Sent, statistics,
};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::target::{Command, Endpoint, Target};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::english;

struct Store(TempDir);

impl Store {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn open(&self) -> HistoryRecorder {
        self.open_with(
            &Target::command(["node", "server.js"]),
            &Settings::default(),
        )
    }

    fn open_with(&self, target: &Target, settings: &Settings) -> HistoryRecorder {
        HistoryRecorder::new(
            target,
            settings,
            Some(&Home::at(self.0.path())),
            Masker::default(),
        )
    }

    fn file(&self, name: &str) -> PathBuf {
        only_entry(&self.0.path().join("history")).join(name)
    }
}

fn only_entry(folder: &Path) -> PathBuf {
    let entries: Vec<_> = fs::read_dir(folder).unwrap().collect();
    assert_eq!(entries.len(), 1);
    entries[0].as_ref().unwrap().path()
}

fn tool() -> Arc<Tool> {
    let schema = json!({"properties": {"email": {"pii": true}}});
    Arc::new(Tool::new(json!({"name": "greet", "inputSchema": schema})))
}

fn text(text: &str) -> Answer {
    Answer::Result(json!({"content": [{"type": "text", "text": text}]}).into())
}

fn record(recorder: &HistoryRecorder, arguments: Value, answer: Answer) -> Arc<Call> {
    let sent = Sent {
        tool: "greet".into(),
        definition: Some(tool()),
        arguments,
        caller: Caller::Command,
    };
    let outcome = RequestOutcome {
        acts: None,
        answer,
        duration: Duration::from_millis(12),
        sent: None,
        reply: None,
    };
    let call = recorder.describe(sent, &outcome);
    assert_eq!(recorder.keep(&call), []);
    Arc::new(call)
}

fn save(recorder: &HistoryRecorder, name: &str, call: &Arc<Call>) -> Result<(), String> {
    let saved = SavedCall {
        name: name.into(),
        call: Arc::clone(call),
    };
    recorder
        .save(&saved, Some(&tool()))
        .map_err(|it| english().say(&it))
}

#[test]
fn a_call_survives_a_restart_without_its_secrets_or_its_result() {
    let store = Store::new();
    let arguments = r#"{"n":1.10,"email":"ada@example.com","deep":{"password":"hunter22"}}"#;
    let arguments: Value = serde_json::from_str(arguments).unwrap();
    let call = record(&store.open(), arguments.clone(), text("Hello there"));
    assert_eq!(call.replayable(), Ok(&arguments));
    assert_eq!(call.tokens.result, 2);

    let written = fs::read_to_string(store.file("calls.jsonl")).unwrap();
    for private in ["ada@", "hunter22", "Hello"] {
        assert!(!written.contains(private), "{written}");
    }
    let again = &store.open().remembered().calls[0];
    assert_eq!(
        (again.status, again.duration),
        (CallStatus::Ok, call.duration)
    );
    assert_eq!(again.replayable(), Err("/email"));
    assert_eq!(
        again.known_arguments().to_string(),
        r#"{"n":1.10,"deep":{}}"#
    );
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(store.file("calls.jsonl"))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn each_server_has_its_own_history_whatever_its_credentials() {
    let store = Store::new();
    let open = |words: [&str; 3]| store.open_with(&Target::command(words), &Settings::default());
    record(&open(["a", "--token", "first"]), json!({}), text(""));
    assert_eq!(open(["a", "--token", "second"]).remembered().calls.len(), 1);
    assert_eq!(open(["a", "--port", "first"]).remembered().calls.len(), 0);
}

#[test]
fn without_history_nothing_is_written() {
    let store = Store::new();
    let settings = Settings {
        history: false,
        ..Settings::default()
    };
    record(
        &store.open_with(&Target::command(["a"]), &settings),
        json!({}),
        text(""),
    );
    assert_eq!(fs::read_dir(store.0.path()).unwrap().count(), 0);
}

#[test]
fn a_damaged_or_unfinished_line_loses_nothing_else() {
    let store = Store::new();
    record(&store.open(), json!({"n": 1}), text(""));
    let mut bytes = fs::read(store.file("calls.jsonl")).unwrap();
    let newer = String::from_utf8_lossy(&bytes).replace("\"format\":1", "\"format\":2");
    bytes.extend([b"\xff\0\n", newer.as_bytes(), b"{\"format\":1,\"ca"].concat());
    fs::write(store.file("calls.jsonl"), &bytes).unwrap();

    record(&store.open(), json!({"n": 2}), text(""));
    let remembered = store.open().remembered();
    let kept: Vec<_> = remembered
        .calls
        .iter()
        .map(|call| &call.arguments["n"])
        .collect();
    assert_eq!(kept, [1, 2]);
    assert!(
        english()
            .say(&remembered.problems[0])
            .starts_with("3 lines")
    );
    assert!(
        fs::read(store.file("calls.jsonl"))
            .unwrap()
            .starts_with(&bytes)
    );
}

#[test]
fn instances_writing_at_once_lose_no_call_when_the_file_fills() {
    let store = Store::new();
    record(&store.open(), json!({}), text(""));
    let first = fs::read_to_string(store.file("calls.jsonl")).unwrap();
    let nearly_full = format!("{first}{}\n", " ".repeat((2 << 20) - 8_000));
    fs::write(store.file("calls.jsonl"), nearly_full).unwrap();
    fs::write(store.file("calls.earlier.jsonl"), first).unwrap();

    std::thread::scope(|scope| {
        for _ in 0..4 {
            let recorder = store.open();
            scope.spawn(move || {
                (0..25).for_each(|n| drop(record(&recorder, json!({"n": n}), text(""))))
            });
        }
    });
    let remembered = store.open().remembered();
    assert_eq!(
        (remembered.calls.len(), remembered.problems.len()),
        (101, 0)
    );
    assert!(fs::metadata(store.file("calls.jsonl")).unwrap().len() < 100_000);
}

#[test]
fn a_huge_argument_is_left_out_and_said_to_be() {
    let store = Store::new();
    record(
        &store.open(),
        json!({"file": "a b ".repeat(20_000), "n": 1}),
        text(""),
    );
    let call = &store.open().remembered().calls[0];
    assert_eq!(call.replayable(), Err("/file"));
    assert_eq!(call.known_arguments(), json!({"n": 1}));
}

#[test]
fn a_saved_call_keeps_its_masked_result() {
    let store = Store::new();
    let recorder = store.open();
    let call = record(
        &recorder,
        json!({"email": "ada@example.com"}),
        text("Hi ada@example.com"),
    );
    save(&recorder, "../été", &call).unwrap();

    let saved = store.open().remembered().saved.remove(0);
    assert_eq!(saved.name, "../été");
    let expected = Reply::from(text(&format!("Hi {MASK}")));
    assert_eq!(saved.call.reply.as_deref(), Some(&expected));
    assert_eq!(recorder.saved_arguments(), []);

    recorder.forget("../été").unwrap();
    assert_eq!(store.open().remembered().saved, []);
}

#[test]
fn a_saved_call_that_cannot_be_read_is_never_overwritten() {
    let store = Store::new();
    let call = record(&store.open(), json!({}), text(""));
    save(&store.open(), "mine", &call).unwrap();
    let path = only_entry(&store.file("saved"));
    for (contents, expected) in [("{\"format\": 2}", "newer format"), ("{", "damaged")] {
        fs::write(&path, contents).unwrap();
        assert!(
            save(&store.open(), "mine", &call)
                .unwrap_err()
                .contains(expected)
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        assert_eq!(store.open().remembered().problems.len(), 1);
    }
}

#[test]
fn the_samples_of_format_1_open() {
    let store = Store::new();
    record(&store.open(), json!({}), text(""));
    fs::write(
        store.file("calls.jsonl"),
        include_str!("../samples/history-1.jsonl"),
    )
    .unwrap();
    fs::create_dir(store.file("saved")).unwrap();
    fs::write(
        store.file("saved/a.json"),
        include_str!("../samples/saved-call-1.json"),
    )
    .unwrap();

    let remembered = store.open().remembered();
    assert_eq!(remembered.calls[0].status, CallStatus::ToolError);
    assert_eq!(remembered.calls[0].replayable(), Err("/password"));
    assert_eq!(
        remembered.saved[0].call.reply.as_deref(),
        Some(&text("4").into())
    );
    assert_eq!(
        store.open().saved_arguments(),
        [("add".into(), json!({"a": 2, "b": 2.0}))]
    );
}

#[test]
fn the_audit_log_has_a_digest_in_place_of_the_arguments() {
    let store = Store::new();
    let mut settings = Settings {
        audit_log: Some(store.0.path().join("audit.jsonl")),
        ..Settings::default()
    };
    let target = Target::command(["serve", "--api-key=abc"]);
    let sent = Sent {
        tool: "ping".to_owned(),
        definition: None,
        arguments: json!({}),
        caller: Caller::Command,
    };
    let outcome = RequestOutcome {
        acts: None,
        duration: Duration::from_millis(12),
        ..RequestOutcome::unsent(Failure::Cancelled)
    };
    let audit_log = store.open_with(&target, &settings).audit_log();
    audit_log.begin(&sent).unwrap().end(&outcome).unwrap();

    let line = fs::read_to_string(store.0.path().join("audit.jsonl")).unwrap();
    let entry: Value = serde_json::from_str(&line).unwrap();
    let digest_of_empty_object = "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a";
    assert_eq!(entry["arguments_sha256"], digest_of_empty_object);
    assert_eq!(entry["server"], format!("serve --api-key={MASK}"));
    assert_eq!(
        (&entry["status"], &entry["duration_ms"]),
        (&json!("cancelled"), &json!(12.0))
    );
    assert_eq!(entry.get("arguments"), None);

    settings.audit_log = Some(store.0.path().to_owned());
    assert!(store.open_with(&target, &settings).check().is_err());
}

#[test]
fn a_command_line_masks_credentials() {
    let store = Store::new();
    let line = |target: Target| {
        let recorder = store.open_with(&target, &Settings::default());
        recorder.command_line(&record(&recorder, json!({}), text("")))
    };
    let command = Command {
        env: vec![
            ("API_TOKEN".into(), "abc".into()),
            ("MODE".into(), "dev".into()),
        ],
        ..Command::new(["node", "my server.js"])
    };
    let expected =
        "mcp-inspect call greet -e 'API_TOKEN=••••••' -e 'MODE=dev' -- node 'my server.js'";
    assert_eq!(line(Target::Stdio(command)), expected);

    let endpoint = Endpoint {
        headers: vec![("Authorization".into(), "Bearer abc".into())],
        ..Endpoint::new("http://localhost/mcp".parse().unwrap())
    };
    let expected = "mcp-inspect call greet -H 'Authorization: ••••••' http://localhost/mcp";
    assert_eq!(line(endpoint.into()), expected);
}

#[cfg(unix)]
#[test]
fn a_shell_reads_a_command_line_back_word_for_word() {
    let store = Store::new();
    let recorder = store.open_with(&Target::command(["a", "{b,c}", "~"]), &Settings::default());
    let arguments = json!({"text": "it's $(true) `x` !! \\ \n \u{202e} é"});
    let mut call = Call::clone(&record(&recorder, arguments.clone(), text("")));
    call.tool = "odd\n\u{1b}'name".into();
    let line = recorder.command_line(&call);
    assert_eq!(mcp_inspect::base::text::visible(&line), line);

    let script = format!("printf '%s\\0' {line}");
    let output = std::process::Command::new("bash")
        .args(["-c", &script])
        .output()
        .unwrap();
    let words: Vec<_> = str::from_utf8(&output.stdout)
        .unwrap()
        .split('\0')
        .collect();
    assert_eq!(words[2], call.tool);
    assert_eq!(serde_json::from_str::<Value>(words[4]).unwrap(), arguments);
    assert_eq!(words[5..9], ["--", "a", "{b,c}", "~"]);
}

#[test]
fn percentiles_are_real_durations() {
    let latency = Latency::of((1..=200).rev().map(Duration::from_secs)).unwrap();
    assert_eq!(
        [latency.p50, latency.p95, latency.p99].map(|it| it.as_secs()),
        [100, 190, 198]
    );
    assert_eq!(Latency::of([]), None);
}

#[test]
fn a_cancelled_call_is_no_error_and_has_no_latency() {
    let store = Store::new();
    let answers = [
        Answer::Failed(Failure::Cancelled),
        Answer::Failed(Failure::Closed),
        text(""),
    ];
    let calls = answers.map(|answer| record(&store.open(), json!({}), answer));
    let all = statistics(calls.iter().map(Arc::as_ref));
    assert_eq!(
        (all[0].calls, all[0].errors, all[0].error_percent()),
        (3, 1, 34)
    );
    assert_eq!(
        statistics(calls[..2].iter().map(Arc::as_ref))[0].latency,
        None
    );
}

#[test]
fn a_call_keeps_its_result_whether_its_copy_from_disk_comes_first_or_last() {
    let made = record(&Store::new().open(), json!({}), text("kept"));
    let copy = Arc::new(made.without_reply());
    for order in [[&made, &copy], [&copy, &made]] {
        let mut recent = RecentCalls::default();
        recent.merge(order.map(Arc::clone));
        let results: Vec<_> = recent.iter().map(|it| it.reply.is_some()).collect();
        assert_eq!(results, [true]);
    }
}
