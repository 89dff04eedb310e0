//! A recording gives the verdicts that the live server did.

use std::fs;
use std::path::Path;

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::protocol::wire::activity::{StoredAsk, StoredProbe};
use mcp_inspect::system::config::Source;
use serde_json::{Value, json};

use crate::check::{Checked, shop, stdio};
use crate::screen::{asked, state_of};
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Era, Fault, Mock, Rule, Sessions, Step, rule};
use crate::support::screen::Inspector;

/// They read how the server is launched and with which credentials, which no recording holds.
const OF_THE_LAUNCH: [&str; 3] = ["H-3", "H-11", "H-13"];
const FILE: &str = "run.jsonl";

pub struct Recorded {
    sandbox: Sandbox,
    pub live: Checked,
}

pub fn record(options: &str, target: &[String]) -> Recorded {
    let sandbox = Sandbox::new();
    let words = ["check", "--format", "json", "--record", FILE].into_iter();
    let words = words.chain(options.split_whitespace());
    let live = sandbox.run(words.chain(target.iter().map(String::as_str)));
    Recorded {
        live: Checked(live.json()),
        sandbox,
    }
}

impl Recorded {
    fn replay(&self, options: &str) -> Ran {
        let words = ["check", "--format", "json", "--from", FILE].into_iter();
        self.sandbox.run(words.chain(options.split_whitespace()))
    }

    fn replayed(&self) -> Checked {
        Checked(self.replay("").json())
    }

    /// States, reasons, findings and their frames.
    #[track_caller]
    pub fn replays_whole(&self, options: &str) -> &Checked {
        let replayed = Checked(self.replay(options).json());
        for live in self.live.0["rules"].as_array().unwrap() {
            let id = live["id"].as_str().unwrap();
            if !OF_THE_LAUNCH.contains(&id) {
                assert_eq!(replayed.rule(id), live);
            }
        }
        &self.live
    }
}

fn probed(mock: &Mock) -> Recorded {
    record("--probe get_book", &stdio(mock.command()))
}

fn dies_of_a_mistyped_id() -> Mock {
    shop().rule(Rule {
        params: Some(json!({"arguments": {"id": "not-this-type"}})),
        ..rule("tools/call", [Step::Exit(3)])
    })
}

#[test]
fn asks_and_probes_are_judged_again_on_every_transport() {
    for era in [Era::Legacy, Era::Modern] {
        let mock = shop().era(era);
        let (http, sse) = (mock.http(), mock.sse());
        let mut targets = vec![stdio(mock.command()), vec![http.url.clone()]];
        targets.extend((era == Era::Legacy).then(|| vec![sse.url.clone()]));
        for target in targets {
            record("--probe get_book", &target)
                .replays_whole("")
                .are("present", "S-12 P-9 P-10")
                .are("non-conforming", "T-4 T-5");
        }
    }
}

#[test]
fn a_death_is_told_in_the_language_of_the_reader() {
    let mock = shop().on("mcp-inspect/unknown", [Step::Exit(3)]);
    let mut recorded = record("--lang en", &stdio(mock.command()));
    recorded.replays_whole("").are("non-conforming", "P-10");
    recorded.live = record("--lang fr", &stdio(mock.command())).live;
    let message = |checked: &Checked| checked.rule("P-10")["findings"][0]["message"].clone();
    let french = message(&Checked(recorded.replay("--lang fr").json()));
    assert_eq!(french, message(&recorded.live));
    assert_ne!(french, message(&recorded.replayed()));
}

#[test]
fn a_server_that_had_to_be_started_again_is_one_connection() {
    let with_prompts = dies_of_a_mistyped_id().with(|it| it.prompts = vec![json!({"name": "a"})]);
    let recorded = probed(&with_prompts);
    recorded.replays_whole("").are("non-conforming", "T-5");

    let mock = shop().era(Era::Legacy).fault(Fault::ExitOnDiscover);
    assert_eq!(probed(&mock).replays_whole("").failing("error"), ["P-10"]);
}

