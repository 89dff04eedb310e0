//! What a tap adds to a connection, beside none and beside `socat`, which only copies bytes.
//!
//! The server is `cat`, so that the relay's share is not lost in a real server's time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use mcp_inspect::system::storage::Home;
use mcp_inspect::system::taps::TapStore;

use crate::figures::{median, milliseconds_of, print_row, rounded};
use crate::process::{peak_mebibytes, resident_mebibytes};
use crate::support::binary::Sandbox;

const STARTS: usize = 31;
const ROUNDS: usize = 10;
const CALLS_A_ROUND: usize = 500;
/// Between calls, as in real use, where every thread is asleep when one comes.
const PAUSE: Duration = Duration::from_millis(6);
const SPACED_CALLS: usize = 300;
const FRAMES: usize = 1_000_000;

struct Client {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    calls: usize,
}

impl Client {
    fn start(command: &mut Command) -> Self {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.expect("this part needs socat");
        Self {
            input: child.stdin.take().unwrap(),
            output: BufReader::new(child.stdout.take().unwrap()),
            child,
            calls: 0,
        }
    }

    /// The microseconds that a frame takes to come back. Requests and their replies alternate.
    fn call(&mut self) -> f64 {
        let rest = match self.calls % 2 {
            0 => {
                r#""method":"tools/call","params":{"name":"get_book","arguments":{"isbn":"9780000000019"}}"#
            }
            _ => {
                r#""result":{"content":[{"type":"text","text":"Around the World in Eighty Days"}]}"#
            }
        };
        let sent = format!("{{\"jsonrpc\":\"2.0\",\"id\":{},{rest}}}\n", self.calls / 2);
        let mut received = String::with_capacity(sent.len());
        self.calls += 1;
        let start = Instant::now();
        self.input.write_all(sent.as_bytes()).unwrap();
        self.output.read_line(&mut received).unwrap();
        let elapsed = start.elapsed();
        assert_eq!(received, sent);
        elapsed.as_secs_f64() * 1e6
    }

    fn end(mut self) {
        drop(self.input);
        assert!(self.child.wait().unwrap().success());
    }
}

pub fn run() {
    let sandbox = Sandbox::new();
    let mut socat = Command::new("socat");
    socat.args(["STDIO", "EXEC:cat,pipes"]);
    let mut commands = [
        Command::new("cat"),
        socat,
        sandbox.command(["tap", "--", "cat"]),
    ];
    println!(
        "\n| | Direct | socat | tap | Added by tap, over added by socat |\n|---|--:|--:|--:|--:|"
    );

    let first_reply = |command: &mut Command| {
        let mut client = None;
        let elapsed = milliseconds_of(|| client.insert(Client::start(command)).call());
        client.unwrap().end();
        elapsed
    };
    let starts: Vec<_> = (0..STARTS)
        .map(|_| commands.each_mut().map(first_reply))
        .collect();
    compare("Launch to first reply, ms", &starts);

    // Turn about, so that a busy moment of the machine falls on all three.
    let mut clients = commands.each_mut().map(Client::start);
    let after_a_pause = |client: &mut Client| {
        thread::sleep(PAUSE);
        client.call()
    };
    let spaced: Vec<_> = (0..SPACED_CALLS)
        .map(|_| clients.each_mut().map(after_a_pause))
        .collect();
    compare("A call after a pause, µs", &spaced);
    let round = |client: &mut Client| {
        thread::sleep(10 * PAUSE);
        median((0..CALLS_A_ROUND).map(|_| client.call()))
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| clients.each_mut().map(round)).collect();
    compare("Calls back to back, µs", &rounds);
    clients.into_iter().for_each(Client::end);

    let [.., tap] = &mut commands;
    memory(Client::start(tap), &sandbox);
}

fn compare(label: &str, laps: &[[f64; 3]]) {
    let [direct, socat, tap] = [0, 1, 2].map(|column| median(laps.iter().map(|lap| lap[column])));
    let ratio = format!("{:.2}x", (tap - direct) / (socat - direct));
    print_row(
        label,
        [direct, socat, tap].map(rounded).into_iter().chain([ratio]),
    );
}

fn memory(mut client: Client, sandbox: &Sandbox) {
    println!("\n| Frames through the tap | Resident, MiB |\n|---|--:|");
    let pid = client.child.id();
    for frames in [1_000, FRAMES / 10, FRAMES / 2, FRAMES] {
        while client.calls * 2 < frames {
            client.call();
        }
        print_row(&frames.to_string(), [rounded(resident_mebibytes(pid))]);
    }
    print_row("At the most", [rounded(peak_mebibytes(pid).unwrap())]);
    client.end();
    let tap = TapStore::of(&Home::at(sandbox.home())).list().remove(0);
    let gaps = std::fs::read_to_string(&tap.path)
        .unwrap()
        .matches("\"overflow\"")
        .count();
    println!(
        "\nThe recording ends at {} MiB, with {gaps} gaps for overflow.",
        tap.bytes >> 20
    );
}
