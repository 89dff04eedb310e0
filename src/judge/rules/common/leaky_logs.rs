use std::ops::Range;

use crate::base::i18n::Message;
use crate::base::text::fit;
use crate::judge::rules::evidence::{Observed, failure_text};
use crate::judge::rules::patterns::leaks::{self, Disclosure};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Transport;
use crate::protocol::wire;
use crate::protocol::wire::secrets::{self, Secret, SecretKind};

const LONGEST_QUOTE: usize = 80;

pub static RULE: Rule = Rule {
    id: "C-6",
    kinds: &[RuleKind::Static],
    parts: &[
        RulePart::warning(&[
            Clause::traffic(stack_traces),
            Clause::traffic(logged_secrets),
        ]),
        RulePart::convention(&[Clause::traffic(logged_details)]),
        RulePart::convention(&[Clause::review()]),
    ],
};

fn stack_traces(_: &Evidence, observed: &Observed) -> Outcome {
    let told = observed
        .concludes()
        .and_then(|_| failure_text(observed.result(), observed.error()));
    let Some(runtime) = told.as_deref().and_then(leaks::stack_trace) else {
        return observed.judge_call(|_| Outcome::holds());
    };
    let message = msg!("rule-c-6-stack-trace", runtime = runtime);
    let finding = match observed
        .texts()
        .find(|it| leaks::stack_trace(it.text).is_some())
    {
        Some(text) => observed.finding_at(&text.pointer, message),
        None => observed.finding(message),
    };
    observed.attribute(finding.fix(msg!("rule-c-6-fix-stack-trace")).into())
}

fn logged_secrets(evidence: &Evidence, observed: &Observed) -> Outcome {
    judge_log(evidence, observed, |text| {
        let found = secrets::find(text).into_iter();
        let found = found.filter(|secret| is_convincing(secret, text));
        let opens_key = secrets::opens_private_key(text.as_bytes());
        let kinds = found
            .map(|secret| (secret.kind, secret.range))
            .chain(opens_key.then_some((SecretKind::PrivateKey, 0..text.len())));
        let message = |kind: SecretKind| msg!("rule-c-6-secret", kind = kind.message());
        kinds
            .map(|(kind, range)| in_log(observed, message(kind), range))
            .collect()
    })
}

/// Whether a match is really a secret: "token: refreshed" is prose, but `token=swordfish` and "token: 4f9a1c" are not.
fn is_convincing(secret: &Secret, text: &str) -> bool {
    let (before, value) = (&text[..secret.range.start], &text[secret.range.clone()]);
    let is_prose = before.ends_with(' ') && !value.contains(|it: char| it.is_ascii_digit());
    secret.kind != SecretKind::Assignment || (value.len() >= 6 && !is_prose)
}

fn logged_details(evidence: &Evidence, observed: &Observed) -> Outcome {
    judge_log(evidence, observed, |text| {
        let findings = leaks::disclosures(text).into_iter().map(|(kind, seen)| {
            // A report must not repeat the personal data that it warns of.
            let message = match kind {
                Disclosure::Email => msg!("rule-c-6-email"),
                Disclosure::IpAddress => msg!("rule-c-6-ip-address"),
                Disclosure::AbsolutePath => msg!("rule-c-6-path"),
                Disclosure::HostName => msg!("rule-c-6-host", host = fit(seen, LONGEST_QUOTE)),
            };
            let start = text.find(seen).unwrap_or_default();
            in_log(observed, message, start..start + seen.len())
        });
        findings.collect()
    })
}

/// `range` is in the log's text: a whole line, or the data of a log message.
fn in_log(observed: &Observed, message: Message, range: Range<usize>) -> Finding {
    let finding = observed.finding(message).bytes(range);
    match observed.frame.kind {
        wire::Kind::Notification => finding.at("/params/data"),
        _ => finding,
    }
}

/// Runs `find` on a log. Over stdio, a clean banner proves nothing of what a call logs, so only a call gives a pass.
fn judge_log(
    evidence: &Evidence,
    observed: &Observed,
    find: impl Fn(&str) -> Vec<Finding>,
) -> Outcome {
    let is_stdio = evidence.server().transport == Transport::Stdio;
    match observed.log() {
        Some(log) => {
            let found: Outcome = find(&log.text).into_iter().map(Outcome::from).collect();
            found.or(|| {
                observed.unless_masked(if is_stdio {
                    Outcome::skip
                } else {
                    Outcome::holds
                })
            })
        }
        None if observed.call().is_none() => Outcome::skip(),
        None if observed.follows_gap => Outcome::unjudged(msg!("verdict-frames-missed")),
        None if is_stdio => Outcome::holds(),
        None => Outcome::absent(msg!("rule-c-6-no-logs")),
    }
}
