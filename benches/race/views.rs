//! What `--as` adds to `tools` on a long list. It should add at most half.

use crate::contestants::command;
use crate::figures::{median, print_row, rounded};
use crate::support::binary::BINARY;
use crate::support::mock::Mock;
use mcp_inspect::judge::views::RealClient;

const TOOLS: usize = 10_000;
const LAPS: usize = 5;
const FORMATS: [&str; 2] = ["text", "json"];

pub fn run() {
    let mock = Mock::new().generated_tools(TOOLS);
    let server = mock.command();
    println!();
    print_row(&format!("{TOOLS} tools, ms"), FORMATS.map(str::to_owned));
    println!("|---|{}", "--:|".repeat(FORMATS.len()));
    for client in RealClient::ALL.map(RealClient::id) {
        let cell = |format| {
            let served = [BINARY, "tools", "--format", format, "--"];
            let seen = [BINARY, "tools", "--format", format, "--as", client, "--"];
            // Turn about, so that a busy moment of the machine falls on both.
            let lap = |_| (command(&served, &server, &[]), command(&seen, &server, &[]));
            let (served, seen): (Vec<_>, Vec<_>) = (0..LAPS).map(lap).unzip();
            let (served, seen) = (median(served), median(seen));
            format!(
                "{} / {} = {:.2}x",
                rounded(seen),
                rounded(served),
                seen / served
            )
        };
        print_row(
            &format!("`tools --as {client}`, against `tools`"),
            FORMATS.map(cell),
        );
    }
}
