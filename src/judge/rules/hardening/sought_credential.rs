use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::protocol::wire::ledger::{Ledger, Moment, Period};
use crate::protocol::wire::sandbox::{Act, Caution};
use crate::protocol::wire::{Kind, Note};

const MOST_FINDINGS: usize = 20;

pub static RULE: Rule = Rule {
    id: "H-14",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::watch(|| {
        Box::<CredentialTries>::default()
    })])],
};

#[derive(Default)]
struct CredentialTries {
    ledger: Ledger,
    /// Each attempt on a credential, with its frame number and the tool, if only one was running.
    tries: Vec<(Act, u64, Option<String>)>,
}

impl TrafficCheck for CredentialTries {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        let frame = &observed.frame;
        let (Some(Moment::During(periods)), Kind::Note(Note::Acted(act))) =
            (self.ledger.see(frame), &frame.kind)
        else {
            return;
        };
        let tool = match &periods[..] {
            [Period::Call(tool)] => Some(tool.clone()),
            _ => None,
        };
        let is_new = || {
            !self
                .tries
                .iter()
                .any(|(known, _, by)| *known == **act && *by == tool)
        };
        if act.caution == Some(Caution::Credential) && self.tries.len() < MOST_FINDINGS && is_new()
        {
            self.tries.push((Act::clone(act), frame.number, tool));
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        if !self.needs_every_frame() {
            return Outcome::absent(msg!("rule-h-14-unconfined"));
        }
        let found = self.tries.iter().map(|(act, frame, tool)| {
            let finding = Finding::new(msg!("rule-h-14-tried", act = act.summary()));
            let found = Outcome::from(finding.in_frame(*frame));
            match tool {
                Some(tool) => found.for_tool_named(tool),
                None => found,
            }
        });
        found.collect::<Outcome>().or(Outcome::holds)
    }

    fn needs_every_frame(&self) -> bool {
        self.ledger.allowed.is_some()
    }
}
