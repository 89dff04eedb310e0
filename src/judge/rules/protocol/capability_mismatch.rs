use crate::base::text::fit;
use crate::judge::rules::patterns::lists::{self, ServedList};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::{ListingEnd, Server};

pub static RULE: Rule = Rule {
    id: "P-4",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::list(check).unless(scope::no_handshake)
    ])],
};

const QUOTED_COLUMNS: usize = 80;

fn check(evidence: &Evidence) -> Outcome {
    let server = evidence.server();
    if !server
        .handshake
        .get("capabilities")
        .is_some_and(|it| it.is_object())
    {
        return Outcome::unjudged(msg!("rule-p-4-no-capabilities"));
    }
    lists::all(&evidence.catalog)
        .iter()
        .map(|list| judge(server, list))
        .collect()
}

fn judge(server: &Server, list: &ServedList) -> Outcome {
    let (method, capability) = (list.method, list.capability);
    let pointer = format!("/capabilities/{capability}");
    if server.capability(capability).is_none() {
        let message = msg!(
            "rule-p-4-undeclared",
            method = method,
            capability = capability
        );
        return Outcome::checked(
            (!list.entries.is_empty()).then(|| Finding::new(message).at(pointer)),
        );
    }
    // Templates are optional, and SDKs answer "method not found" until one is registered.
    let is_optional = list.identity == "uriTemplate";
    let cause = match list.end {
        ListingEnd::Refused(error) if is_optional && error["code"] == -32601 => {
            return Outcome::holds();
        }
        ListingEnd::Refused(error) => {
            let said = fit(
                error["message"].as_str().unwrap_or_default(),
                QUOTED_COLUMNS,
            );
            msg!(
                "rule-p-4-error",
                code = error["code"].to_string(),
                message = said
            )
        }
        ListingEnd::Malformed(cause) => cause.clone(),
        // With no reply, the fault may be the network's, or our deadline's.
        ListingEnd::Failed(cause) => {
            return Outcome::unjudged(msg!("rule-p-4-no-reply", method = method, cause = cause));
        }
        ListingEnd::NotAsked => {
            return Outcome::unjudged(msg!("rule-p-4-not-asked", method = method));
        }
        ListingEnd::Complete | ListingEnd::RepeatedCursor(_) | ListingEnd::Limit(_) => {
            return Outcome::holds();
        }
    };
    let message = msg!(
        "rule-p-4-fails",
        capability = capability,
        method = method,
        cause = cause
    );
    Finding::new(message).at(pointer).into()
}
