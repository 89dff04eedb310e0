//! Failures that the server showed before a restart. The new process has proved nothing yet, so each
//! one stands, marked, until what brought it about has been tried again.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use crate::judge::rules::{Evidence, EvidenceKind, Finding, PlacedFinding};
use crate::msg;
use crate::protocol::wire::{Direction, Frame, Kind};

const RECENT_TRIGGERS: usize = 4_096;

/// A request, by its method and the tool, prompt or resource that it names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Trigger(String, Option<String>);

/// The requests of one process.
#[derive(Default)]
pub(super) struct Triggers {
    /// From each of these frames up to the next, this request was the last to be sent or answered.
    by_frame: BTreeMap<u64, Trigger>,
    tried: HashSet<Trigger>,
    /// How many of `by_frame` were left the last time that it was thinned out.
    kept: usize,
}

impl Triggers {
    pub fn see(&mut self, frame: &Frame) {
        let is_ours = frame.kind == Kind::Request && frame.direction == Direction::Sent;
        let is_answer = frame.is_reply() && frame.direction == Direction::Received;
        let Some(method) = frame.method.as_ref().filter(|_| is_ours || is_answer) else {
            return;
        };
        let trigger = Trigger(method.clone(), frame.subject.clone());
        // A call counts as tried once answered, since its faults show as it ends. Others may rightly stay open.
        if is_answer || method != "tools/call" {
            self.tried.insert(trigger.clone());
        }
        if self.by_frame.values().next_back() != Some(&trigger) {
            self.by_frame.insert(frame.number, trigger);
        }
    }

    pub fn is_full(&self) -> bool {
        self.by_frame.len() > self.kept + RECENT_TRIGGERS
    }

    /// Forgets all triggers but the latest ones and those of the `cited` frames.
    pub fn keep_only(&mut self, cited: &BTreeSet<u64>) {
        let start_of = |frame: &u64| Some(*self.by_frame.range(..=frame).next_back()?.0);
        let recent = self.by_frame.keys().rev().take(RECENT_TRIGGERS).copied();
        let kept: HashSet<_> = cited.iter().filter_map(start_of).chain(recent).collect();
        self.by_frame.retain(|frame, _| kept.contains(frame));
        self.kept = self.by_frame.len();
    }

    fn of(&self, frame: u64) -> Option<Trigger> {
        let (_, trigger) = self.by_frame.range(..=frame).next_back()?;
        Some(trigger.clone())
    }

    pub fn was_tried(&self, trigger: &Trigger) -> bool {
        self.tried.contains(trigger)
    }
}

pub(super) struct EarlierFailure {
    pub tool: Option<String>,
    /// For a failure seen in the traffic, the request that it came with.
    pub trigger: Option<Trigger>,
    pub finding: Arc<Finding>,
}

impl EarlierFailure {
    /// The failure to keep over a restart. `None` where the lists, or a file, will show it again by themselves.
    pub fn of(
        found: &PlacedFinding,
        source: EvidenceKind,
        evidence: &Evidence,
        triggers: &Triggers,
    ) -> Option<Self> {
        let trigger = match source {
            // A failure that came before any request is not kept, since it comes again at each start.
            EvidenceKind::Traffic => match found.frame {
                Some(frame) => Some(triggers.of(frame)?),
                None => None,
            },
            EvidenceKind::Ask | EvidenceKind::Probe => None,
            _ => return None,
        };
        let tool = found
            .tool
            .and_then(|it| evidence.catalog.tools.entries.get(it));
        let finding = Finding {
            message: msg!("verdict-before-restart", finding = &found.message),
            is_unconfirmed: true,
            fix: Some(Box::new(found.fix())),
            ..Finding::clone(found)
        };
        Some(Self {
            tool: tool.and_then(|it| it.name()).map(str::to_owned),
            trigger,
            finding: Arc::new(finding),
        })
    }
}
