//! A tapped call is tried on a separate copy of the server, which is an inspection of its own.
//! Nothing is ever sent on the client's connection.

use std::sync::Arc;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::inspection::{InspectionId, Status};
use crate::msg;
use crate::system::config::clients::Surroundings;
use crate::system::config::{ServerCopy, Source};
use crate::system::history::Caller;
use crate::system::taps::TappedServer;
use crate::system::target::Target;
use crate::tui::{Notice, State};

/// The longest command that the question can show whole on a small screen.
const LONGEST_COMMAND: usize = 500;

#[derive(Debug, Default)]
pub struct CopyLink {
    /// On a tap: the server that the operator agreed to copy, and the inspection of that copy.
    copy: Option<(TappedServer, InspectionId)>,
    /// On a copy: the tap that it was started from.
    tap: Option<InspectionId>,
    /// The call that waits: on a tap for the operator's agreement, and then on the copy for its list.
    waiting: Option<WaitingCall>,
    offered: Option<(TappedServer, ServerCopy)>,
}

#[derive(Debug)]
struct WaitingCall {
    tool: String,
    arguments: Value,
    /// Whether the call is to be sent. If not, its form is only opened.
    is_sent: bool,
}

/// Finds out how a copy would be started, which takes reading the clients' configs.
#[derive(Debug)]
pub struct CopyLookUp {
    pub name: String,
    pub server: TappedServer,
    pub surroundings: Arc<Surroundings>,
}

#[derive(Debug)]
pub struct CopyEvent(pub TappedServer, pub Result<ServerCopy, Message>);

impl CopyLink {
    pub fn is_copy(&self) -> bool {
        self.tap.is_some()
    }
}

impl State {
    /// Sends a call to a copy of the tapped server, once the operator has agreed to start one.
    pub fn send_to_copy(&mut self, tool: &str, arguments: Value) {
        if arguments.to_string().contains(MASK) {
            return self.warn(msg!("following-mask-not-sent", mask = MASK));
        }
        self.hand_to_copy(tool, arguments, true);
    }

    /// Opens a tool's form on the copy, for a tool whose definition the tap never saw.
    pub fn open_on_copy(&mut self, tool: &str, arguments: Value) {
        self.hand_to_copy(tool, arguments, false);
    }

    fn hand_to_copy(&mut self, tool: &str, arguments: Value, is_sent: bool) {
        let inspection = &self.inspection;
        let tap = (inspection.recorded.tap.as_ref()).zip(inspection.evidence.tapped.as_ref());
        let Some((server, name)) = tap.map(|(tap, it)| (tap.server.clone(), it.name.clone()))
        else {
            return;
        };
        let link = &mut self.screens.tap.copy;
        link.waiting = Some(WaitingCall {
            tool: tool.to_owned(),
            arguments,
            is_sent,
        });
        // An agreement holds for the command that was shown, and the client may have another by now.
        match &link.copy {
            Some((agreed, copy)) if *agreed == server => {
                let copy = *copy;
                go_to_copy(self, copy);
            }
            _ => self.request(CopyLookUp {
                name,
                server,
                surroundings: Arc::clone(&self.picker.surroundings),
            }),
        }
    }
}

pub fn copy_found(state: &mut State, CopyEvent(server, found): CopyEvent) {
    let mut copy = match found {
        Ok(copy) if copy.shown.len() > LONGEST_COMMAND => {
            return state.warn(msg!("following-copy-too-long"));
        }
        Ok(copy) => copy,
        Err(problem) => return state.warn(problem),
    };
    if let (Target::Stdio(command), true) = (&mut copy.target, state.picker.confines) {
        command.confine(Vec::new());
    }
    let start = match &copy.target {
        Target::Stdio(command) => msg!(
            "following-copy-command",
            command = &copy.shown,
            folder = command.cwd.as_deref().unwrap_or(".".as_ref())
        ),
        Target::Http(_) => msg!("following-copy-address", address = &copy.shown),
    };
    let settings = match &copy.entry {
        Some(place) => msg!("following-copy-as-declared", place = place),
        None => msg!("following-copy-undeclared"),
    };
    state.screens.tap.copy.offered = Some((server, copy));
    let text = msg!("following-copy-text", start = start, settings = settings);
    state.confirm(msg!("following-copy-title"), text, start_copy);
}

fn start_copy(state: &mut State) {
    let Some((server, copy)) = state.screens.tap.copy.offered.take() else {
        return;
    };
    end_copy(state);
    let (tap, id) = (
        state.inspection.id,
        state.add_inspection(state.inspection.wire.sibling()),
    );
    state.screens.tap.copy.copy = Some((server, id));
    state.behind_the_screen(id, |state| {
        state.screens.tap.copy.tap = Some(tap);
        let masker = state.inspection.wire.masker();
        copy.secrets.iter().for_each(|it| masker.remember(it));
        state.inspection.open(Source::Live(copy.target), None);
    });
    go_to_copy(state, id);
}

fn go_to_copy(state: &mut State, copy: InspectionId) {
    let waiting = state.screens.tap.copy.waiting.take();
    state.turn_to(copy);
    state.screens.tap.copy.waiting = waiting;
    if matches!(state.inspection.status, Status::Idle | Status::Down(_)) {
        state.inspection.reconnect();
    }
    deliver(state);
}

fn deliver(state: &mut State) {
    let is_ready = state.inspection.is_connected() && state.inspection.is_settled();
    let link = &mut state.screens.tap.copy;
    let is_copy = link.is_copy();
    let Some(call) = link.waiting.take_if(|_| is_copy && is_ready) else {
        return;
    };
    state.open_form_with(&call.tool, &call.arguments, None);
    if call.is_sent {
        state.send_call(&call.tool, call.arguments, Caller::Screen);
    }
}

fn end_copy(state: &mut State) {
    if let Some((_, copy)) = state.screens.tap.copy.copy {
        state.behind_the_screen(copy, |state| state.inspection.leave());
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match (notice, &state.inspection.status) {
        (Notice::Analysed(_), _) => deliver(state),
        // A call that could not be sent must not go out by surprise at a later restart.
        (Notice::StatusChanged, Status::Down(_) | Status::Idle)
            if state.screens.tap.copy.is_copy() =>
        {
            state.screens.tap.copy.waiting = None;
        }
        _ => {}
    }
}

pub fn has_other_side(state: &State) -> bool {
    let link = &state.screens.tap.copy;
    link.copy.is_some() || link.tap.is_some()
}

/// Switches from a tap to its copy, or back.
pub fn turn(state: &mut State) {
    let link = &state.screens.tap.copy;
    if let Some(other) = link.tap.or(link.copy.as_ref().map(|(_, copy)| *copy)) {
        state.turn_to(other);
        if state.inspection.status == Status::Idle {
            state.inspection.reconnect();
        }
    }
}
