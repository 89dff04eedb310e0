use crate::judge::rules::evidence::{ExpectedFile, Gate, Project};
use crate::judge::rules::prelude::*;

/// The lowest test coverage that passes, in tenths of a percent.
const LOWEST_COVERAGE: u32 = 800;

pub static RULE: Rule = Rule {
    id: "C-22",
    kinds: &[RuleKind::Gate],
    parts: &[RulePart::convention(&[
        Clause::project(figures).unless(nothing_quoted),
        Clause::gate(runs).unless(nothing_quoted),
    ])],
};

fn nothing_quoted(evidence: &Evidence) -> Option<Outcome> {
    let project = evidence.project.as_ref()?;
    let documents = [&project.readme, &project.french_readme, &project.changelog];
    let unread = documents.into_iter().find_map(|document| match document {
        ExpectedFile::Broken(broken) => Some(&broken.cause),
        ExpectedFile::Missing => project.cut_short.as_ref(),
        ExpectedFile::Read(_) => None,
    });
    match unread {
        Some(cause) => Some(Outcome::unjudged(cause.clone())),
        None if project.quoted_figures.is_empty() => Some(Outcome::absent(msg!("rule-c-22-none"))),
        None => None,
    }
}

fn figures(_: &Evidence, project: &Project) -> Outcome {
    let findings = project.quoted_figures.iter().flat_map(|figure| {
        let finding = |message| figure.at.clone().finding(message);
        let unproven = figure.run.is_none();
        let is_low = figure.coverage.is_some_and(|it| it < LOWEST_COVERAGE);
        let low = finding(msg!("rule-c-22-low", figure = &figure.text));
        [
            unproven.then(|| finding(msg!("rule-c-22-no-run", figure = &figure.text))),
            is_low.then(|| low.fix(msg!("rule-c-22-fix-low"))),
        ]
    });
    Outcome::checked(findings.flatten())
}

fn runs(_: &Evidence, gate: &Gate) -> Outcome {
    let judged = gate.runs.values().map(|found| match found {
        Ok(()) => Outcome::holds(),
        Err(cause) => Outcome::unjudged(cause.clone()),
    });
    judged
        .collect::<Outcome>()
        .or(|| Outcome::absent(msg!("rule-c-22-no-ids")))
}
