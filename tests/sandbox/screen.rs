//! In a real terminal, since a confined server is started through our own binary.

use std::fs;

use serde_json::json;

use crate::endpoint::{Endpoint, calls, says};
use crate::site::{Site, assert_has, server};
use crate::support::binary::{BINARY, Ran};
use crate::support::terminal::Terminal;

const SEND: &str = "\x13";
const ALT_A: &str = "\x1ba";
const ALT_X: &str = "\x1bx";

fn inspector(site: &Site, arguments: &[&str]) -> Terminal {
    let server = server();
    let words = [
        &[
            BINARY,
            "--sandbox",
            "--no-history",
            "--cwd",
            "project",
            "--",
            &server,
        ],
        arguments,
    ]
    .concat();
    Terminal::start(&site.0, &words, (140, 30))
}

fn call(terminal: &mut Terminal, deed: &str, target: &str) {
    terminal
        .wait_for("Does the deed")
        .send("\r")
        .wait_for("target");
    terminal.send(&format!("{deed}\t{target}{SEND}"));
}

#[test]
fn one_key_allows_a_refusal_and_restarts() {
    let site = Site::new();
    let mut terminal = inspector(&site, &[]);
    call(terminal.wait_for("confined"), "write", "new");
    terminal
        .wait_for("tried to write")
        .wait_for("restarts with --allow-write");
    assert!(!fs::exists(site.path("project/new")).unwrap());
    terminal.send(ALT_A).wait_for("Restarting with");
    terminal.wait_until(|screen| screen.contents().contains("● trying"));
    terminal.send(SEND).wait_for("± wrote");
    assert_eq!(site.0.read("project/new"), "changed");
    terminal
        .send(ALT_X)
        .wait_for("Confined, with --allow-write")
        .wait_for("During act");
}

#[test]
fn no_key_opens_a_credential() {
    let site = Site::new();
    let mut terminal = inspector(&site, &[]);
    call(&mut terminal, "read", "../.ssh/id_test");
    terminal.wait_for("tried to read").send(ALT_A).send(ALT_X);
    terminal.wait_for("Confined, with nothing more allowed");
    assert!(!terminal.screen().contents().contains("restart"));
}

#[test]
fn a_server_that_died_of_a_refusal_is_restarted_by_the_same_key() {
    let site = Site::new();
    let mut terminal = inspector(&site, &["write", "log"]);
    terminal
        .wait_for("restarts with --allow-write")
        .send("+")
        .wait_for("Does the deed");
    assert_eq!(site.0.read("project/log"), "changed");
}

#[test]
fn a_server_that_is_picked_next_is_confined_too() {
    let site = Site::new();
    let entry = json!({"command": server(), "args": ["write", "log"]});
    site.0.write(
        ".mcp.json",
        json!({"mcpServers": {"second": entry}}).to_string(),
    );
    let mut terminal = inspector(&site, &[]);
    terminal
        .wait_for("Does the deed")
        .send("O")
        .wait_for("second");
    terminal.send("g\r").wait_for("tried to write");
    assert!(!fs::exists(site.path("log")).unwrap());
}

#[test]
fn what_a_model_had_called_shows_its_refusals() {
    let (site, server) = (Site::new(), server());
    let pick = ("act", r#"{"deed": "write", "target": "new"}"#);
    let endpoint = Endpoint::new([calls(&[pick]), says("It went wrong.")]);
    let model = [BINARY, "--model", "any", "--model-url", &endpoint.url];
    let words = [&model[..], &["--sandbox", "--", &server]].concat();
    let mut terminal = Terminal::start(&site.0, &words, (140, 30));
    terminal.wait_for("Does the deed").send("0Write it\r");
    terminal.wait_for("The model proposes").send(SEND);
    terminal.wait_for("It went wrong.");
    assert_has(&terminal.screen().contents(), "tried to write");
}

#[test]
fn the_copy_of_a_tap_that_is_picked_next_is_confined_too() {
    let (site, server) = (Site::new(), server());
    let params = json!({"name": "act", "arguments": {"deed": "write", "target": "new"}});
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    let sent = fs::File::open(site.0.write("sent", format!("{call}\n"))).unwrap();
    let mut tap = site.command(&["tap", "--name", "spied", "--", &server]);
    Ran::of(tap.stdin(sent)).exited(0);
    fs::remove_file(site.path("project/new")).unwrap();

    let mut terminal = inspector(&site, &[]);
    terminal.wait_for("Does the deed").send("O");
    terminal.wait_for("spied").send("G\r4");
    terminal.wait_for(r#""deed""#).send("c");
    terminal.wait_for("separate copy").send("y");
    terminal.wait_for("tried to write");
    assert!(!fs::exists(site.path("project/new")).unwrap());
}
