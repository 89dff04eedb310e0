//! Takes in what was read of a file, or of a tap.

use std::sync::Arc;

use super::{Inspection, Lists, Status};
use crate::base::i18n::Message;
use crate::inspection::fault::{Fault, FaultKind};
use crate::inspection::messages::Development;
use crate::inspection::reading::{ReadSoFar, TapEnd};
use crate::judge::usage::Usage;
use crate::msg;
use crate::sources::recording::ServedSoFar;
use crate::system::config::Source;
use crate::system::history::Call;

/// What a recording or a tap shows, beside the evidence.
#[derive(Debug, Default)]
pub struct RecordedTraffic {
    /// `Some` once a tap has a connection, and for a file that a tap wrote.
    pub tap: Option<TapEnd>,
    /// The totals of every call, including those that are no longer in memory.
    pub usage: Arc<Usage>,
    pub open_calls: Vec<Arc<Call>>,
}

impl Inspection {
    /// The name of the tap that this inspection follows.
    pub fn followed_tap(&self) -> Option<&str> {
        match &self.source {
            Some(Source::Tap(tap)) => Some(&tap.name),
            _ => None,
        }
    }

    pub(super) fn take_read(&mut self, read: ReadSoFar) {
        for warning in read.warnings {
            self.tell(Development::Warning(warning));
        }
        self.recorded = RecordedTraffic {
            tap: read.tap,
            usage: read.usage,
            open_calls: read.open_calls,
        };
        (self.evidence.asks, self.evidence.probes) = (read.asks, read.probes);
        self.evidence.tapped = read.tapped;
        let is_watched = self.plan.stays_current;
        let is_followed = is_watched && self.followed_tap().is_some();
        let status = match (read.fault, &read.served) {
            // The server's death is one more thing to report, and the frames before it still count.
            (Some(fault), Some(_)) if !is_watched => {
                self.tell(Development::Warning(fault.message));
                Status::Offline
            }
            (Some(fault), _) => Status::Down(fault),
            (None, None) if !is_followed => Status::Down(self.without_handshake()),
            (None, _) => Status::Offline,
        };
        if status != self.status {
            self.set_status(status);
        }
        self.tell(Development::Replayed(read.ended_calls));
        match read.served {
            Some(served) => self.take_served(served),
            // Clear the old list, which is not what this connection was served.
            None if self.listed.take().is_some() => {
                (self.server, self.evidence.catalog) = (None, Arc::default());
                self.show(Arc::default());
            }
            None => {}
        }
    }

    fn take_served(&mut self, served: ServedSoFar) {
        self.server = Some(Arc::clone(&served.catalog.server));
        self.listed = Some(Lists {
            is_whole: true,
            after_frame: served.after_frame,
        });
        (self.evidence.catalog, self.evidence.listed) = (served.catalog, served.listed);
        if self.analysis.is_none() && !Arc::ptr_eq(&self.catalog, &self.evidence.catalog) {
            self.show(Arc::clone(&self.evidence.catalog));
        }
        self.analyse();
    }

    fn without_handshake(&self) -> Fault {
        let usage = |message: Message| Fault::from(message);
        match (self.followed_tap(), self.plan.stays_current) {
            (Some(name), _) => Fault {
                kind: FaultKind::Unreachable,
                ..usage(msg!("following-no-handshake", name = name))
            },
            (None, true) => usage(msg!("recording-only-frames", path = &self.label)),
            (None, false) => usage(msg!("recording-no-handshake", path = &self.label)),
        }
    }
}
