//! Medians and Markdown tables, for both benchmarks.

use std::time::Instant;

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn milliseconds_of<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let elapsed = milliseconds_since(start);
    drop(result);
    elapsed
}

/// Three significant digits or so.
pub fn rounded(value: f64) -> String {
    match value {
        ..1.0 => format!("{value:.2}"),
        1.0..20.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

pub fn print_heading(sizes: &[usize]) {
    println!();
    print_row("", sizes.iter().map(|size| format!("{size} tools")));
    println!("|---|{}", "--:|".repeat(sizes.len()));
}

pub fn print_row(label: &str, cells: impl IntoIterator<Item = String>) {
    println!(
        "| {label} | {} |",
        cells.into_iter().collect::<Vec<_>>().join(" | ")
    );
}
