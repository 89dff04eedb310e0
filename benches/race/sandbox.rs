//! What `--sandbox` adds to a start. It should add at most a quarter.

use std::path::PathBuf;

use crate::figures::{median, milliseconds_of, print_row, rounded};
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::Mock;
use crate::support::servers;

const LAPS: usize = 15;

pub fn run() {
    let mock = Mock::new().generated_tools(20);
    let mut all = vec![("A compiled server", mock.command())];
    if std::env::var_os("MCP_INSPECT_SERVERS").is_some() {
        let node = |name| {
            let script = format!("node_modules/@modelcontextprotocol/server-{name}/dist/index.js");
            vec!["node".to_owned(), servers::installed(&script)]
        };
        let python = |name| {
            vec![servers::installed(&format!(
                "official/bin/mcp-server-{name}"
            ))]
        };
        all.extend([
            ("server-filesystem, on Node", node("filesystem")),
            ("server-memory, on Node", node("memory")),
            ("mcp-server-git, on Python", python("git")),
            ("mcp-server-time, on Python", python("time")),
        ]);
    }
    println!();
    print_row("`tools`, ms", ["confined / plain".to_owned()]);
    println!("|---|--:|");
    // The mock keeps a log beside its script.
    let (home, script) = (Sandbox::new(), PathBuf::from(&mock.command()[1]));
    let folder = script.parent().unwrap().to_str().unwrap();
    for (name, server) in all {
        let listing = |flags: &[&str]| {
            let mut command = home.command(["tools"]);
            command.args(flags).arg("--").args(&server);
            milliseconds_of(|| Ran::of(&mut command).exited(0))
        };
        // Turn about, so that a busy moment of the machine falls on both.
        let lap = |_| {
            (
                listing(&[]),
                listing(&["--sandbox", "--allow-write", folder]),
            )
        };
        let (plain, confined): (Vec<_>, Vec<_>) = (0..LAPS).map(lap).unzip();
        let (plain, confined) = (median(plain), median(confined));
        let ratio = confined / plain;
        print_row(
            name,
            [format!(
                "{} / {} = {ratio:.2}x",
                rounded(confined),
                rounded(plain)
            )],
        );
    }
}
