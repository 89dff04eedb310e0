use serde_json::Value;

use crate::judge::rules::evidence::{
    Ask, Asks, OLDEST_EXPECTED_REVISION, ObservedAnswer, ObservedReply, UNKNOWN_REVISION,
};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::{Era, MODERN_REVISION};

pub static RULE: Rule = Rule {
    id: "S-14",
    kinds: &[RuleKind::Dynamic],
    parts: &[
        RulePart::warning(&[Clause::ask(negotiates)]),
        RulePart::convention(&[Clause::ask(serves_both).unless(declares_floor)]),
    ],
};

fn handshake(revision: &str) -> Ask {
    Ask::Handshake(revision.to_owned())
}

fn agreed(reply: &ObservedReply) -> Option<&str> {
    reply.result()?["protocolVersion"].as_str()
}

fn negotiates(evidence: &Evidence, asks: &Asks) -> Outcome {
    let server = evidence.server();
    let unknown = match asks.get(&handshake(UNKNOWN_REVISION)).map(|it| &it.answer) {
        // A server of the modern era alone need not know `initialize`.
        Some(ObservedAnswer::Silent(_)) if server.era == Era::Modern => Outcome::holds(),
        _ => asks.judge(&handshake(UNKNOWN_REVISION), |reply| {
            let message = || msg!("rule-s-14-accepted", revision = UNKNOWN_REVISION);
            let is_echoed = agreed(reply) == Some(UNKNOWN_REVISION);
            Outcome::checked(is_echoed.then(|| reply.finding(message())))
        }),
    };
    let listed = server.handshake["supportedVersions"].as_array();
    let listed = listed.into_iter().flatten().filter_map(Value::as_str);
    let floor = floor(evidence).filter(|floor| *floor <= OLDEST_EXPECTED_REVISION);
    let mut supported: Vec<_> = listed
        .chain([server.revision.as_str()])
        .chain(floor)
        .collect();
    supported.sort_unstable();
    supported.dedup();
    let unechoed = supported.into_iter().filter_map(|revision| {
        let reply = asks.get(&handshake(revision))?;
        let other = agreed(reply).filter(|agreed| *agreed != revision)?;
        Some(reply.finding(msg!(
            "rule-s-14-not-echoed",
            revision = revision,
            other = other
        )))
    });
    unknown.and(unechoed.map(Outcome::from).collect::<Outcome>())
}

fn floor(evidence: &Evidence) -> Option<&str> {
    evidence
        .server_declarations()
        .get("minProtocolVersion")?
        .text()
}

fn declares_floor(evidence: &Evidence) -> Option<Outcome> {
    floor(evidence).map(|_| Outcome::holds())
}

fn serves_both(evidence: &Evidence, asks: &Asks) -> Outcome {
    let others = [OLDEST_EXPECTED_REVISION, MODERN_REVISION].into_iter();
    let others = others.filter(|revision| *revision != evidence.server().revision);
    let outcomes = others.map(|revision| {
        let message = msg!("rule-s-14-unserved", revision = revision);
        let serves = |reply: &ObservedReply| match revision {
            MODERN_REVISION => reply
                .result()
                .is_some_and(|it| it["supportedVersions"].is_array()),
            _ => agreed(reply) == Some(revision),
        };
        match asks.get(&handshake(revision)) {
            // The modern revision is not asked for again where the connection itself began by trying it.
            None if revision == MODERN_REVISION => Finding::new(message).into(),
            Some(reply) if matches!(reply.answer, ObservedAnswer::Silent(_)) => {
                reply.finding(message).into()
            }
            _ => asks.judge(&handshake(revision), |reply| {
                Outcome::checked((!serves(reply)).then(|| reply.finding(message)))
            }),
        }
    });
    outcomes.collect()
}
