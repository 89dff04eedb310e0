//! How a run's cases differ from those of an earlier JSON report.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::base::i18n::Message;
use crate::msg;

const FORMAT: u64 = 1;

/// What is read of an earlier report.
#[derive(Clone, Debug, Deserialize)]
pub struct EvalBaseline {
    format: u64,
    cases: Vec<EarlierCase>,
}

#[derive(Clone, Debug, Deserialize)]
struct EarlierCase {
    id: String,
    state: CaseState,
    runs: Option<u32>,
    passes: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaseState {
    Passed,
    Failed,
    NotRun,
}

/// How many of a case's runs passed. A case that needs no model counts as one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CaseScore {
    pub state: CaseState,
    pub runs: u32,
    pub passes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CaseChange {
    pub id: String,
    pub change: ScoreChange,
    pub before: Option<CaseScore>,
    pub after: Option<CaseScore>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreChange {
    Better,
    Worse,
    /// One side was not judged, so the two rates cannot be compared.
    Unjudged,
    Added,
    Removed,
}

impl CaseScore {
    pub fn new(state: CaseState, runs_and_passes: Option<(u32, u32)>) -> Self {
        let once = (
            u32::from(state != CaseState::NotRun),
            u32::from(state == CaseState::Passed),
        );
        let (runs, passes) = runs_and_passes.unwrap_or(once);
        Self {
            state,
            runs,
            passes,
        }
    }

    fn change_to(self, after: Self) -> Option<ScoreChange> {
        match [self, after].map(|it| it.state == CaseState::NotRun) {
            [true, true] => return None,
            [false, false] => {}
            _ => return Some(ScoreChange::Unjudged),
        }
        let weighted =
            |one: Self, other: Self| u64::from(one.passes) * u64::from(other.runs.max(1));
        match weighted(after, self).cmp(&weighted(self, after)) {
            Ordering::Greater => Some(ScoreChange::Better),
            Ordering::Less => Some(ScoreChange::Worse),
            Ordering::Equal => None,
        }
    }
}

impl EvalBaseline {
    /// The error is a cause, worded to follow "Cannot read FILE:".
    pub fn parse(text: &str) -> Result<Self, Message> {
        let baseline: Self =
            serde_json::from_str(text).map_err(|_| msg!("eval-baseline-unreadable"))?;
        match baseline.format {
            ..=FORMAT => Ok(baseline),
            newer => Err(msg!("eval-file-newer", format = newer.to_string())),
        }
    }

    pub fn retain(&mut self, is_chosen: impl Fn(&str) -> bool) {
        self.cases.retain(|case| is_chosen(&case.id));
    }

    /// Cases are paired by id, in order where an id is repeated.
    pub fn changes<'a>(&self, now: impl Iterator<Item = (&'a str, CaseScore)>) -> Vec<CaseChange> {
        let score = |case: &EarlierCase| CaseScore::new(case.state, case.runs.zip(case.passes));
        let mut unpaired: Vec<_> = self.cases.iter().collect();
        let mut changes = Vec::new();
        for (id, after) in now {
            let earlier = unpaired.iter().position(|case| case.id == id);
            let before = earlier.map(|at| score(unpaired.remove(at)));
            let change = before.map_or(Some(ScoreChange::Added), |it| it.change_to(after));
            changes.extend(change.map(|change| CaseChange {
                id: id.to_owned(),
                change,
                before,
                after: Some(after),
            }));
        }
        changes.extend(unpaired.into_iter().map(|case| CaseChange {
            id: case.id.clone(),
            change: ScoreChange::Removed,
            before: Some(score(case)),
            after: None,
        }));
        changes
    }
}