#[test]
fn a_probe_that_became_a_task_ends_as_the_task_did() {
    let task = |members: Value| [Step::Reply(members)];
    let error = json!({"code": -32602, "message": "no"});
    let mock = shop()
        .era(Era::Modern)
        .on(
            "tools/call",
            task(json!({"resultType": "task", "taskId": "t1", "pollIntervalMs": 1})),
        )
        .on_nth(
            "tasks/get",
            1,
            task(json!({"status": "completed", "result": {"content": []}})),
        )
        .on(
            "tasks/get",
            task(json!({"status": "failed", "error": error})),
        );
    probed(&mock).replays_whole("").are("non-conforming", "T-6");
}

#[test]
fn a_login_is_judged_again_without_its_token() {
    let token = "the-real-token";
    let mock = shop().era(Era::Legacy).with(|it| {
        it.token = Some(token.into());
        it.sessions = Sessions::Sequential;
    });
    let served = mock.http();
    let header = format!("Authorization: Bearer {token}");
    let target = ["-H", &header, &served.url].map(String::from);
    let recorded = record("--probe get_book", &target);
    let checked = recorded.replays_whole("").are("non-conforming", "S-18");
    assert_eq!(checked.rule("S-5")["parts"][0]["state"], "present");
    assert!(!recorded.sandbox.read(FILE).contains(token));
}

