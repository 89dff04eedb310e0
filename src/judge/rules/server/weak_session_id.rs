use crate::base::text::MASK;
use crate::judge::rules::evidence::{Ask, Asks, Authentication};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Era;

/// 64 bits in hexadecimal, below which guessing is practical.
const SHORTEST: usize = 16;
/// Two random ids of the shortest length differ in fewer places less than once in a hundred million times.
const FEWEST_DIFFERENCES: usize = 6;

pub static RULE: Rule = Rule {
    id: "S-18",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::warning(&[
        Clause::ask(check).unless(scope::not_http)
    ])],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    if evidence.server().era == Era::Modern {
        return Outcome::absent(msg!("rule-s-18-none"));
    }
    let handshake = Ask::Handshake(evidence.server().revision.clone());
    asks.judge_if_alive(&handshake, |reply| {
        let message = match asks.session_ids.as_slice() {
            [] if reply.result().is_some() => return Outcome::absent(msg!("rule-s-18-none")),
            ids if ids.iter().any(|id| id.contains(MASK)) => {
                return Outcome::masked().and(stands_for_login(asks));
            }
            [first, ..] if first.len() < SHORTEST => {
                Some(msg!("rule-s-18-short", length = first.len()))
            }
            [] | [_] => return Outcome::unjudged(msg!("rule-s-18-one-session")),
            ids => ids
                .windows(2)
                .any(are_alike)
                .then(|| msg!("rule-s-18-sequential")),
        };
        Outcome::checked(message.map(|it| reply.finding(it))).and(stands_for_login(asks))
    })
}

fn are_alike(pair: &[String]) -> bool {
    let [one, other] = pair else {
        return false;
    };
    let differences = one
        .bytes()
        .zip(other.bytes())
        .filter(|(one, other)| one != other);
    differences.count() + one.len().abs_diff(other.len()) < FEWEST_DIFFERENCES
}

fn stands_for_login(asks: &Asks) -> Outcome {
    let needs_login = asks
        .anonymous()
        .is_some_and(|(_, reply)| reply.is_refusal());
    if asks.authentication == Authentication::Anonymous || !needs_login {
        return Outcome::skip();
    }
    asks.judge(&Ask::SessionAlone, |reply| {
        Outcome::checked(
            reply
                .result()
                .map(|_| reply.finding(msg!("rule-s-18-login"))),
        )
    })
}
