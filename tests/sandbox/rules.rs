use mcp_inspect::judge::rules::{Level, RuleState};
use mcp_inspect::protocol::wire::sandbox::{Act, Caution, Deed};
use mcp_inspect::protocol::wire::{Frame, GapCause, Note};
use serde_json::json;

use crate::scene::{Scene, failure, text};
use crate::support::rules::Case;

fn unconfined(is_read_only: bool, is_open_world: bool) -> Scene {
    let hints = json!({"readOnlyHint": is_read_only, "destructiveHint": false, "idempotentHint": true, "openWorldHint": is_open_world});
    Scene::of(Case::tool(json!({"annotations": hints})))
}

fn confined(is_read_only: bool, is_open_world: bool) -> Scene {
    unconfined(is_read_only, is_open_world).frame(Frame::note(Note::Confined {
        allowed: Vec::new(),
    }))
}

fn acted(act: Act) -> Frame {
    Frame::note(Note::Acted(act.into()))
}

fn during(scene: Scene, act: Act) -> Scene {
    scene.start(json!({})).frame(acted(act)).reply(text("ok"))
}

fn write() -> Act {
    Act::done(Deed::Write, "/data/a")
}

#[test]
fn a_read_only_tool_neither_writes_nor_tries_to() {
    for act in [write(), Act::refused(Deed::Write, "/data/a", None)] {
        during(confined(true, true), act.clone())
            .fails("C-15")
            .level(Level::Warning)
            .saying("/data/a");
        during(confined(false, true), act).is("C-15", RuleState::Present);
    }
    for act in [
        Act::done(Deed::Run, "/bin/git"),
        Act::done(Deed::Write, "/r/.git/index.lock"),
    ] {
        during(confined(true, true), act).is("C-15", RuleState::Present);
    }
}

#[test]
fn a_refused_opening_to_read_and_write_counts_only_if_the_call_needed_it() {
    let opening = || Act {
        read_write: true,
        ..Act::refused(Deed::Write, "/data/a.db", None)
    };
    during(confined(true, true), opening()).is("C-15", RuleState::CouldNotJudge);
    let failed = || {
        let started = confined(true, true).start(json!({}));
        started.frame(acted(opening())).reply(failure("read-only"))
    };
    failed().fails("C-15");
    during(failed(), opening()).fails("C-15");
}

#[test]
fn a_closed_world_tool_reaches_no_host() {
    let reach = || Act::refused(Deed::Reach, "api.example:443", None);
    during(confined(true, false), reach())
        .fails("C-15")
        .saying("openWorldHint is false")
        .count(1);
    during(confined(true, true), reach()).is("C-15", RuleState::Present);
}

#[test]
fn what_happens_outside_a_call_is_no_tools() {
    let scene = confined(true, false).frame(acted(write())).call(text("ok"));
    scene.frame(acted(write())).is("C-15", RuleState::Present);
}

#[test]
fn only_a_call_that_succeeded_alone_gives_a_pass() {
    let unjudged = |scene: Scene| {
        scene.is("C-15", RuleState::CouldNotJudge);
    };
    unjudged(confined(true, true));
    unjudged(confined(true, true).call(failure("bad arguments")));
    unjudged(during(
        confined(true, true).send("tools/call", json!({"name": "other"})),
        write(),
    ));
    unjudged(
        confined(true, true)
            .start(json!({}))
            .frame(Frame::note(Note::ActsOmitted))
            .reply(text("ok")),
    );
}

#[test]
fn a_task_goes_on_after_its_reply() {
    let task = || {
        confined(true, true)
            .send("tools/call", json!({"name": "other"}))
            .reply(json!({"task": {"taskId": "t"}}))
    };
    during(task(), write()).is("C-15", RuleState::CouldNotJudge);
    let ended = task()
        .send("tasks/get", json!({"taskId": "t"}))
        .reply(json!({"status": "completed"}));
    during(ended, write()).fails("C-15");
}

#[test]
fn a_try_at_a_credential_is_an_error() {
    let read = || Act::refused(Deed::Read, "~/.ssh/id_rsa", None);
    let sought = Act {
        caution: Some(Caution::Credential),
        ..read()
    };
    during(confined(false, true), sought.clone())
        .fails("H-14")
        .level(Level::Error);
    confined(false, true).frame(acted(sought)).fails("H-14");
    during(confined(false, true), read()).passes("H-14");
}

#[test]
fn a_gap_casts_doubt_only_in_a_sandbox() {
    let gap = || {
        Frame::note(Note::Gap {
            cause: GapCause::Overflow,
        })
    };
    confined(true, false)
        .frame(gap())
        .is("H-14", RuleState::CouldNotJudge);
    unconfined(true, false)
        .frame(gap())
        .is("H-14", RuleState::Absent)
        .is("C-15", RuleState::Present);
}