#[test]
fn the_cause_of_a_failure_is_masked() {
    let secret = "correct-horse-battery";
    let told = json!({"status": "failed", "statusMessage": format!("bad password={secret}")});
    let begun = json!({"resultType": "task", "taskId": "t1", "pollIntervalMs": 1});
    let mock = shop()
        .era(Era::Modern)
        .on_call("get_book", [Step::Reply(begun)])
        .on("tasks/get", [Step::Reply(told)]);
    let file = probed(&mock).sandbox.read(FILE);
    let remark = file.lines().find(|line| line.contains(r#"{"probes":"#));
    assert!(remark.unwrap().contains("bad password=••••••"), "{file}");
    assert!(!file.contains(secret));
}

#[test]
fn a_mask_leaves_unjudged_only_what_reads_the_text() {
    let mock = shop().on_call("get_book", [Step::Text("password=hunter-22".into())]);
    let recorded = probed(&mock);
    recorded.live.are("non-conforming", "T-4 T-5");
    recorded
        .replayed()
        .are("could-not-judge", "T-4")
        .are("non-conforming", "T-5");
}

#[test]
fn a_mask_never_turns_a_refusal_into_a_success() {
    // Once its number is masked, the text is no longer JSON.
    let refusal = r#"{"success":false,"error":"bad id","token":123456}"#;
    let mock = shop().on("tools/call", [Step::Text(refusal.into())]);
    let recorded = record("--probe get_book --probe burn_book", &stdio(mock.command()));
    recorded.live.are("present", "T-5");
    let replayed = recorded.replayed();
    replayed.are("could-not-judge", "T-5");
    assert!(replayed.rule("T-5").to_string().contains("masked"));
}

#[test]
fn a_rule_whose_asks_were_not_sent_stays_unjudged() {
    let recorded = record("--select P-10", &stdio(shop().era(Era::Legacy).command()));
    let replayed = recorded.replayed();
    replayed
        .are("present", "P-10")
        .are("could-not-judge", "S-12 S-14 P-9");
    recorded.replay("--ask").exited(2);
}

#[test]
fn lines_taken_out_cost_only_the_run_that_cites_them() {
    let recorded = probed(&shop());
    let whole = recorded.sandbox.read(FILE);
    let without = |text: &str| {
        let kept = whole.lines().filter(|line| !line.contains(text));
        (recorded.sandbox).write(FILE, kept.collect::<Vec<_>>().join("\n"));
        recorded.replay("")
    };
    let renumbered = without(r#"{"started":"#);
    assert_eq!(renumbered.stderr, "");
    Checked(renumbered.json())
        .are("present", "P-10")
        .are("non-conforming", "T-5");

    let incomplete = without("mcp-inspect/unknown");
    assert!(incomplete.stderr.contains("lacks the frames"));
    Checked(incomplete.json())
        .are("could-not-judge", "P-9 P-10")
        .are("non-conforming", "T-5");
}

fn saved_and_opened(inspector: &mut Inspector) -> Inspector {
    let path = inspector.sandbox.path().join(FILE);
    inspector
        .press("5 w home ctrl+k")
        .type_text(path.to_str().unwrap());
    inspector.press("enter").wait_for("Saved");
    let mut opened = Inspector::start(Some(Source::File(path)), |_, _| {});
    opened.wait_until(|it| it.state.inspection.verdicts().is_some());
    opened
}

#[test]
fn what_the_screen_gathered_is_saved_even_if_a_probe_killed_the_server() {
    let mock = dies_of_a_mistyped_id();
    let mut inspector = asked(&mock, RuleState::Present);
    inspector.press("p").wait_for("may really run");
    inspector
        .press("space enter")
        .wait_for("A probe killed the server")
        .wait_until(|it| it.state.inspection.is_connected() && !it.state.inspection.is_listing());
    let mut opened = saved_and_opened(&mut inspector);
    // Read twice, its frames have other numbers in the file that it is saved to.
    opened.press("r").settle();
    let saved_again = saved_and_opened(&mut opened);
    for opened in [&opened, &saved_again] {
        assert_eq!(state_of(opened, "P-10"), Some(RuleState::Present));
        assert_eq!(state_of(opened, "T-5"), Some(RuleState::NonConforming));
    }
}

#[test]
fn what_was_asked_before_a_restart_is_not_held_of_the_new_process() {
    let mock = shop();
    let mut inspector = asked(&mock, RuleState::Present);
    inspector
        .press("R")
        .wait_until(|it| state_of(it, "P-10") == Some(RuleState::CouldNotJudge));
    let opened = saved_and_opened(&mut inspector);
    assert_eq!(state_of(&opened, "P-10"), Some(RuleState::CouldNotJudge));
}

#[test]
fn the_sample_of_a_check_opens_whole() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/recording-check.jsonl");
    let sandbox = Sandbox::new();
    sandbox.write(FILE, fs::read(sample).unwrap());
    let ran = sandbox.run(["check", "--format", "json", "--from", FILE]);
    assert_eq!(ran.stderr, "");
    let checked = Checked(ran.json());
    checked
        .are("present", "P-9 P-15")
        .are("non-conforming", "P-10 T-5");
}

#[test]
fn every_stored_name_of_an_ask_or_a_probe_is_still_read() {
    let asks = json!([
        {"list-again": "tools/list"}, "list-elsewhere", {"list-in": "fr"}, "ping",
        {"read-ui": "ui://a"}, {"complete": "a"}, "unknown-completion", "unknown-method",
        "unknown-tool", "unknown-resource", {"bad-cursor": "resources/templates/list"},
        "unknown-envelope", "mismatched-header", "bad-version-header", "foreign-origin",
        {"handshake": "2025-06-18"}, "new-session", "session-alone", "anonymous-handshake",
        "anonymous-list", "made-up-token", "resource-metadata", "authorization-server", "health",
    ]);
    let probes = json!([
        "valid", "undeclared", {"missing": "a"}, {"mistyped": "a"}, "bad-cursor", "size-one",
        {"size-above": 3}, "next-page", {"locale": "fr"}, "anonymous", "anonymous-unknown",
    ]);
    let read: Vec<StoredAsk> = serde_json::from_str(&asks.to_string()).unwrap();
    assert_eq!(json!(read), asks);
    let read: Vec<StoredProbe> = serde_json::from_str(&probes.to_string()).unwrap();
    assert_eq!(json!(read), probes);
}
