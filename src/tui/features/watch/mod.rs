//! The edit loop: reloading on save, and showing what moved.

mod changes;
mod cycle;
mod dialog;
mod marker;
mod page;
mod pins;
pub mod strip;
mod verdicts;

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::protocol::content::{Reply, ResultComparison};
use crate::system::history::Call;
use crate::system::watch::{Build, BuildFailure, Port, Watcher};
use crate::tui::keymap::KeyGroup;
use crate::tui::{Notice, State};
pub use changes::{ChangesJob, ChangesReport};
pub use cycle::{WatchPlan, can_rebuild, rebuild};
pub use dialog::open;
pub use marker::{marker, marker_room};
pub use page::comparison_lines;

pub static KEY_GROUPS: &[&KeyGroup] = &[&dialog::KEYS];

#[derive(Debug, Default)]
pub struct WatchModel {
    cycle: cycle::Cycle,
    changes: changes::Changes,
    pins: pins::Pins,
    dialog: dialog::ChangesDialogModel,
}

#[derive(Debug)]
pub enum WatchEvent {
    Saved(Result<Vec<PathBuf>, Message>),
    Built(Result<(), BuildFailure>),
    /// The server's port closed, and is open again.
    CameBack,
    Compared(Box<ChangesReport>),
    ComparedResults(Arc<Call>, Option<ResultComparison>),
}

#[derive(Debug)]
pub enum WatchEffect {
    AwaitSave(Arc<Watcher>),
    /// Starts this build, if there is one, and ends any build under way.
    Build(Option<Build>),
    /// Waits for this port to reopen, in place of any wait under way.
    AwaitReturn(Option<Port>),
    Compare(Box<ChangesJob>),
    /// A pinned call's last answer, if it has one, and the call just made.
    CompareResults(Option<Arc<Reply>>, Arc<Call>),
}

impl WatchModel {
    /// Whether no reload is under way.
    pub fn is_idle(&self) -> bool {
        self.cycle.phase == cycle::Phase::Idle
    }

    /// Whether a save reloads the server.
    pub fn is_watching(&self) -> bool {
        !self.cycle.plan.paths.is_empty()
    }

    pub fn is_pinned(&self, call: &Call) -> bool {
        self.pins.position(call).is_some()
    }
}

pub fn update(state: &mut State, event: WatchEvent) {
    match event {
        WatchEvent::Saved(paths) => cycle::saved(state, paths),
        WatchEvent::Built(built) => cycle::built(state, built),
        WatchEvent::CameBack => cycle::came_back(state),
        WatchEvent::Compared(report) => changes::compared(state, *report),
        WatchEvent::ComparedResults(call, comparison) => pins::compared(state, call, comparison),
    }
    cycle::advance(state);
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::Opened => cycle::await_return(state),
        Notice::StatusChanged => {
            cycle::status_changed(state);
            pins::status_changed(state);
        }
        Notice::Analysed(before) => {
            changes::analysed(state, before.as_ref());
            pins::run_next(state);
        }
        Notice::CallEnded(call) => pins::call_ended(state, call),
        Notice::Tick => {}
        _ => return,
    }
    cycle::advance(state);
}
