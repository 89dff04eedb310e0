//! The calls that the History screen lists.

use std::sync::Arc;

use crate::system::history::{Call, CallStatus, RecentCalls, SavedCall};

#[derive(Debug, Default)]
pub struct Calls {
    pub made: RecentCalls,
    pub saved: Vec<SavedCall>,
}

#[derive(Clone, Debug)]
pub struct CallEntry {
    /// The name of a saved call. Other calls have none.
    pub name: Option<String>,
    pub call: Arc<Call>,
    /// A tapped client still waits for its reply.
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CallFilter {
    #[default]
    All,
    Failed,
    Saved,
}

impl Calls {
    /// The saved calls, the `open` ones, then the others from the newest.
    pub fn entries(
        &self,
        open: &[Arc<Call>],
        filter: CallFilter,
        counts_tests: bool,
    ) -> Vec<CallEntry> {
        let entry = |name, call: &Arc<Call>, is_open| CallEntry {
            name,
            call: Arc::clone(call),
            is_open,
        };
        let saved = (self.saved.iter()).map(|it| entry(Some(it.name.clone()), &it.call, false));
        let open = open.iter().rev().map(|call| entry(None, call, true));
        let made = self.made.iter().rev().map(|call| entry(None, call, false));
        let is_kept = |CallEntry {
                           name,
                           call,
                           is_open,
                       }: &CallEntry| match filter {
            CallFilter::All => true,
            CallFilter::Failed => {
                let has_failed =
                    (call.status != CallStatus::Ok && !is_open) || !call.violations.is_empty();
                has_failed && (counts_tests || !call.caller.is_test())
            }
            CallFilter::Saved => name.is_some(),
        };
        saved.chain(open).chain(made).filter(is_kept).collect()
    }
}

impl CallEntry {
    pub fn is(&self, other: &Self) -> bool {
        self.name == other.name
            && self.call.time == other.call.time
            && self.call.frame == other.call.frame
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
