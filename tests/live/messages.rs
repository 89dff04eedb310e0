//! The rules that read what a server sends by itself: progress, requests and announcements.

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::judge::rules::patterns::secret_fields::asks_for_secret;
use mcp_inspect::protocol::wire::Direction;
use serde_json::{Value, json};

use crate::scene::*;

const META: &str = "io.modelcontextprotocol/";

fn progress(scene: Scene, token: u64, progress: u64) -> Scene {
    scene.notify(
        "progress",
        json!({"progressToken": token, "progress": progress}),
    )
}

#[test]
fn progress_rises_on_a_live_token() {
    let started = || progress(scene().start(json!({})), 7, 2);
    progress(started(), 7, 3).reply(text("")).passes("S-13");
    progress(started(), 7, 1)
        .fails("S-13")
        .saying("from 2 to 1");
    progress(started(), 8, 3)
        .fails("S-13")
        .saying("no request carried");
    progress(started().reply(text("")), 7, 3)
        .fails("S-13")
        .saying("after the result");
    progress(started().reply(json!({"task": {"taskId": "t"}})), 7, 3)
        .call(text(""))
        .passes("S-13");
}

#[test]
fn a_cancelled_call_is_not_answered_long_after() {
    let cancel = json!({"method": "notifications/cancelled", "params": {"requestId": 1}});
    let cancelled =
        || progress(scene().start(json!({})), 7, 1).message(Direction::Sent, cancel.clone());
    cancelled()
        .wait(30)
        .reply(text(""))
        .fails("S-13")
        .saying("cancelled");
    cancelled().reply(text("")).passes("S-13");
}

fn form(field: &str) -> Value {
    json!({"message": "Who?", "requestedSchema": {"properties": {field: {"type": "string"}}}})
}

#[test]
fn a_form_asks_for_no_secret() {
    scene()
        .server_asks("elicitation/create", form("apiKey"))
        .fails("S-27")
        .at(&["/params/requestedSchema/properties/apiKey"]);
    scene()
        .server_asks("elicitation/create", form("name"))
        .passes("S-27");
    let requests = json!({"a": {"method": "elicitation/create", "params": form("card_number")}});
    scene()
        .call(json!({"resultType": "input_required", "inputRequests": requests}))
        .fails("S-27");
}

#[test]
fn a_field_is_secret_by_the_thing_that_it_names() {
    let secret = [
        ("new_password", json!({})),
        ("passwordConfirmation", json!({})),
        ("mot_de_passe", json!({})),
        ("a", json!({"title": "Votre clé API"})),
        ("a", json!({"title": "Password for the database"})),
        ("a", json!({"format": "password"})),
        (
            "token",
            json!({"description": "Your access token, from the settings page"}),
        ),
    ];
    for (name, schema) in secret {
        assert!(asks_for_secret(name, &schema), "{name} {schema}");
    }
    let harmless = [
        ("password_length", json!({})),
        ("api_key_name", json!({"title": "Name of the API key"})),
        ("a", json!({"title": "Longueur du mot de passe"})),
        ("reset_password", json!({"type": "boolean"})),
        ("secret", json!({"enum": ["a", "b"]})),
        (
            "email",
            json!({"description": "Where to send your password"}),
        ),
        ("token", json!({"description": "The coin to trade"})),
        ("", json!(null)),
    ];
    for (name, schema) in harmless {
        assert!(!asks_for_secret(name, &schema), "{name} {schema}");
    }
}

#[test]
fn logs_need_their_capability_and_in_the_modern_era_a_level() {
    let log = |scene: Scene| {
        scene
            .notify("message", json!({"level": "info", "data": "hi"}))
            .call(text(""))
    };
    let logging = || json!({"capabilities": {"logging": {}}});
    log(scene()).fails("P-13").saying("logging capability");
    log(Scene::of(plain().handshake(logging()))).passes("P-13");
    let modern = || Scene::of(plain().modern().handshake(logging()));
    log(modern()).fails("P-13").saying("logLevel");
    log(modern().send(
        "tools/list",
        json!({"_meta": {format!("{META}logLevel"): "info"}}),
    ))
    .passes("P-13");
}

