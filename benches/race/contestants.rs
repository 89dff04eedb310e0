//! One lap of each inspector. Times are in milliseconds, until the terminal has the text.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::figures::{median, milliseconds_of, milliseconds_since};
use crate::process::resident_mebibytes;
use crate::support::binary::{BINARY, Sandbox};
use crate::support::terminal::Terminal;

pub const DOWN: &str = "\x1b[B";
pub const UP: &str = "\x1b[A";
const SIZE: (u16, u16) = (120, 36);
const FIRST_TOOL: &str = "tool_00000";
const KEYS_A_LAP: usize = 11;
/// As fast as a held key repeats.
pub const BETWEEN_KEYS: Duration = Duration::from_millis(30);

pub struct Lap {
    pub listed: f64,
    pub judged: f64,
    pub key: f64,
    pub memory: f64,
}

pub struct Peers(String);

pub fn launch(sandbox: &Sandbox, program: &[&str], server: &[String]) -> Terminal {
    let words: Vec<_> = program
        .iter()
        .copied()
        .chain(server.iter().map(String::as_str))
        .collect();
    Terminal::start(sandbox, &words, SIZE)
}

/// The header gets its verdicts last, once every tool is counted and judged.
pub fn is_judged(screen: &vt100::Screen) -> bool {
    screen
        .rows(0, SIZE.0)
        .next()
        .is_some_and(|header| header.contains('✓'))
}

pub fn key_to_screen(terminal: &mut Terminal, key: &str) -> f64 {
    thread::sleep(BETWEEN_KEYS);
    milliseconds_of(|| terminal.send_and_await_output(key))
}

fn lap(program: &[&str], server: &[String], is_done: fn(&vt100::Screen) -> bool) -> Lap {
    let sandbox = Sandbox::new();
    let start = Instant::now();
    let mut terminal = launch(&sandbox, program, server);
    terminal.wait_for(FIRST_TOOL);
    let listed = milliseconds_since(start);
    terminal.wait_until(is_done);
    let judged = milliseconds_since(start);
    let key = median((0..KEYS_A_LAP).map(|_| key_to_screen(&mut terminal, DOWN)));
    let memory = resident_mebibytes(terminal.pid());
    terminal.send("q").exit_code();
    Lap {
        listed,
        judged,
        key,
        memory,
    }
}

pub fn command(program: &[&str], server: &[String], after: &[&str]) -> f64 {
    let sandbox = Sandbox::new();
    let mut command = Command::new(program[0]);
    command
        .args(&program[1..])
        .args(server)
        .args(after)
        .envs(sandbox.variables())
        .stdin(Stdio::null());
    let start = Instant::now();
    let output = command.output().unwrap();
    let elapsed = milliseconds_since(start);
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains(FIRST_TOOL)
    );
    elapsed
}

pub fn ours(server: &[String]) -> Lap {
    lap(&[BINARY, "--"], server, is_judged)
}

pub fn our_command(server: &[String]) -> f64 {
    command(&[BINARY, "tools", "--format", "json", "--"], server, &[])
}

impl Peers {
    pub fn find() -> Self {
        Self(
            env::var("MCP_INSPECT_PEERS")
                .expect("set MCP_INSPECT_PEERS to the folder given to benches/install-peers"),
        )
    }

    pub fn mcpeek(&self, server: &[String]) -> Lap {
        lap(&[&format!("{}/bin/mcpeek", self.0)], server, |_| true)
    }

    /// It waits for a key to connect and for another to show the tools; both are pressed at once.
    pub fn official_screen(&self, server: &[String]) -> f64 {
        let (sandbox, words) = (Sandbox::new(), self.official("--tui"));
        let start = Instant::now();
        let mut terminal = launch(&sandbox, &words.each_ref().map(String::as_str), server);
        terminal
            .wait_for("Connect")
            .send("c")
            .wait_for("Disconnect]")
            .send("t")
            .wait_for(FIRST_TOOL);
        milliseconds_since(start)
    }

    pub fn official_command(&self, server: &[String]) -> f64 {
        command(
            &self.official("--cli").each_ref().map(String::as_str),
            server,
            &["--method", "tools/list"],
        )
    }

    fn official(&self, mode: &str) -> [String; 5] {
        let packages = format!("{}/node_modules", self.0);
        [
            "env".to_owned(),
            "MCP_AUTO_OPEN_ENABLED=false".to_owned(),
            format!("{packages}/.bin/node"),
            format!("{packages}/.bin/mcp-inspector"),
            mode.to_owned(),
        ]
    }
}
