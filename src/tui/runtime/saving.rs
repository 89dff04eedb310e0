//! Writes a file that the operator named on screen.

use super::Runtime;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::snapshot::FileKind;
use crate::protocol::wire::WireLog;
use crate::sources::recording::{self, Recorder, Replacing};
use crate::system::overwriting::Protected;
use crate::system::storage::{self, Access};
use crate::tui::Event;
use crate::tui::dialogs::question::{Contents, SaveRequest};

pub fn execute(runtime: &mut Runtime, saving: SaveRequest) {
    let (protected, log) = (runtime.protected(), runtime.wire.clone());
    runtime.store(move || match check(&saving, &protected) {
        Err(refusal) => Event::Done(Err(refusal)),
        Ok(()) if !saving.may_replace && saving.path.is_file() => Event::WouldReplace(saving),
        Ok(()) => {
            Event::Done(write(&saving, &log).map(|()| msg!("toast-saved", path = &saving.path)))
        }
    });
}

fn check(
    SaveRequest { path, contents, .. }: &SaveRequest,
    protected: &Protected,
) -> Result<(), Message> {
    match contents {
        Contents::Bytes(bytes) => protected.check_saving(path, bytes),
        Contents::Frames => {
            protected.check(path)?;
            recording::check_replaceable(path, FileKind::Recording)
        }
    }
}

fn write(SaveRequest { path, contents, .. }: &SaveRequest, log: &WireLog) -> Result<(), Message> {
    match contents {
        Contents::Bytes(bytes) => storage::write_atomically(path, bytes, Access::Shared),
        Contents::Frames => Recorder::start(path, log, Replacing::AtTheEnd)?.finish(),
    }
}
