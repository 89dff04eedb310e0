//! The crate's own source files, and the boundaries that they keep.

use std::fs;
use std::path::{Path, PathBuf};

pub fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut found = Vec::new();
    let mut pending = vec![root.join(folder)];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(
                fs::read_dir(&path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if path.extension().is_some_and(|it| it == extension) {
            let text = fs::read_to_string(&path).unwrap();
            found.push((path.strip_prefix(root).unwrap().to_owned(), text));
        }
    }
    assert!(!found.is_empty(), "no .{extension} file in {folder}");
    found
}

fn uses(files: Vec<(PathBuf, String)>, names: &[&str]) -> Vec<String> {
    let pattern = regex::Regex::new(&format!(r"\b({})", names.join("|"))).unwrap();
    let lines = files
        .iter()
        .flat_map(|(path, text)| text.lines().map(move |line| (path, line)));
    lines
        .filter(|(_, line)| !line.trim_start().starts_with("//") && pattern.is_match(line))
        .map(|(path, line)| format!("{}: {}", path.display(), line.trim()))
        .collect()
}

#[test]
fn the_pure_modules_do_no_io_and_know_no_terminal_runtime_or_sdk() {
    let pure = [
        "protocol/catalog",
        "protocol/schema",
        "protocol/form",
        "protocol/content",
        "protocol/json",
        "judge",
        "base/text",
        "report/document",
    ];
    let mut sources = files("src", "rs");
    sources.retain(|(path, _)| {
        let module = path.with_extension("");
        pure.iter()
            .any(|name| module.starts_with(Path::new("src").join(name)))
    });
    let outside = [
        "ratatui::",
        "crossterm::",
        "tokio::",
        "rmcp::",
        "reqwest::",
        "std::fs",
        "std::process",
    ];
    let layers = ["crate::tui", "crate::cli", "crate::system::storage"];
    assert_eq!(uses(sources, &[&outside[..], &layers].concat()), [""; 0]);
}

#[test]
fn only_the_session_knows_rmcp() {
    let mut sources = files("src", "rs");
    sources.retain(|(path, _)| !path.starts_with("src/sources/session"));
    assert_eq!(uses(sources, &["rmcp::"]), [""; 0]);
}
