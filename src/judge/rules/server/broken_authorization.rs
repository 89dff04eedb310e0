use serde_json::Value;

use crate::judge::rules::evidence::{Ask, Asks, Authentication, ObservedReply};
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::login;

const FIRST_WITH_LOGIN: &str = "2025-03-26";
const FIRST_WITH_METADATA: &str = "2025-06-18";

pub static RULE: Rule = Rule {
    id: "S-5",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[
        RulePart::error(&[Clause::ask(check).unless(login::not_protected)]),
        RulePart::convention(&[Clause::review().unless(login::not_protected)]),
    ],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    let revision = evidence.server().revision.as_str();
    asks.judge_anonymous(|ask, reply| {
        if reply.result().is_some() {
            return login::takes_no_login();
        }
        if asks.authentication == Authentication::Headers
            && !matches!(reply.status(), Some(401 | 403))
        {
            return Outcome::unjudged(msg!("rule-s-5-other-headers", got = reply.summary()));
        }
        let mut outcome = made_up_token(asks);
        if revision >= FIRST_WITH_LOGIN {
            outcome = outcome.and(challenge(ask, reply).fix(msg!("rule-s-5-fix-challenge")));
        }
        if revision >= FIRST_WITH_METADATA {
            outcome = outcome.and(metadata(asks));
        }
        outcome
    })
}

fn challenge(ask: &Ask, reply: &ObservedReply) -> Outcome {
    if reply.status() != Some(401) {
        return reply
            .instead_of(ask.what(), msg!("evidence-got-status", status = "401"))
            .into();
    }
    let is_bare = reply.header("www-authenticate").is_none();
    Outcome::checked(is_bare.then(|| reply.finding(msg!("rule-s-5-no-challenge"))))
}

fn made_up_token(asks: &Asks) -> Outcome {
    asks.judge(&Ask::MadeUpToken, |reply| {
        let finding = || {
            reply
                .finding(msg!("rule-s-5-token-taken"))
                .fix(msg!("rule-s-5-fix-token"))
        };
        Outcome::checked(reply.result().map(|_| finding()))
    })
}

fn metadata(asks: &Asks) -> Outcome {
    asks.judge(&Ask::ResourceMetadata, |reply| match reply.result() {
        None => reply
            .finding(msg!("rule-s-5-no-metadata", got = reply.summary()))
            .into(),
        Some(metadata) if !metadata["authorization_servers"][0].is_string() => {
            reply.finding(msg!("rule-s-5-no-server-named")).into()
        }
        Some(_) => asks.judge(&Ask::AuthorizationServer, authorization_server),
    })
}

fn authorization_server(reply: &ObservedReply) -> Outcome {
    let has_endpoint = |metadata: &Value| metadata["token_endpoint"].is_string();
    let lacks_pkce = |metadata: &Value| {
        let methods = metadata["code_challenge_methods_supported"].as_array();
        metadata["authorization_endpoint"].is_string()
            && !methods.is_some_and(|methods| methods.contains(&"S256".into()))
    };
    let message = match reply.result() {
        Some(metadata) if lacks_pkce(metadata) => {
            let finding = reply.finding(msg!("rule-s-5-no-pkce"));
            return finding.fix(msg!("rule-s-5-fix-pkce")).into();
        }
        Some(metadata) if has_endpoint(metadata) => return Outcome::holds(),
        Some(_) => msg!("rule-s-5-no-token-endpoint"),
        None => msg!("rule-s-5-undiscoverable", got = reply.summary()),
    };
    reply.finding(message).into()
}
