//! The official SDKs on both sides of a tap, in both eras.

use std::process::Command;

use mcp_inspect::protocol::catalog::Era;
use mcp_inspect::protocol::wire::Kind;
use mcp_inspect::sources::recording;
use nix::sys::signal::Signal;

use crate::harness::{Running, answered, frames, store, stored_text};
use crate::support::binary::{BINARY, Ran, Sandbox};
use crate::support::servers::{self, Listening, installed};

const ERAS: [(&str, Era); 2] = [("legacy", Era::Legacy), ("modern", Era::Modern)];

fn clients() -> [[String; 2]; 2] {
    let script = |name| format!("{}/tests/servers/{name}", env!("CARGO_MANIFEST_DIR"));
    [
        ["node".into(), script("typescript_client.mjs")],
        [installed("venv/bin/python"), script("python_client.py")],
    ]
}

fn run_client(sandbox: &Sandbox, [program, script]: &[String; 2], words: &[&str]) {
    let mut client = Command::new(program);
    client.arg(script).args(words).envs(sandbox.variables());
    assert_eq!(Ran::of(&mut client).exited(0).stdout, "Echo: été\n");
}

fn assert_recorded(sandbox: &Sandbox, era: Era) {
    let (tap, stored) = (store(sandbox).list().remove(0), stored_text(sandbox));
    let ending = ["tools/list".to_owned(), "tools/call".to_owned()];
    assert!(answered(&tap).ends_with(&ending), "{stored}");
    let frames = frames(&tap);
    assert!(
        frames
            .iter()
            .all(|it| it.kind != Kind::Stray && it.flaws.is_empty()),
        "{stored}"
    );
    let catalog = recording::open_catalog(&tap.path).unwrap();
    assert_eq!(catalog.server.era, era, "{stored}");
    assert_eq!(catalog.tools.entries[0].name(), Some("echo"));
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn each_sdk_calls_the_other_over_stdio() {
    for (client, server) in clients()
        .iter()
        .zip([servers::python(), servers::typescript()])
    {
        for (name, era) in ERAS {
            let sandbox = Sandbox::new();
            run_client(
                &sandbox,
                client,
                &[name, BINARY, "tap", "--", &server[0], &server[1]],
            );
            assert_recorded(&sandbox, era);
        }
    }
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn each_sdk_calls_the_other_over_http_and_sse() {
    let [typescript, python] = clients();
    let pairs = [
        (&typescript, Listening::python(), &ERAS[..]),
        (&python, Listening::typescript(), &ERAS[..]),
        (&typescript, Listening::python_sse(), &ERAS[..1]),
    ];
    for (client, server, eras) in pairs {
        for (name, era) in eras {
            let sandbox = Sandbox::new();
            let (mut tap, address) = Running::listening(&sandbox, &server.url);
            // As `wrap` leaves it.
            let origin = url::Url::parse(&server.url)
                .unwrap()
                .origin()
                .ascii_serialization();
            let address = format!("{address}#mcp-inspect-tap={}", origin);
            run_client(&sandbox, client, &[name, &address]);
            tap.signal(Signal::SIGTERM);
            assert_eq!(store(&sandbox).list().len(), 1, "{}", stored_text(&sandbox));
            assert_recorded(&sandbox, *era);
        }
    }
}
