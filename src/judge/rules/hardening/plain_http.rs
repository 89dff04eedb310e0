use crate::judge::rules::patterns::network::Network;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "H-2",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::list(check).unless(scope::not_http)]).also(Level::Warning)],
};

fn check(evidence: &Evidence) -> Outcome {
    let Some(address) = &evidence.server().address else {
        return Outcome::unjudged(msg!("verdict-no-address"));
    };
    let host = address.host_str().unwrap_or_default();
    match Network::of(address) {
        _ if address.scheme() == "https" => Outcome::holds(),
        Network::Loopback => Outcome::holds(),
        Network::Private => Finding::new(msg!("rule-h-2-private", host = host))
            .level(Level::Warning)
            .into(),
        Network::Public => Finding::new(msg!("rule-h-2-public", host = host)).into(),
    }
}
