use crate::judge::rules::evidence::{Ask, Asks, ObservedReply};
use crate::judge::rules::patterns::codes::{HEADER_MISMATCH, UNSUPPORTED_VERSION};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Transport;

pub static RULE: Rule = Rule {
    id: "P-11",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::ask(check).unless(scope::not_modern)
    ])],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    let has_headers = evidence.server().transport == Transport::Http;
    let wrong = |ask: &Ask, reply: &ObservedReply, code: i64| {
        let is_due = reply.code() == Some(code) && (!has_headers || reply.status() == Some(400));
        let due = match has_headers {
            true => msg!(
                "evidence-got-error-status",
                code = code.to_string(),
                status = "400"
            ),
            false => msg!("evidence-got-error", code = code.to_string()),
        };
        (!is_due).then(|| reply.instead_of(ask.what(), due))
    };
    let version = asks.judge(&Ask::UnknownEnvelope, |reply| {
        let finding = wrong(&Ask::UnknownEnvelope, reply, UNSUPPORTED_VERSION);
        let finding = finding.map(|it| it.fix(msg!("rule-p-11-fix-version")));
        Outcome::checked(finding.or_else(|| unhelpful(reply)))
    });
    if !has_headers {
        return version;
    }
    version.and(asks.judge(&Ask::MismatchedHeader, |reply| {
        Outcome::checked(wrong(&Ask::MismatchedHeader, reply, HEADER_MISMATCH))
            .fix(msg!("rule-p-11-fix-header"))
    }))
}

fn unhelpful(reply: &ObservedReply) -> Option<Finding> {
    let is_missing = !reply.error()?["data"]["supported"].is_array();
    is_missing.then(|| reply.finding(msg!("rule-p-11-no-supported")).at("/error"))
}
