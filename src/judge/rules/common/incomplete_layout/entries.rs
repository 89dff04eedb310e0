//! The files and folders that each kind of project must have.

use crate::judge::rules::evidence::{Ecosystem, Project};
use crate::judge::rules::prelude::*;
use crate::judge::rules::project_files::Product;

/// Each entry lists its accepted spellings, the standard's first. One that ends in `/` is a folder,
/// and one that ends in `.*` takes any extension.
type Entries = &'static [&'static [&'static str]];

const LICENSE: &[&str] = &[
    "LICENSE",
    "LICENSE.*",
    "LICENCE",
    "LICENSE-MIT",
    "LICENSE-APACHE",
];

const COMMON: Entries = &[
    &["src/lib/", "src/lib.rs"],
    &["tests/"],
    &["evals/evals.json"],
    &["README.md"],
    &["README.fr.md", "docs/README.fr.md"],
    &["CHANGELOG.md"],
    &["examples/"],
    LICENSE,
];
const SERVING: Entries = &[
    &["src/server.*"],
    &["src/tools/"],
    &["src/schemas/"],
    &["docs/architecture.md"],
];
const SERVER: Entries = &[&["src/i18n/"], &["docs/tools.md"]];
const APP: Entries = &[&["src/ui/"], &["docs/ui-spec.md"]];
const EXTENSION: Entries = &[
    &["src/extension.*"],
    &["src/hooks/"],
    &["src/i18n/"],
    &["docs/compose.md"],
];

pub fn check(evidence: &Evidence, project: &Project) -> Outcome {
    let own: &[Entries] = match Product::of(evidence, project) {
        Product::Server => &[SERVING, SERVER],
        Product::App => &[SERVING, APP],
        Product::Extension => &[EXTENSION],
    };
    let roots = project.source_roots();
    let has = |spelling: &&str| match spelling.strip_prefix("src/") {
        Some(rest) => roots
            .iter()
            .any(|root| has_entry(project, &format!("{root}{rest}"))),
        None => has_entry(project, spelling),
    };
    // With no `src/` at all, saying so once is enough.
    let has_sources = has_entry(project, "src/");
    let first: &[&str] = if has_sources {
        entry_file(project)
    } else {
        &["src/"]
    };
    let others = own.iter().copied().flatten().chain(COMMON).copied();
    let others = others.filter(|entry| has_sources || !entry[0].starts_with("src/"));
    let missing = std::iter::once(first)
        .chain(others)
        .filter(|entry| !entry.iter().any(has))
        .map(|entry| project.lacks_file(entry[0]));
    let documents = [&project.readme, &project.french_readme, &project.changelog];
    let broken = documents
        .into_iter()
        .filter_map(|it| Some(it.broken()?.finding()));
    missing.collect::<Outcome>().and(Outcome::checked(broken))
}

fn entry_file(project: &Project) -> &'static [&'static str] {
    match project.package.read().map(|package| package.ecosystem) {
        Some(Ecosystem::Python) => &[
            "src/__main__.py",
            "src/main.py",
            "src/__init__.py",
            "src/index.py",
        ],
        Some(Ecosystem::Rust) => &["src/main.rs", "src/lib.rs"],
        Some(Ecosystem::Npm) | None => &["src/index.*", "src/main.*"],
    }
}

fn has_entry(project: &Project, spelling: &str) -> bool {
    match spelling.strip_suffix('*') {
        Some(stem) => project.files_under(stem).next().is_some(),
        None if spelling.ends_with('/') => project.files_under(spelling).next().is_some(),
        None => project.files.contains(spelling),
    }
}
