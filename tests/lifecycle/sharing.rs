//! Several inspectors that change one file at once lose none of each other's changes.

use std::sync::Barrier;
use std::thread;

use mcp_inspect::inspection::eval;
use mcp_inspect::inspection::eval::CaseDraft;
use mcp_inspect::judge::eval::{Expect, Suite};
use mcp_inspect::protocol::wire::Masker;
use mcp_inspect::system::config::Amendment;
use mcp_inspect::system::config::recent::{self, Recent};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::support::binary::Sandbox;

const WRITERS: usize = 8;

fn together(write: impl Fn(usize) + Sync) {
    let (start, write) = (&Barrier::new(WRITERS), &write);
    thread::scope(|scope| {
        for writer in 0..WRITERS {
            scope.spawn(move || {
                start.wait();
                write(writer);
            });
        }
    });
}

#[test]
fn recent_servers() {
    let sandbox = Sandbox::new();
    let home = Home::at(sandbox.home());
    together(|writer| {
        let target = Target::command([format!("server-{writer}")]);
        recent::remember(
            &home,
            Recent::of("it", &target, sandbox.path(), &Masker::default()).unwrap(),
        )
        .unwrap();
    });
    assert_eq!(recent::load(&home).unwrap().len(), WRITERS);
}

#[test]
fn waivers() {
    let sandbox = Sandbox::new();
    together(|writer| {
        let waiver = format!("rule = 'C-2'\ntool = 'tool_{writer}'\nreason = 'Known.'");
        let amendment = Amendment::Waiver(toml::from_str(&waiver).unwrap());
        amendment
            .write_to(&sandbox.path().join("rules.toml"))
            .unwrap();
    });
    assert_eq!(sandbox.read("rules.toml").matches("tool_").count(), WRITERS);
}

#[test]
fn eval_cases() {
    let sandbox = Sandbox::new();
    together(|_| {
        let draft = CaseDraft {
            tool: "echo".to_owned(),
            input: json!({}),
            expect: Expect::default(),
        };
        eval::append(&sandbox.path().join("evals.json"), &draft).unwrap();
    });
    let suite = Suite::parse(&sandbox.read("evals.json")).unwrap();
    assert_eq!(suite.cases.len(), WRITERS);
}
