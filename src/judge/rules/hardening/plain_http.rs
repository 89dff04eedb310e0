use crate::judge::rules::patterns::network::NetworkScope;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "H-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::list(check).unless(scope::not_http)]).also(Level::Warning)],
};

fn check(evidence: &Evidence) -> Outcome {
    let Some(address) = &evidence.server().address else {
        return Outcome::unjudged(msg!("verdict-no-address"));
    };
    let host = address.host_str().unwrap_or_default();
    match NetworkScope::of(address) {
        _ if address.scheme() == "https" => Outcome::holds(),
        NetworkScope::Loopback => Outcome::holds(),
        NetworkScope::Private => Finding::new(msg!("rule-h-2-private", host = host))
            .level(Level::Warning)
            .into(),
        NetworkScope::Public => Finding::new(msg!("rule-h-2-public", host = host)).into(),
    }
}
