use std::path::Path;

use super::Runtime;
use crate::base::i18n::Message;
use crate::inspection::eval::{self, CaseDraft};
use crate::protocol::catalog::Tool;
use crate::protocol::wire::Masker;
use crate::system::history::Call;
use crate::tui::screens::history::{HistoryEffect, HistoryEvent, HistoryJob};
use crate::{msg, tui};

pub fn execute(runtime: &mut Runtime, HistoryEffect { recorder, job }: HistoryEffect) {
    let masker = runtime.wire.masker().clone();
    runtime.store(move || {
        tui::Event::History(match job {
            HistoryJob::Load => HistoryEvent::Loaded(recorder.remembered()),
            HistoryJob::Save(saved, tool) => {
                let written = recorder.save(&saved, tool.as_deref());
                HistoryEvent::SavedChanged(
                    written.map(|()| msg!("history-saved", name = saved.name)),
                )
            }
            HistoryJob::Forget(name) => {
                let removed = recorder.forget(&name);
                HistoryEvent::SavedChanged(removed.map(|()| msg!("history-forgotten", name = name)))
            }
            HistoryJob::AddCase(path, call, tool) => {
                return tui::Event::Done(add_case(&path, &call, tool.as_deref(), &masker));
            }
        })
    });
}

fn add_case(
    path: &Path,
    call: &Call,
    tool: Option<&Tool>,
    masker: &Masker,
) -> Result<Message, Message> {
    let with_examples = tool.map(|tool| call.with_examples_shown(tool, masker));
    let call = with_examples.as_ref().unwrap_or(call);
    let id = eval::append(path, &CaseDraft::of(call, tool, masker)?)?;
    Ok(if call.withheld.is_empty() {
        msg!("history-eval-added", id = id, path = path)
    } else {
        msg!(
            "history-eval-added-without",
            id = id,
            path = path,
            pointers = call.withheld.clone()
        )
    })
}
