//! The binary alone: idle, with a huge list, a huge result, and a flood.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::contestants::{self, DOWN, UP, is_judged, key_to_screen, launch};
use crate::figures::{median, print_heading, print_row, rounded};
use crate::process::{cpu_milliseconds, resident_mebibytes};
use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::{Mock, Step};
use crate::support::terminal::Terminal;

const SIZES: [usize; 3] = [10_000, 30_000, 100_000];
const CTRL_S: &str = "\x13";
/// It switches language, so it changes the screen whatever has the focus.
const F2: &str = "\x1bOQ";

pub fn run() {
    let laps = SIZES.map(|size| contestants::ours(&crate::server(size).command()));
    print_heading(&SIZES);
    print_row(
        "Launch to every cost and verdict, ms",
        laps.iter().map(|lap| rounded(lap.judged)),
    );
    print_row("Key to screen, ms", laps.iter().map(|lap| rounded(lap.key)));
    print_row(
        "Resident memory, MiB",
        laps.iter().map(|lap| rounded(lap.memory)),
    );
    println!();

    idle();
    let log = || vec![Step::Log(json!("one more line of a flood"))];
    let keys = |terminal: &mut Terminal| {
        let times: Vec<_> = (0..80).map(|_| key_to_screen(terminal, F2)).collect();
        let worst = times.iter().copied().fold(0.0, f64::max);
        format!(
            "a key takes {} ms, and {} ms at worst",
            rounded(median(times)),
            rounded(worst)
        )
    };
    during(
        "a 10 MB result on one line",
        Step::LongText("lorem ipsum ".into(), 850_000),
        keys,
    );
    during("20,000 notifications", Step::Repeat(20_000, log()), keys);
    during(
        "a flood that never ends",
        Step::Repeat(usize::MAX, log()),
        |terminal| {
            let samples = (0..6).map(|_| {
                thread::sleep(Duration::from_secs(4));
                rounded(resident_mebibytes(terminal.pid()))
            });
            let samples = samples.collect::<Vec<_>>().join(", ");
            format!("resident MiB every 4 s: {samples}; then {}", keys(terminal))
        },
    );
}

fn idle() {
    let (sandbox, mock) = (Sandbox::new(), crate::server(20));
    let mut terminal = launch(&sandbox, &[BINARY, "--"], &mock.command());
    terminal.wait_until(is_judged).send(DOWN).send(UP);
    thread::sleep(Duration::from_secs(1));
    let before = cpu_milliseconds(terminal.pid());
    thread::sleep(Duration::from_secs(5));
    println!(
        "Idle for 5 s: {} ms of CPU",
        rounded(cpu_milliseconds(terminal.pid()) - before)
    );
    terminal.send("q").exit_code();
}

fn during(what: &str, answer: Step, measure: impl Fn(&mut Terminal) -> String) {
    let (sandbox, mock) = (
        Sandbox::new(),
        Mock::new().tool("strain").on_call("strain", [answer]),
    );
    let mut terminal = launch(
        &sandbox,
        &[BINARY, "--log-level", "debug", "--"],
        &mock.command(),
    );
    terminal
        .wait_until(is_judged)
        .send("\r")
        .wait_for("Ctrl+S")
        .send(CTRL_S);
    mock.wait_for("tools/call");
    println!("During {what}: {}", measure(&mut terminal));
    terminal.send("\x03").exit_code();
}
