//! Changes since the baseline, as findings.

use super::{Finding, Outcome};
use crate::base::i18n::Message;
use crate::judge::diff::{Change, ChangeKind, Diff};
use crate::msg;

/// One finding for each of `changes`, worded by `finding`. The clause holds if there is none and both catalogs came
/// whole.
pub(super) fn findings<'a>(
    diff: &Diff,
    changes: impl Iterator<Item = &'a Change>,
    finding: impl Fn(Message) -> Finding,
) -> Outcome {
    let found = changes.map(|change| {
        let is_gone = change.kind == ChangeKind::Removed;
        let names_itself = change.is_whole() || change.tool().is_none();
        let mut finding = finding(if names_itself {
            msg!(
                "rule-c-3-subject",
                subject = change.subject.label(),
                what = change.message()
            )
        } else {
            change.message()
        });
        if !names_itself && !is_gone {
            finding = finding.at(&change.pointer);
        }
        match change.tool() {
            Some(name) => Outcome::from(finding).for_tool_named(name),
            None => finding.into(),
        }
    });
    found.collect::<Outcome>().or(|| match diff.unfinished[..] {
        [] => Outcome::holds(),
        _ => Outcome::unjudged(msg!("rule-c-3-unfinished")),
    })
}
