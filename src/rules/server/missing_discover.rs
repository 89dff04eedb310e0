use crate::catalog::{Era, MODERN_REVISION};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-4",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::list(check)])],
};

fn check(evidence: &Evidence) -> Outcome {
    let server = evidence.server();
    if server.era == Era::Modern {
        return Outcome::checked(
            server
                .handshake
                .is_null()
                .then(|| Finding::new(msg!("rule-s-4-broken"))),
        );
    }
    let manifest = evidence
        .project
        .as_ref()
        .and_then(|project| project.mcp_json());
    let floor = manifest.and_then(|manifest| manifest.get("minProtocolVersion")?.as_str());
    let is_modern = |floor: &&str| floor.starts_with("20") && *floor >= MODERN_REVISION;
    match floor.filter(is_modern) {
        None => Outcome::absent(msg!("verdict-not-modern", revision = &server.revision)),
        Some(_) if evidence.is_era_pinned => Outcome::unjudged(msg!("rule-s-4-pinned")),
        Some(floor) => Finding::new(msg!("rule-s-4-promised", floor = floor))
            .in_file("mcp.json", None)
            .into(),
    }
}
