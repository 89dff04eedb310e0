use serde_json::Value;
use url::Url;

use crate::base::text::MASK;
use crate::base::text::fit;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::patterns::network::NetworkScope;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::{login, questions};

const ENDPOINTS: [&str; 3] = [
    "authorization_endpoint",
    "token_endpoint",
    "registration_endpoint",
];
const LONGEST_QUOTE: usize = 80;

pub static RULE: Rule = Rule {
    id: "S-19",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::error(&[Clause::traffic(check)])],
};

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let outcomes = addresses(observed).into_iter().map(|(role, address)| {
        let shown = match Url::parse(address) {
            Ok(url) if is_secure(&url) => return Outcome::holds(),
            // Only the scheme and the host are quoted, since the rest of an address may hold a secret.
            Ok(url) => format!(
                "{}:{}",
                url.scheme(),
                url.host_str()
                    .map(|it| format!("//{it}"))
                    .unwrap_or_default()
            ),
            Err(_) if address.contains(MASK) => return Outcome::masked(),
            Err(_) => {
                fit(address.split('?').next().unwrap_or_default(), LONGEST_QUOTE).into_owned()
            }
        };
        observed
            .finding(msg!("rule-s-19-insecure", role = role, address = shown))
            .into()
    });
    let outcome = observed.attribute(outcomes.collect());
    outcome.or(|| observed.absent_from_call(|| msg!("rule-s-19-none")))
}

fn is_secure(url: &Url) -> bool {
    url.scheme() == "https"
        || (url.scheme() == "http" && NetworkScope::of(url) == NetworkScope::Loopback)
}

/// The addresses in a frame, each with the member that holds it.
fn addresses(observed: &Observed) -> Vec<(&'static str, &str)> {
    let mut found: Vec<(&str, &Value)> = Vec::new();
    if let Some(document) = login::document(observed) {
        found.extend(ENDPOINTS.map(|key| (key, &document[key])));
        let servers = document["authorization_servers"]
            .as_array()
            .into_iter()
            .flatten();
        found.extend(servers.map(|it| ("authorization_servers", it)));
    }
    let asked = questions::of(observed).into_iter();
    let asked = asked
        .filter(|it| it.elicitation_mode() == Some("url"))
        .map(|it| it.params);
    let demanded = observed
        .error()
        .and_then(|it| it["data"]["elicitations"].as_array());
    let elicitations = asked.chain(demanded.into_iter().flatten());
    found.extend(elicitations.map(|it| (questions::ELICITATION, &it["url"])));
    let texts = found
        .into_iter()
        .filter_map(|(role, it)| Some((role, it.as_str()?)));
    texts.collect()
}
