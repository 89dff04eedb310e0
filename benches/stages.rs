//! Counting, judging and drawing, each alone, in milliseconds.
#![cfg(test)]

mod figures;
#[path = "../tests/support/mod.rs"]
mod support;

use std::sync::Arc;

use figures::{median, milliseconds_of, print_heading, print_row, rounded};
use mcp_inspect::judge::analysis::Analyser;
use mcp_inspect::judge::cost::Costs;
use mcp_inspect::judge::rules::{Evidence, Selection};
use mcp_inspect::protocol::catalog::Tool;
use mcp_inspect::system::target::Target;
use serde_json::json;
use support::mock::Mock;
use support::screen::Inspector;

const SIZES: [usize; 3] = [20, 1_000, 10_000];
const RUNS: usize = 9;

fn main() {
    let mocks = SIZES.map(|size| Mock::new().generated_tools(size));
    let mut inspectors = mocks
        .each_ref()
        .map(|mock| Inspector::on(Target::command(mock.command())));
    let mut row = |label: &str, run: &dyn Fn(&mut Inspector) -> f64| {
        let cell = |inspector: &mut Inspector| rounded(median((0..RUNS).map(|_| run(inspector))));
        print_row(label, inspectors.iter_mut().map(cell));
    };
    print_heading(&SIZES);
    row("Count", &|it| {
        milliseconds_of(|| {
            Costs::of(
                &it.state.inspection.catalog,
                it.state.inspection.evidence.tokenizer,
            )
        })
    });
    row("Judge", &|it| {
        let mut analyser = Analyser::new(&Selection::default());
        analyser.count(&it.state.inspection.evidence);
        milliseconds_of(|| analyser.analyse(it.state.inspection.evidence.clone(), &[]))
    });
    row("Count and judge again, one tool changed", &|it| {
        let mut analyser = Analyser::new(&Selection::default());
        analyser.analyse(it.state.inspection.evidence.clone(), &[]);
        let changed = with_one_change(&it.state.inspection.evidence);
        milliseconds_of(|| analyser.analyse(changed, &[]))
    });
    for (screen, key) in [("Tools", "1"), ("Rules", "2"), ("Cost", "3"), ("Wire", "5")] {
        row(&format!("Draw {screen} at 120x36, after a move"), &|it| {
            it.size = (120, 36);
            it.press(key).press("down");
            milliseconds_of(|| it.buffer())
        });
    }
}

fn with_one_change(evidence: &Evidence) -> Evidence {
    let mut catalog = (*evidence.catalog).clone();
    catalog.tools.entries[0] = Arc::new(Tool::new(
        json!({"name": "changed", "inputSchema": {"type": "object"}}),
    ));
    Evidence {
        catalog: Arc::new(catalog),
        ..evidence.clone()
    }
}
