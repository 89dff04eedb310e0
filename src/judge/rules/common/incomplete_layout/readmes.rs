//! What each README must hold.

use crate::judge::rules::evidence::{MarkdownSection, Project, Prose};
use crate::judge::rules::prelude::*;

const TOO_MANY_LINES: usize = 500;
const FEWEST_REMEDIES: usize = 5;

/// The standard's name for a section, then the words that a heading may use for it.
type Heading = (&'static str, &'static [&'static str]);

const TROUBLESHOOTING: Heading = (
    "Troubleshooting",
    &["troubleshoot", "dépannage", "depannage", "problème"],
);
const SECTIONS: [Heading; 6] = [
    ("Installation", &["install"]),
    ("Configuration", &["configur"]),
    ("Tools", &["tools", "outils"]),
    ("Examples", &["example", "exemple"]),
    TROUBLESHOOTING,
    ("License", &["license", "licence"]),
];

pub fn check(_: &Evidence, project: &Project) -> Outcome {
    let readmes = [&project.readme, &project.french_readme].map(|it| it.read());
    let found = readmes.into_iter().flatten().flat_map(faults);
    let (found, rest) = match readmes {
        [Some(english), Some(french)] => {
            (found.chain(difference(english, french)), Outcome::holds())
        }
        _ => (
            found.chain(None),
            Outcome::unjudged(msg!("rule-c-18-no-readme")),
        ),
    };
    found.map(Outcome::from).collect::<Outcome>().and(rest)
}

fn faults(readme: &Prose) -> Vec<Finding> {
    let finding = |message, line| Finding::new(message).in_file(&readme.file, line);
    let mut findings = Vec::new();
    let lines = readme.text.lines().count();
    if lines >= TOO_MANY_LINES {
        findings.push(finding(msg!("rule-c-18-long-readme", count = lines), None));
    }
    if !readme
        .code
        .iter()
        .any(|code| code.is_block && !code.text.trim().is_empty())
    {
        findings.push(finding(msg!("rule-c-18-no-example"), None));
    }
    let missing = SECTIONS
        .iter()
        .filter(|it| sections(readme, it).next().is_none());
    let missing: Vec<_> = missing.map(|(name, _)| *name).collect();
    if !missing.is_empty() {
        let message = msg!(
            "rule-c-18-sections",
            count = missing.len(),
            sections = missing
        );
        findings.push(finding(message, None));
    }
    let remedies = sections(readme, &TROUBLESHOOTING).map(|it| (entries(it), it[0].line));
    if let Some((count, line)) = remedies.max().filter(|(count, _)| *count < FEWEST_REMEDIES) {
        findings.push(finding(
            msg!("rule-c-18-remedies", count = count),
            Some(line),
        ));
    }
    findings
}

/// Each section with such a heading, followed by its subsections.
fn sections<'a>(
    readme: &'a Prose,
    (_, words): &Heading,
) -> impl Iterator<Item = &'a [MarkdownSection]> {
    let all = readme.sections.iter().enumerate();
    all.filter_map(move |(start, section)| {
        let title = section.title.to_lowercase();
        words.iter().find(|word| title.contains(**word))?;
        let below = readme.sections[start + 1..].iter();
        let count = below.take_while(|it| it.depth > section.depth).count();
        readme.sections.get(start..=start + count)
    })
}

/// Counts a section's entries: its subsections, or its list items, table rows or bold questions.
fn entries(section: &[MarkdownSection]) -> usize {
    let listed = section.iter().map(|it| it.entries).sum::<usize>();
    listed.max(section.len() - 1)
}

/// The first difference in structure. Two READMEs match when their headings have the same depths in the same order.
fn difference(english: &Prose, french: &Prose) -> Option<Finding> {
    let depth = |readme: &Prose, index: usize| readme.sections.get(index).map(|it| it.depth);
    let longest = english.sections.len().max(french.sections.len());
    let first = (0..longest).find(|index| depth(english, *index) != depth(french, *index))?;
    let (ours, theirs) = (french.sections.len(), english.sections.len());
    let message = msg!(
        "rule-c-18-structure",
        heading = first + 1,
        french = ours,
        english = theirs
    );
    let line = french.sections.get(first).map(|section| section.line);
    Some(Finding::new(message).in_file(&french.file, line))
}
