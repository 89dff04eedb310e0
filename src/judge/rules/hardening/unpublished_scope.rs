use std::collections::{BTreeMap, HashSet};

use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::login;

const MOST_SCOPES: usize = 100;

pub static RULE: Rule = Rule {
    id: "H-9",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::watch(|| {
        Box::new(ScopesSeen::default())
    })
    .unless(scope::not_http)])],
};

#[derive(Default)]
struct ScopesSeen {
    /// The scopes demanded, each with the first frame that demanded it.
    demanded: BTreeMap<String, u64>,
    /// Once the resource's metadata was read: its `scopes_supported`, if it has any.
    published: Option<Option<HashSet<String>>>,
    saw_call: bool,
}

impl TrafficCheck for ScopesSeen {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        self.saw_call |= observed.call().is_some();
        if let Some(metadata) = login::document(observed).filter(|it| it.get("resource").is_some())
        {
            let scopes = login::scopes_supported(metadata);
            self.published = Some(scopes.map(|it| it.map(str::to_owned).collect()));
        }
        let refusal = observed
            .frame
            .http
            .as_deref()
            .filter(|it| matches!(it.status, Some(401 | 403)));
        let demanded = refusal.and_then(|http| login::challenge_parameter(http, "scope"));
        for scope in demanded.unwrap_or_default().split_whitespace() {
            if self.demanded.len() < MOST_SCOPES {
                self.demanded
                    .entry(scope.to_owned())
                    .or_insert(observed.frame.number);
            }
        }
    }

    fn outcome(&self, evidence: &Evidence) -> Outcome {
        match &self.published {
            _ if self.demanded.is_empty()
                && !self.saw_call
                && evidence.asks_for(RULE.id).is_none() =>
            {
                Outcome::skip()
            }
            _ if self.demanded.is_empty() => Outcome::absent(msg!("rule-h-9-none-demanded")),
            None => Outcome::unjudged(EvidenceKind::Ask.missing()),
            Some(None) => Outcome::absent(msg!("rule-h-9-none-published")),
            Some(Some(published)) => {
                let left_out = self
                    .demanded
                    .iter()
                    .filter(|(scope, _)| !published.contains(*scope));
                Outcome::checked(left_out.map(|(scope, frame)| {
                    Finding::new(msg!("rule-h-9-left-out", scope = scope)).in_frame(*frame)
                }))
            }
        }
    }
}
