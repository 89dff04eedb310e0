//! The calls that were sent and have not ended.

use std::sync::Arc;

use super::Inspection;
use crate::inspection::messages::{Development, Work};
use crate::system::history::{Call, Sent};

#[derive(Debug, Default)]
pub(super) struct OpenCalls {
    sent: u64,
    ended: u64,
}

impl OpenCalls {
    pub fn is_busy(&self) -> bool {
        self.ended < self.sent
    }
}

impl Inspection {
    /// Gives the call's number, which its progress and its end will carry.
    pub fn call(&mut self, sent: Sent) -> u64 {
        self.calls.sent += 1;
        self.request(Work::Call(self.calls.sent, Box::new(sent)));
        self.calls.sent
    }

    pub fn cancel_call(&mut self, id: u64) {
        self.request(Work::CancelCall(id));
    }

    pub(super) fn end_call(&mut self, id: Option<u64>, call: Arc<Call>) {
        self.calls.ended += u64::from(id.is_some());
        self.tell(Development::CallEnded(id, call));
    }
}
