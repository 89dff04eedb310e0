//! The commands on a tap, and its summary.

use mcp_inspect::system::taps::LiveMarker;
use serde_json::{Value, json};

use crate::conversation::{Conversation, NAME, text, tool};
use crate::support::binary::Sandbox;

fn busy() -> Conversation {
    let timed = |talk: Conversation, milliseconds| {
        let begun = talk.begin("get_book", json!({"id": 1}));
        begun.wait(milliseconds).reply(text("Dune"))
    };
    let answered = (1..=20).fold(Conversation::listed(), |talk, it| timed(talk, 10 * it));
    let refused = answered
        .begin("find_book", json!({}))
        .refuse(-32602, "Unknown tool");
    refused
        .begin("get_book", json!({"id": "one"}))
        .wait(60_000)
        .cancel()
}

#[test]
fn the_summary_gives_each_tools_figures() {
    let summary = busy().summary();
    assert_eq!(
        summary["client"],
        json!({"name": "agent", "version": "2.0"})
    );
    let expected = json!({
        "name": "get_book", "listed": true, "calls": 21, "errors": 0, "lost": 0, "abandoned": 1, "invalid_arguments": 1,
        "open": 0, "p50_ms": 100.0, "p95_ms": 190.0, "result_tokens": 40,
    });
    assert_eq!(summary["tools"][0], expected);
    let brief = |it: &Value| json!([it["name"], it["listed"], it["calls"], it["errors"]]);
    assert_eq!(
        brief(&summary["tools"][1]),
        json!(["find_book", false, 1, 1])
    );
    assert_eq!(
        brief(&summary["tools"][2]),
        json!(["burn_book", true, 0, 0])
    );
}

#[test]
fn every_report_has_the_summary() {
    for words in [
        "tools",
        "tools --as codex",
        "check",
        "check --format markdown",
        "check --format html",
        "check --format sarif",
        "check --format junit",
    ] {
        let printed = busy().run(words).stdout.replace('\\', "");
        for said in [
            "Calls by agent 2.0",
            "never called",
            "gave up on a call of get_book",
            "190",
        ] {
            assert!(printed.contains(said), "{words}: no {said:?} in\n{printed}");
        }
    }
    let report = busy().run("check --format json").json();
    assert_eq!(report["tap"], busy().summary());
    let seen = busy().run("tools --as codex --format json").json();
    assert_eq!(seen["tap"], report["tap"]);
}

#[test]
fn the_reports_for_ci_fail_on_a_death_and_only_note_the_summary() {
    let begun = Conversation::listed().begin("get_book", json!({}));
    let died = begun.note(json!({"exited": {"code": 3}}));
    for (talk, failures) in [(busy(), 0), (died, 1)] {
        let sarif = talk.run("check --select P-1 --format sarif").json();
        let invocation = &sarif["runs"][0]["invocations"][0];
        assert_eq!(invocation["executionSuccessful"], failures == 0);
        let summary = &invocation["toolExecutionNotifications"][failures];
        assert_eq!(summary["descriptor"]["id"], "tap");

        let junit = talk.run("check --select P-1 --format junit").stdout;
        let junit = roxmltree::Document::parse(&junit).unwrap();
        let suite = junit.root_element().last_element_child().unwrap();
        assert_eq!(suite.attribute("failures"), Some(&*failures.to_string()));
        let output = suite.last_element_child().unwrap();
        assert!(output.has_tag_name("system-out"));
        assert!(output.text().unwrap().starts_with("Calls by agent"));
    }
}

#[test]
fn a_client_that_never_listed_is_told_of_and_passes_nothing() {
    let greeted = Conversation::new().greet(json!({"tools": {}}));
    let listed = greeted.run("tools --budget 1000").exited(5);
    assert!(listed.stdout.contains("never listed the tools"));
    let seen = greeted.run("tools --as codex").exited(5).stdout;
    assert!(
        seen.contains("never listed the tools") && !seen.contains('✓'),
        "{seen}"
    );
    let snapshot = greeted.run("snapshot").exited(5);
    assert!(snapshot.stderr.contains("never asked for tools/list"));
    let has_none = Conversation::new().greet(json!({})).run("tools").exited(0);
    assert!(!has_none.stdout.contains("never listed"));
}

#[test]
fn how_a_call_ended_with_no_reply_is_put_down_to_the_right_side() {
    let begun = Conversation::listed().begin("get_book", json!({}));
    let ending = |talk: Conversation| {
        let summary = talk.summary();
        ["calls", "errors", "abandoned"].map(|it| summary["tools"][0][it].as_u64().unwrap())
    };
    let exit = |talk: Conversation, code| talk.note(json!({"exited": {"code": code}}));
    let closed = begun.clone().note(json!("closed"));
    assert_eq!(ending(exit(begun.clone(), 3)), [1, 1, 0]);
    assert_eq!(ending(exit(closed.clone(), 0)), [1, 0, 1]);
    assert_eq!(ending(exit(closed.reply(text("Dune")), 0)), [1, 0, 0]);
    assert_eq!(
        ending(begun.clone().cancel().reply(text("Late"))),
        [1, 0, 1]
    );
    assert_eq!(ending(exit(begun.gap(), 3)), [1, 0, 0]);
}

