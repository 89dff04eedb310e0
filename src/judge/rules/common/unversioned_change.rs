use semver::Version;

use crate::judge::rules::changes;
use crate::judge::rules::evidence::{Project, Prose};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Catalog;

pub static RULE: Rule = Rule {
    id: "C-3",
    kinds: &[RuleKind::Static],
    parts: &[
        RulePart::convention(&[
            Clause::list(served_version).unless(scope::unseen_handshake),
            Clause::project(package_version),
            Clause::project(changelog_entry),
        ]),
        RulePart::warning(&[Clause::baseline(breaking_changes).unless(scope::unseen_handshake)]),
    ],
};

fn served_version(evidence: &Evidence) -> Outcome {
    let server = evidence.server();
    match server.version().filter(|version| !version.is_empty()) {
        None => Outcome::unjudged(msg!("rule-c-3-no-version")),
        Some(version) if Version::parse(version).is_ok() => Outcome::holds(),
        Some(version) => Finding::new(msg!("rule-c-3-not-semver", version = version)).into(),
    }
}

fn package_version(evidence: &Evidence, project: &Project) -> Outcome {
    project.judge_package(|package| {
        // If the server gives the same version as the package, a fault in it has already been reported.
        let own = package.version.text();
        let own = own.filter(|version| Some(*version) != evidence.server().version());
        let faulty = own.filter(|version| Version::parse(version).is_err());
        Outcome::checked(faulty.map(|version| {
            let message = msg!("rule-c-3-not-semver", version = version);
            package.locate(&package.version).finding(message)
        }))
    })
}

fn changelog_entry(evidence: &Evidence, project: &Project) -> Outcome {
    project.judge_document(
        &project.changelog,
        "CHANGELOG.md",
        |changelog| match project.version().or(evidence.server().version()) {
            None => Outcome::unjudged(msg!("rule-c-3-no-version")),
            Some(version) if has_entry(changelog, version) => Outcome::holds(),
            Some(version) => Finding::new(msg!("rule-c-3-no-entry", version = version))
                .in_file(&changelog.file, None)
                .into(),
        },
    )
}

/// Whether a heading names the version, or a line starts with it. `1.2.0` does not match `1.2.0-rc.1`.
fn has_entry(changelog: &Prose, version: &str) -> bool {
    let is_boundary = |it: char| !it.is_ascii_alphanumeric() && !".-+".contains(it);
    let is_version = |word: &str| word.trim_start_matches('v').trim_end_matches('.') == version;
    let headings = changelog.sections.iter();
    let mut in_headings = headings.flat_map(|section| section.title.split(is_boundary));
    let mut line_starts = changelog.text.lines().filter_map(|line| {
        let mut words = line.split(is_boundary);
        words.find(|word| word.contains(|it: char| it.is_ascii_alphanumeric()))
    });
    in_headings.any(is_version) || line_starts.any(is_version)
}

fn breaking_changes(evidence: &Evidence, baseline: &Catalog) -> Outcome {
    let (old, new) = (baseline.server.version(), evidence.server().version());
    let parsed = |version: Option<&str>| Version::parse(version?).ok();
    let is_announced = match (parsed(old), parsed(new)) {
        (Some(old), Some(new)) => Some(allows_breaking(&old, &new)),
        _ => (old == new).then_some(false),
    };
    if is_announced == Some(true) {
        return Outcome::holds();
    }
    let diff = evidence.changes_since(baseline);
    if is_announced.is_none() && diff.breaking().next().is_some() {
        return Outcome::unjudged(msg!("rule-c-3-not-comparable"));
    }
    changes::findings(&diff, diff.breaking(), |change| {
        Finding::new(msg!("rule-c-3-breaking", change = change)).fix(msg!("rule-c-3-fix-breaking"))
    })
}

fn allows_breaking(old: &Version, new: &Version) -> bool {
    new.major > old.major || (new.major == 0 && old.major == 0 && new.minor > old.minor)
}
