use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::Value;

use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::login;

const LONGEST_LIFE: u64 = 3600;

pub static RULE: Rule = Rule {
    id: "H-10",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[Clause::watch(|| {
        Box::new(Tokens::default())
    })
    .unless(scope::not_http)])],
};

#[derive(Default)]
struct Tokens {
    /// The longest life seen, in seconds, and the frame that showed it.
    longest: Option<(u64, u64)>,
    saw_token: bool,
    saw_result: bool,
}

impl TrafficCheck for Tokens {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        if observed.is_provoked {
            return;
        }
        let header = observed
            .frame
            .http
            .as_deref()
            .and_then(|it| it.header("authorization"));
        let (scheme, token) = header.and_then(|it| it.split_once(' ')).unwrap_or_default();
        let sent = scheme.eq_ignore_ascii_case("bearer").then_some(token);
        let issued = login::document(observed).filter(|it| it.get("access_token").is_some());
        self.saw_token |= sent.is_some() || issued.is_some();
        self.saw_result |= observed.result().is_some();
        let life = issued
            .and_then(|it| seconds(&it["expires_in"]))
            .or_else(|| claimed_life(sent?));
        if let Some(life) = life.filter(|life| self.longest.is_none_or(|(most, _)| *life > most)) {
            self.longest = Some((life, observed.frame.number));
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        match self.longest {
            Some((life, frame)) => Outcome::checked((life > LONGEST_LIFE).then(|| {
                Finding::new(msg!("rule-h-10-long", minutes = life.div_ceil(60))).in_frame(frame)
            })),
            None if self.saw_token => Outcome::unjudged(msg!("rule-h-10-opaque")),
            None if self.saw_result => Outcome::absent(msg!("rule-h-10-none")),
            None => Outcome::skip(),
        }
    }
}

/// The lifetime that a JWT claims, in seconds. Its signature is not ours to check.
fn claimed_life(token: &str) -> Option<u64> {
    let claims = URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?).ok()?;
    let claims: Value = serde_json::from_slice(&claims).ok()?;
    claims["exp"].as_u64()?.checked_sub(claims["iat"].as_u64()?)
}

/// Some authorization servers write the number as a string, and clients accept it.
fn seconds(stated: &Value) -> Option<u64> {
    stated.as_u64().or_else(|| stated.as_str()?.parse().ok())
}
