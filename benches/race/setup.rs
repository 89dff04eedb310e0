//! Twenty servers that each take a second to start. All should be listed within three.

use std::path::Path;
use std::time::Instant;

use serde_json::{Map, json};

use crate::contestants::{DOWN, UP, key_to_screen, launch};
use crate::figures::{median, milliseconds_of, milliseconds_since, print_row, rounded};
use crate::process::resident_mebibytes;
use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::{Era, Fault, Mock, Record};

const SERVERS: usize = 20;
const TOOLS: usize = 20;
const START_MILLISECONDS: u64 = 1_000;
const LAPS: usize = 5;
const ALL: [&str; 3] = ["--all", "--config", "servers.json"];

struct SetupLap {
    listed: f64,
    usual_key: f64,
    slowest_key: f64,
    memory: f64,
    command: f64,
}

pub fn run() {
    let laps: Vec<_> = (0..LAPS).map(|_| lap()).collect();
    println!("\n| {SERVERS} servers of {TOOLS} tools, each 1 s to start | |\n|---|--:|");
    let row = |label, figure: fn(&SetupLap) -> f64| {
        print_row(label, [rounded(median(laps.iter().map(figure)))])
    };
    row("Consent to all listed and counted, ms", |lap| lap.listed);
    row("Key to screen meanwhile, ms", |lap| lap.usual_key);
    row("The slowest of those keys, ms", |lap| lap.slowest_key);
    row("Resident memory, MiB", |lap| lap.memory);
    row("`tools --all`, ms", |lap| lap.command);
}

fn lap() -> SetupLap {
    let mock = Mock::new()
        .era(Era::Legacy)
        .generated_tools(TOOLS)
        .fault(Fault::SlowStart(START_MILLISECONDS));
    let (sandbox, command) = (Sandbox::new(), mock.command());
    let entry = |index| {
        (
            format!("server-{index:02}"),
            json!({"command": command[0], "args": command[1..]}),
        )
    };
    let entries: Map<_, _> = (0..SERVERS).map(entry).collect();
    sandbox.write(ALL[2], json!({"mcpServers": entries}).to_string());

    let mut terminal = launch(&sandbox, &[BINARY], &ALL.map(str::to_owned));
    terminal.wait_for("Open these");
    let start = Instant::now();
    terminal.send("\r").wait_for("not counted");
    let all = format!("{SERVERS} servers · {} tools", SERVERS * TOOLS);
    let mut keys = Vec::new();
    for key in [DOWN, UP].into_iter().cycle() {
        keys.push(key_to_screen(&mut terminal, key));
        if terminal.screen().contents().contains(&all) {
            break;
        }
        assert!(start.elapsed().as_secs() < 60, "some server never listed");
    }
    let (listed, memory) = (
        milliseconds_since(start),
        resident_mebibytes(terminal.pid()),
    );
    terminal.send("q").exit_code();
    for record in mock.records() {
        if let Record::Started(pid) = record {
            assert!(
                !Path::new(&format!("/proc/{pid}")).exists(),
                "a server outlived the screen"
            );
        }
    }
    SetupLap {
        listed,
        slowest_key: keys.iter().copied().fold(0.0, f64::max),
        usual_key: median(keys),
        memory,
        command: milliseconds_of(|| sandbox.run(["tools"].into_iter().chain(ALL)).exited(0)),
    }
}
