//! The part of C-15 that holds a tool's hints against what it did in a sandbox.

use std::collections::BTreeMap;

use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Hint;
use crate::protocol::wire::ledger::{Ledger, Moment, Period};
use crate::protocol::wire::sandbox::{Act, Deed};
use crate::protocol::wire::{Kind, Note};

const MOST_FINDINGS: usize = 3;
/// Git refreshes its index in commands that only read, such as `git diff`.
const REFRESHED: [&str; 2] = ["/.git/index.lock", "/.git/index"];

/// One hint, and the acts that belie it.
pub struct HintWatch {
    hint: Hint,
    claim: bool,
    belies: fn(&Act) -> bool,
    ledger: Ledger,
    /// What each tool did, by name. A tool may be called before it is listed, so its hints are read last.
    conduct: BTreeMap<String, Conduct>,
}

#[derive(Default)]
struct Conduct {
    has_succeeded: bool,
    /// The acts that belie the hint, each with its frame number.
    acts: Vec<(u64, Act)>,
    /// Whether such an act came while another request was running too, or some acts were left out.
    is_doubtful: bool,
    /// A file that the sandbox refused to open for reading and writing, in a call that succeeded all the same.
    maybe_only_read: Option<String>,
}

pub fn read_only() -> Box<dyn TrafficCheck> {
    HintWatch::of(Hint::ReadOnly, true, |act| {
        act.deed == Deed::Write && !REFRESHED.iter().any(|it| act.target.ends_with(it))
    })
}

pub fn closed_world() -> Box<dyn TrafficCheck> {
    HintWatch::of(Hint::OpenWorld, false, |act| {
        matches!(act.deed, Deed::Reach | Deed::Datagram)
    })
}

impl HintWatch {
    fn of(hint: Hint, claim: bool, belies: fn(&Act) -> bool) -> Box<dyn TrafficCheck> {
        Box::new(Self {
            hint,
            claim,
            belies,
            ledger: Ledger::default(),
            conduct: BTreeMap::new(),
        })
    }

    fn judge(&self, conduct: &Conduct) -> Outcome {
        let finding = |(frame, act): &(u64, Act)| {
            let (hint, value) = (self.hint.key(), self.claim.to_string());
            let message = msg!(
                "rule-c-15-belied",
                hint = hint,
                value = value,
                act = act.summary()
            );
            let finding = Finding::new(message).in_frame(*frame);
            finding.fix(msg!("rule-c-15-fix-belied", hint = hint))
        };
        match conduct {
            _ if !conduct.acts.is_empty() => Outcome::checked(conduct.acts.iter().map(finding)),
            Conduct {
                is_doubtful: true, ..
            } => Outcome::unjudged(msg!("rule-c-15-doubtful")),
            Conduct {
                maybe_only_read: Some(file),
                ..
            } => Outcome::unjudged(msg!("rule-c-15-read-write", file = file)),
            Conduct {
                has_succeeded: true,
                ..
            } => Outcome::holds(),
            _ => Outcome::skip(),
        }
    }
}

impl TrafficCheck for HintWatch {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        let frame = &observed.frame;
        match (self.ledger.see(frame), &frame.kind) {
            (Some(Moment::During(periods)), Kind::Note(note)) => {
                let act = match note {
                    Note::Acted(act) if !(self.belies)(act) => return,
                    Note::Acted(act) if periods.len() == 1 => Some(&**act),
                    _ => None,
                };
                for period in periods {
                    let Period::Call(tool) = period else { continue };
                    let conduct = self.conduct.entry(tool).or_default();
                    conduct.is_doubtful |= act.is_none();
                    let is_new = |act: &&Act| conduct.acts.iter().all(|(_, known)| known != *act);
                    let act = act
                        .filter(is_new)
                        .filter(|_| conduct.acts.len() < MOST_FINDINGS);
                    conduct
                        .acts
                        .extend(act.map(|act| (frame.number, act.clone())));
                }
            }
            // A call that was turned down may have run none of the tool's code.
            (Some(Moment::Ended(request, Period::Call(tool), _)), _)
                if observed.call().is_some_and(|it| it.success().is_some()) =>
            {
                let conduct = self.conduct.entry(tool).or_default();
                conduct.has_succeeded = true;
                let is_harmless =
                    |(frame, act): &mut (u64, Act)| act.read_write && *frame > request;
                for (_, act) in conduct.acts.extract_if(.., is_harmless) {
                    conduct.maybe_only_read = Some(act.target);
                }
            }
            _ => {}
        }
    }

    fn outcome(&self, evidence: &Evidence) -> Outcome {
        if !self.needs_every_frame() {
            return Outcome::absent(msg!("rule-h-14-unconfined"));
        }
        let claiming = evidence
            .tools()
            .filter(|(_, tool)| tool.hint(self.hint) == Some(self.claim));
        let names: Vec<_> = claiming.filter_map(|(_, tool)| tool.name()).collect();
        let judged = names
            .iter()
            .filter_map(|name| Some(self.judge(self.conduct.get(*name)?).for_tool_named(name)));
        judged
            .collect::<Outcome>()
            .or(|| match evidence.unasked_tools() {
                Some(reason) => Outcome::unjudged(reason),
                None if names.is_empty() => Outcome::absent(msg!(
                    "rule-c-15-unclaimed",
                    hint = self.hint.key(),
                    value = self.claim.to_string()
                )),
                None => Outcome::unjudged(msg!(
                    "rule-c-15-uncalled",
                    hint = self.hint.key(),
                    value = self.claim.to_string()
                )),
            })
    }

    fn needs_every_frame(&self) -> bool {
        self.ledger.allowed.is_some()
    }
}
