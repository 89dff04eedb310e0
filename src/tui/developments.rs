//! Passes what an inspection tells on to the parts of the screen.

use super::features::evidence;
use super::screens::call;
use super::{Notice, Screen, State};
use crate::base::i18n::Message;
use crate::inspection::{Development, Status};
use crate::msg;

pub fn follow(state: &mut State, development: Development) {
    match development {
        Development::Opened => state.announce(Notice::Opened),
        Development::StatusChanged => state.announce(Notice::StatusChanged),
        Development::CatalogChanged(previous) => state.announce(Notice::CatalogChanged(previous)),
        Development::Analysed(before) => state.announce(Notice::Analysed(before)),
        Development::Session(event) => state.announce(Notice::Session(event)),
        Development::Replayed(calls) => {
            state.announce(Notice::Frames);
            state.announce(Notice::Replayed(calls));
            let is_file = state.inspection.followed_tap().is_none();
            if is_file && matches!(state.inspection.status, Status::Down(_)) {
                // In a recording of a failed connection, the frames are all that there is to see.
                state.show(Screen::Wire);
            }
        }
        Development::CallProgressed(id, progress) => call::progressed(state, id, progress),
        Development::CallEnded(Some(id), made) => call::ended(state, id, made),
        Development::CallEnded(None, made) => state.announce(Notice::CallEnded(made)),
        Development::AsksPlanned => evidence::show_asks(state),
        Development::ProbesPrepared => evidence::show_checklist(state),
        Development::GatheringAdvanced => {}
        Development::GatheringEnded(sentence) => {
            evidence::close(state);
            state.tell(sentence);
        }
        Development::Done(sentence) => state.tell(sentence),
        Development::GatheringRefused(problem) | Development::Warning(problem) => {
            state.warn(problem);
        }
    }
}

impl State {
    /// Why nothing can be sent now, if that is so.
    pub fn cannot_send(&self) -> Option<Message> {
        match self.inspection.status {
            Status::Connected => None,
            _ if self.inspection.followed_tap().is_some() => Some(msg!("following-only-read")),
            Status::Connecting => Some(msg!("connection-not-yet")),
            Status::Offline => Some(msg!("connection-offline")),
            Status::Idle | Status::Down(_) => {
                Some(msg!("connection-gone", key = self.key_for("reload")))
            }
        }
    }
}