#[test]
fn a_server_asks_only_for_what_the_client_declared() {
    let opened = |capabilities| {
        scene()
            .send("initialize", json!({"capabilities": capabilities}))
            .call(text(""))
    };
    opened(json!({}))
        .server_asks("roots/list", json!({}))
        .fails("P-13")
        .saying("roots");
    opened(json!({}))
        .server_asks("ping", json!({}))
        .passes("P-13");
    let forms = || opened(json!({"elicitation": {}}));
    forms()
        .server_asks("elicitation/create", form("name"))
        .passes("P-13");
    forms()
        .server_asks("elicitation/create", json!({"mode": "url"}))
        .fails("P-13")
        .saying("elicitation.url");

    let modern = || Scene::of(plain().modern());
    modern().server_asks("ping", json!({})).fails("P-13");
    let round =
        json!({"resultType": "input_required", "inputRequests": {"a": {"method": "roots/list"}}});
    let declaring = |capabilities| {
        let params =
            json!({"name": TOOL, "_meta": {format!("{META}clientCapabilities"): capabilities}});
        modern()
            .send("tools/call", params)
            .reply(round.clone())
            .call(text(""))
    };
    declaring(json!({})).fails("P-13");
    declaring(json!({"roots": {}})).passes("P-13");
    modern()
        .send("tools/list", json!({}))
        .reply(round)
        .fails("P-13")
        .saying("tools/list");
}

#[test]
fn subscription_events_are_acknowledged_and_asked_for() {
    let tagged = || json!({"_meta": {format!("{META}subscriptionId"): 1}});
    let listening = || {
        Scene::of(plain().modern()).send(
            "subscriptions/listen",
            json!({"notifications": {"toolsListChanged": true}}),
        )
    };
    let acknowledged = || {
        listening()
            .notify("subscriptions/acknowledged", tagged())
            .call(text(""))
    };
    acknowledged()
        .notify("tools/list_changed", tagged())
        .passes("P-13");
    listening()
        .notify("tools/list_changed", tagged())
        .fails("P-13")
        .saying("before");
    acknowledged()
        .notify("prompts/list_changed", tagged())
        .fails("P-13")
        .saying("did not ask");
    acknowledged()
        .notify("tools/list_changed", json!({}))
        .fails("P-13")
        .saying("no subscription");
}

fn listed(scene: Scene, list: &str, names: &[&str]) -> Scene {
    let entries: Vec<_> = names.iter().map(|name| json!({"name": name})).collect();
    scene
        .send(&format!("{list}/list"), json!({}))
        .reply(json!({list: entries}))
}

#[test]
fn a_change_of_tools_is_announced() {
    let first = || listed(scene(), "tools", &["a", "b"]);
    let changed = |scene| listed(scene, "tools", &["a", "b", "c"]);
    let announce = |scene: Scene| scene.notify("tools/list_changed", json!({}));
    changed(first()).fails("S-6").saying("“c”");
    changed(announce(first())).passes("S-6");
    announce(changed(first())).passes("S-6");
    announce(changed(first()).wait(60)).fails("S-6");
    listed(first(), "tools", &["b", "a"]).passes("S-6");
    changed(first().adjusting(|frame| frame.connection = 2)).is("S-6", RuleState::CouldNotJudge);
}

#[test]
fn a_change_is_not_silent_where_we_were_not_listening() {
    let promising = plain()
        .http(LOCAL)
        .handshake(json!({"capabilities": {"tools": {"listChanged": true}}}));
    listed(
        listed(Scene::of(promising), "tools", &["a"]),
        "tools",
        &["b"],
    )
    .is("S-6", RuleState::CouldNotJudge);
}

#[test]
fn a_change_of_prompts_is_announced_where_that_was_promised() {
    let first = |promised| {
        let case =
            plain().handshake(json!({"capabilities": {"prompts": {"listChanged": promised}}}));
        listed(Scene::of(case), "prompts", &["a"])
    };
    listed(first(true), "prompts", &["b"]).fails("S-26");
    listed(
        first(true).notify("prompts/list_changed", json!({})),
        "prompts",
        &["b"],
    )
    .passes("S-26");
    listed(first(false), "prompts", &["b"]).is("S-26", RuleState::Absent);
}

#[test]
fn a_limit_says_when_to_retry() {
    let http = || Scene::of(plain().http(LOCAL));
    http().status(429, &[]).fails("S-24");
    http().status(429, &[("retry-after", "3")]).passes("S-24");
    plain().is("S-24", RuleState::CouldNotJudge);
    crate::support::rules::Case::tool(json!({"_meta": {"rateLimit": "10/min"}}))
        .is("S-24", RuleState::Present);
}
