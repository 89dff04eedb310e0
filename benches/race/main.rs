//! Races the release binary against mcpeek and the official Inspector, in a real pseudo-terminal,
//! on one generated server. `docs/performance.md` says how to run it. Linux only: it reads `/proc`.
#![cfg(test)]

mod contestants;
#[path = "../figures.rs"]
mod figures;
mod process;
mod results;
mod sandbox;
mod setup;
mod shared_definition;
mod strain;
#[path = "../../tests/support/mod.rs"]
mod support;
mod tap;
mod views;

use contestants::{Lap, Peers};
use figures::{median, print_heading, print_row, rounded};
use support::mock::{Era, Mock};

const SIZES: [usize; 3] = [20, 1_000, 10_000];
const LAPS: usize = 9;
/// It takes seconds a lap, and varies little.
const OFFICIAL_LAPS: usize = 3;

struct Heat {
    ours: Vec<Lap>,
    mcpeek: Vec<Lap>,
    official_screen: f64,
    our_command: f64,
    official_command: f64,
}

fn main() {
    let part = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let is_wanted = |name: &str| part.as_deref().is_none_or(|part| part == name);
    if is_wanted("peers") {
        race(&Peers::find());
    }
    if is_wanted("strain") {
        strain::run();
    }
    if is_wanted("results") {
        results::run();
    }
    if is_wanted("views") {
        views::run();
    }
    if is_wanted("tap") {
        tap::run();
    }
    if is_wanted("setup") {
        setup::run();
    }
    if is_wanted("sandbox") {
        sandbox::run();
    }
    if is_wanted("schemas") {
        shared_definition::run();
    }
}

/// The peers speak only the `initialize` revisions by default, so we pay for our probe of the era.
fn server(tools: usize) -> Mock {
    Mock::new().era(Era::Legacy).generated_tools(tools)
}

fn race(peers: &Peers) {
    let heats = SIZES.map(|size| {
        let mock = server(size);
        let server = mock.command();
        // Turn about, so that a busy moment of the machine falls on both.
        let (ours, mcpeek) = (0..LAPS)
            .map(|_| (contestants::ours(&server), peers.mcpeek(&server)))
            .unzip();
        Heat {
            ours,
            mcpeek,
            official_screen: median((0..OFFICIAL_LAPS).map(|_| peers.official_screen(&server))),
            our_command: median((0..LAPS).map(|_| contestants::our_command(&server))),
            official_command: median((0..OFFICIAL_LAPS).map(|_| peers.official_command(&server))),
        }
    });
    let of = |laps: &[Lap], figure: fn(&Lap) -> f64| median(laps.iter().map(figure));
    let row = |label: &str, pair: &dyn Fn(&Heat) -> (f64, f64)| {
        let cell = |(ours, theirs)| {
            format!(
                "{} / {} = {:.2}x",
                rounded(ours),
                rounded(theirs),
                ours / theirs
            )
        };
        print_row(label, heats.iter().map(pair).map(cell));
    };
    let against_mcpeek =
        |figure| move |heat: &Heat| (of(&heat.ours, figure), of(&heat.mcpeek, figure));
    print_heading(&SIZES);
    row(
        "Launch to list, ms, against mcpeek",
        &against_mcpeek(|lap| lap.listed),
    );
    row(
        "Launch to every cost and verdict, ms, against the official TUI's list",
        &|heat| (of(&heat.ours, |lap| lap.judged), heat.official_screen),
    );
    row("The same, against mcpeek's bare list", &|heat| {
        (
            of(&heat.ours, |lap| lap.judged),
            of(&heat.mcpeek, |lap| lap.listed),
        )
    });
    row(
        "Key to screen, ms, against mcpeek",
        &against_mcpeek(|lap| lap.key),
    );
    row(
        "Resident memory, MiB, against mcpeek",
        &against_mcpeek(|lap| lap.memory),
    );
    row(
        "`tools --format json`, ms, against the official CLI",
        &|heat| (heat.our_command, heat.official_command),
    );
}
