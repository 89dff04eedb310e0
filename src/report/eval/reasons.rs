//! The lines that explain a case's state, in every format.

use crate::base::i18n::{Locale, Message};
use crate::inspection::eval::Judged;
use crate::judge::eval::{Attempt, CaseVerdict, Grade, tally};
use crate::msg;

pub(super) fn reasons(judged: &Judged, locale: &Locale) -> Vec<String> {
    let mut reasons = match &judged.verdict {
        CaseVerdict::Passed if judged.case.has_prose_expectations && judged.attempts.is_none() => {
            vec![msg!("eval-prose-unjudged")]
        }
        CaseVerdict::Passed => Vec::new(),
        CaseVerdict::Failed(faults) => faults.clone(),
        CaseVerdict::NotRun(reason) if was_started(judged) => vec![reason.clone()],
        CaseVerdict::NotRun(reason) => vec![msg!("eval-not-run", reason = reason)],
    };
    reasons.extend(of_attempts(super::attempts(judged)));
    reasons.iter().map(|reason| locale.say(reason)).collect()
}

fn was_started(judged: &Judged) -> bool {
    !judged.calls.is_empty() || !super::attempts(judged).is_empty()
}

/// The reasons from all attempts, the worst first. One that several runs share is said once, with their number.
pub(super) fn of_attempts(attempts: &[Attempt]) -> Vec<Message> {
    let all = || attempts.iter();
    let grades = |is_met| {
        let grades = move || {
            all()
                .flat_map(|it| &it.grades)
                .filter(move |it| it.is_met == is_met)
        };
        let counted = tally(grades().map(|grade| &grade.expectation)).into_iter();
        counted.filter_map(move |(expectation, count)| {
            Some((
                grade(grades().find(|it| it.expectation == *expectation)?),
                count,
            ))
        })
    };
    let remarks = all()
        .flat_map(|it| tally(&it.remarks))
        .map(|(remark, _)| remark.clone());
    let counted = (tally(all().flat_map(|it| it.faults.clone())).into_iter())
        .chain(grades(Some(false)))
        .chain(tally(all().filter_map(|it| it.gap.clone())))
        .chain(grades(None))
        .chain(tally(remarks))
        .chain(grades(Some(true)));
    let with_count = |(reason, count): (Message, usize)| match attempts.len() {
        1 => reason,
        runs => msg!("eval-in-runs", reason = reason, count = count, runs = runs),
    };
    counted.map(with_count).collect()
}

fn grade(
    Grade {
        expectation,
        is_met,
        reason,
    }: &Grade,
) -> Message {
    match is_met {
        Some(true) => msg!("grade-met", expectation = expectation, reason = reason),
        Some(false) => msg!("grade-unmet", expectation = expectation, reason = reason),
        None => msg!(
            "grade-unreadable",
            expectation = expectation,
            reason = reason
        ),
    }
}
