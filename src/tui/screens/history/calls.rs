//! The calls in memory, within bounds.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};

use crate::system::history::{Call, CallStatus, SavedCall};

const MOST_CALLS: usize = 20_000;
/// Past this, the oldest calls lose their results. The newest always keeps its own.
const MOST_RESULT_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub struct Calls {
    /// By time, then by what else tells apart calls that started together.
    made: BTreeMap<(DateTime<Utc>, u128, String), Arc<Call>>,
    pub saved: Vec<SavedCall>,
}

#[derive(Clone, Debug)]
pub struct CallEntry {
    /// Of a saved call.
    pub name: Option<String>,
    pub call: Arc<Call>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CallFilter {
    #[default]
    All,
    Failed,
    Saved,
}

impl Calls {
    pub fn made(&self) -> impl DoubleEndedIterator<Item = &Arc<Call>> {
        self.made.values()
    }

    /// A call that is already here stays as it is: its copy on disk has lost its result.
    pub fn merge(&mut self, calls: impl IntoIterator<Item = Arc<Call>>) {
        for call in calls {
            self.made
                .entry((call.time, call.duration.as_micros(), call.tool.clone()))
                .or_insert(call);
        }
        while self.made.len() > MOST_CALLS {
            self.made.pop_first();
        }
        let mut kept = 0;
        for call in self
            .made
            .values_mut()
            .rev()
            .filter(|call| call.reply.is_some())
        {
            if kept > MOST_RESULT_BYTES {
                *call = Arc::new(call.without_reply());
            }
            kept += call.reply_bytes;
        }
    }

    pub fn entries(&self, filter: CallFilter, counts_tests: bool) -> Vec<CallEntry> {
        let saved = self
            .saved
            .iter()
            .map(|saved| (Some(saved.name.clone()), &saved.call));
        let entries = saved.chain(self.made().rev().map(|call| (None, call)));
        let entries = entries.filter(|(name, call)| match filter {
            CallFilter::All => true,
            CallFilter::Failed => {
                call.status != CallStatus::Ok && (counts_tests || !call.caller.is_test())
            }
            CallFilter::Saved => name.is_some(),
        });
        entries
            .map(|(name, call)| CallEntry {
                name,
                call: Arc::clone(call),
            })
            .collect()
    }
}

impl CallEntry {
    pub fn is(&self, other: &Self) -> bool {
        self.name == other.name && self.call.time == other.call.time
    }
}

impl CallFilter {
    pub fn next(self) -> Self {
        match self {
            Self::All => Self::Failed,
            Self::Failed => Self::Saved,
            Self::Saved => Self::All,
        }
    }
}
