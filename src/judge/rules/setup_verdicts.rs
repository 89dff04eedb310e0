//! Runs the rules about a set-up, and holds what they say.

use std::sync::Arc;

use super::evidence::SetupEvidence;
use super::rule::Check;
use super::settings::Waiver;
use super::{
    Conclusion, Level, Rule, RuleSettings, RuleState, Selection, SetupFinding, SetupOutcome,
};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::JointMasker;

#[derive(Clone, Debug, PartialEq)]
pub struct SetupVerdict {
    pub rule: &'static Rule,
    pub state: RuleState,
    /// Why the rule is absent, or why findings may have been missed.
    pub reason: Option<Message>,
    pub findings: Vec<SetupFinding>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SetupVerdicts {
    pub rules: Vec<SetupVerdict>,
}

/// A set-up whose catalogs may still hold credentials, with all that judging it takes.
#[derive(Debug)]
pub struct SetupCase {
    pub evidence: SetupEvidence,
    pub settings: Arc<RuleSettings>,
    pub masker: JointMasker,
}

impl SetupCase {
    pub fn verdicts(&self) -> SetupVerdicts {
        let mut evidence = self.evidence.clone();
        // A finding may cut what it quotes in the middle of a credential, so masking comes first.
        for catalog in evidence.members.iter_mut().flat_map(|it| &mut it.catalog) {
            *catalog = Arc::new(self.masker.catalog(catalog));
        }
        SetupVerdicts::of(&evidence, &Selection::default(), &self.settings)
    }
}

impl SetupVerdict {
    fn of(rule: &'static Rule, evidence: &SetupEvidence, settings: &RuleSettings) -> Option<Self> {
        let Check::Setup(check) = rule.parts.first()?.clauses.first()?.check else {
            return None;
        };
        let (state, reason, mut findings) = match (check(evidence), evidence.unlisted()) {
            (SetupOutcome::Absent(reason), _) => (RuleState::Absent, Some(reason), Vec::new()),
            (SetupOutcome::Checked(found), unlisted) if !found.is_empty() => {
                (RuleState::NonConforming, unlisted, found)
            }
            _ if evidence.members.len() < 2 => {
                (RuleState::Absent, Some(msg!("setup-alone")), Vec::new())
            }
            (SetupOutcome::Unjudged(reason), _) | (_, Some(reason)) => {
                (RuleState::CouldNotJudge, Some(reason), Vec::new())
            }
            (SetupOutcome::Checked(_), None) => (RuleState::Present, None, Vec::new()),
        };
        for found in &mut findings {
            let covers = |it: &&Waiver| it.tool.as_ref().is_none_or(|it| found.tools.contains(it));
            let waiver = settings.waivers_of(rule.id).find(covers);
            found.waiver = waiver.map(|waiver| waiver.reason.clone());
        }
        Some(Self {
            rule,
            state,
            reason,
            findings,
        })
    }

    pub fn failing(&self) -> impl Iterator<Item = &SetupFinding> {
        self.findings.iter().filter(|found| found.waiver.is_none())
    }

    pub fn failing_level(&self) -> Option<Level> {
        self.failing().next().map(|_| self.rule.level())
    }

    /// Whether something could not be judged, even where a waived finding gives the rule its state.
    pub fn has_unjudged(&self) -> bool {
        self.reason.is_some() && self.state != RuleState::Absent
    }

    pub fn symbol(&self) -> &'static str {
        self.state.symbol_at(self.failing_level())
    }
}

impl SetupVerdicts {
    pub fn of(evidence: &SetupEvidence, selection: &Selection, settings: &RuleSettings) -> Self {
        let judge = |rule| SetupVerdict::of(rule, evidence, settings);
        Self {
            rules: selection.setup_rules().filter_map(judge).collect(),
        }
    }

    pub fn failing_level(&self) -> Option<Level> {
        self.rules
            .iter()
            .filter_map(SetupVerdict::failing_level)
            .max()
    }

    pub fn conclusion(&self) -> Conclusion {
        if self.failing_level().is_some() {
            Conclusion::Failed
        } else if self.rules.iter().any(SetupVerdict::has_unjudged) {
            Conclusion::Unjudged
        } else {
            Conclusion::Clean
        }
    }
}