#[test]
fn a_server_that_dies_during_a_call_fails_the_check_unless_the_client_ended_it() {
    let check = |talk: Conversation, exit: Value| {
        let ended = talk.note(json!({"exited": exit}));
        ended.run("check --level error --allow-unjudged")
    };
    let begun = Conversation::listed().begin("get_book", json!({}));
    for exit in [json!({"code": 3}), json!({"code": 0}), json!({"signal": 9})] {
        let ran = check(begun.clone(), exit).exited(1);
        let said = "went away during a call of get_book";
        assert!(ran.stderr.contains(said), "{ran:?}");
        assert!(
            ran.stdout.contains(&format!("✗ The server {said}")),
            "{ran:?}"
        );
    }
    for talk in [
        begun.clone().reply(text("Dune")),
        begun.clone().cancel(),
        begun.clone().gap(),
        begun.clone().note(json!("closed")),
        begun.clone().note(json!({"signalled": {"signal": 15}})),
    ] {
        check(talk, json!({"code": 3})).exited(0);
    }
    check(begun.clone(), json!({"signal": 15})).exited(0);
    check(begun, json!({"code": 130})).exited(0);
}

#[test]
fn the_rounds_of_a_call_are_one_call() {
    let question = json!({"resultType": "input_required", "requestState": "s"});
    let answered = (Conversation::listed().call(question).wait(500))
        .ask(
            "tools/call",
            json!({"name": "get_book", "requestState": "s"}),
        )
        .reply(text("Dune"));
    let tool = &answered.summary()["tools"][0];
    assert_eq!(
        (&tool["calls"], &tool["p50_ms"]),
        (&json!(1), &json!(500.0))
    );
}

#[test]
fn with_a_gap_no_tool_is_said_never_to_have_been_called() {
    let printed = Conversation::listed().gap().run("tools").stdout;
    assert!(printed.contains("no call seen") && !printed.contains("never called"));
}

#[test]
fn a_masked_value_breaks_no_schema() {
    let invalid = |key| {
        let begun = Conversation::listed().begin("get_book", json!({"key": key}));
        begun.summary()["tools"][0]["invalid_arguments"].clone()
    };
    assert_eq!([invalid("short"), invalid("••••••")], [1, 0]);
}

#[test]
fn the_audit_log_gets_each_tapped_call_once() {
    let sandbox = Sandbox::new();
    let talk = Conversation::listed()
        .call(text("Dune"))
        .begin("burn_book", json!({}));
    let _live = LiveMarker::begin(&talk.path_in(&sandbox.home())).unwrap();
    talk.store(&sandbox.home());
    let logged = || {
        let words = ["tools", "--tap", NAME, "--audit-log", "audit.jsonl"];
        sandbox.run(words).exited(0);
        let brief = |line: &str| {
            let line: Value = serde_json::from_str(line).unwrap();
            format!("{} {} {}", line["via"], line["tool"], line["status"]).replace('"', "")
        };
        sandbox
            .read("audit.jsonl")
            .lines()
            .map(brief)
            .collect::<Vec<_>>()
    };
    assert_eq!(logged(), ["client get_book ok", "client burn_book sent"]);
    assert_eq!(logged().len(), 2);
    talk.reply(text("Burnt")).store(&sandbox.home());
    assert_eq!(logged()[2..], ["client burn_book ok"]);
}

#[test]
fn a_connection_that_was_not_read_is_named() {
    let (sandbox, run) = (Sandbox::new(), Conversation::listed().call(text("Dune")));
    let said = || sandbox.run(["check", "--tap", NAME]).stderr;
    run.store(&sandbox.home());
    assert_eq!(said(), "");
    Conversation::listed().store(&sandbox.home());
    let path = run.path_in(&sandbox.home());
    assert!(said().ends_with(&format!("--from {}\n", path.display())));
    Conversation::listed().store(&sandbox.home());
    assert!(said().contains("has 2 other connections"));
    let listed = sandbox.run(["taps", "--format", "json"]).json();
    assert_eq!(listed["taps"][0]["files"][2], json!(path));
}

#[test]
fn what_a_tap_cannot_do_is_refused_with_the_next_step() {
    let sandbox = Sandbox::new();
    let refusal = |words: &str, code| sandbox.run(words.split(' ')).exited(code).stderr;
    assert!(refusal("check --tap shop", 2).contains("mcp-inspect wrap"));
    Conversation::new().store(&sandbox.home());
    assert!(refusal("check --tap shoe", 2).contains("These exist: shop"));
    assert!(refusal("check --tap", 2).contains("mcp-inspect taps"));
    assert!(refusal("check --tap shop", 4).contains("No handshake"));
    assert!(refusal("call get_book --tap shop", 2).contains("only read"));
    refusal("check --ask --tap shop", 2);
}

#[test]
fn the_demo_plays_a_client_through_a_real_tap_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    let listed = sandbox
        .run("tools --demo --tap --format json".split(' '))
        .exited(0)
        .json();
    let tools = listed["tap"]["tools"].as_array().unwrap();
    let sum = |member| {
        tools
            .iter()
            .map(|it| it[member].as_u64().unwrap())
            .sum::<u64>()
    };
    assert_eq!(
        ["calls", "abandoned", "invalid_arguments"].map(sum),
        [8, 1, 2]
    );
    assert!(!sandbox.home().join("taps").exists());
}

#[test]
fn a_lost_list_names_the_entry_at_fault() {
    let problem = |odd: Value| {
        let greeted = Conversation::new().greet(json!({"tools": {}}));
        let listed = greeted.list([tool("get_book"), odd]);
        let seen = listed.run("tools --as opencode --format json").json();
        seen["problem"].as_str().unwrap().to_owned()
    };
    assert!(problem(json!({"name": "bare"})).starts_with("The cause is “bare”."));
    assert!(problem(Value::Null).starts_with("The cause is entry 2 of the list."));
}

#[test]
fn a_passed_budget_advises_no_flag_that_would_be_refused() {
    let advice = |words| Conversation::listed().run(words).exited(1).stderr;
    assert!(advice("tools --budget 1").contains("add --savings"));
    assert!(advice("tools --budget 1 --as codex").contains("in place of --as"));
}
