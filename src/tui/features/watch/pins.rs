//! Calls that the operator pinned. They run again, in turn, each time the server restarts.

use std::sync::Arc;

use serde_json::Value;

use super::WatchEffect;
use crate::msg;
use crate::protocol::content::{Reply, ResultComparison};
use crate::system::history::{Call, Caller};
use crate::tui::State;

#[derive(Debug, Default)]
pub(super) struct Pins {
    pub all: Vec<Pin>,
}

#[derive(Debug)]
pub(super) struct Pin {
    pub tool: String,
    arguments: Value,
    /// The arguments, masked for showing.
    pub masked: Value,
    /// The last answer, which the next is compared with.
    reply: Option<Arc<Reply>>,
    pub outcome: PinOutcome,
}

#[derive(Debug)]
pub(super) enum PinOutcome {
    NotRunYet,
    Due,
    Running,
    ToolGone,
    /// The call, and its comparison with the earlier result if there was one.
    Ran(Arc<Call>, Option<ResultComparison>),
}

impl Pins {
    pub fn position(&self, call: &Call) -> Option<usize> {
        let is_of = |pin: &Pin| pin.tool == call.tool && call.replayable() == Ok(&pin.arguments);
        self.all.iter().position(is_of)
    }

    pub fn is_running(&self) -> bool {
        let mut outcomes = self.all.iter().map(|pin| &pin.outcome);
        outcomes.any(|outcome| matches!(outcome, PinOutcome::Due | PinOutcome::Running))
    }

    /// The pin that waits for `call`. A pin that is due again does not, since its server has restarted meanwhile.
    fn awaiting(&mut self, call: &Call) -> Option<&mut Pin> {
        let position = self.position(call)?;
        self.all
            .get_mut(position)
            .filter(|pin| !matches!(pin.outcome, PinOutcome::Due))
    }
}

impl PinOutcome {
    pub fn differs(&self) -> bool {
        match self {
            Self::ToolGone => true,
            Self::Ran(_, comparison) => comparison.as_ref().is_some_and(|it| !it.is_same()),
            Self::NotRunYet | Self::Due | Self::Running => false,
        }
    }
}

impl State {
    pub fn toggle_pin(&mut self, call: &Call) {
        let pins = &mut self.screens.watch.pins;
        if let Some(position) = pins.position(call) {
            pins.all.remove(position);
            return self.tell(msg!("watch-unpinned", tool = &call.tool));
        }
        let arguments = match call.replayable() {
            Ok(arguments) => arguments.clone(),
            Err(lost) => return self.warn(msg!("watch-pin-lost", pointer = lost)),
        };
        pins.all.push(Pin {
            tool: call.tool.clone(),
            arguments,
            masked: call.arguments.clone(),
            reply: call.reply.clone().filter(|_| call.status.is_answered()),
            outcome: PinOutcome::NotRunYet,
        });
        self.tell(msg!(
            "watch-pinned",
            tool = &call.tool,
            key = self.key_for("changes")
        ));
    }
}

/// A new connection makes all the pins due. When it ends, none stays due.
pub(super) fn status_changed(state: &mut State) {
    let is_connected = state.inspection.is_connected();
    for pin in &mut state.screens.watch.pins.all {
        match (is_connected, &pin.outcome) {
            (true, _) => pin.outcome = PinOutcome::Due,
            (false, PinOutcome::Due) => pin.outcome = PinOutcome::NotRunYet,
            (false, _) => {}
        }
    }
}

fn is_one_under_way(state: &State) -> bool {
    state
        .screens
        .call
        .running()
        .iter()
        .any(|it| it.caller == Caller::Pin)
}

pub(super) fn run_next(state: &mut State) {
    for index in 0..state.screens.watch.pins.all.len() {
        if is_one_under_way(state) || !state.inspection.is_settled() {
            return;
        }
        let Pin {
            tool,
            arguments,
            outcome: PinOutcome::Due,
            ..
        } = &state.screens.watch.pins.all[index]
        else {
            continue;
        };
        let (tool, arguments) = (tool.clone(), arguments.clone());
        state.screens.watch.pins.all[index].outcome =
            if state.inspection.catalog.tool_named(&tool).is_some() {
                state.send_call(&tool, arguments, Caller::Pin);
                // A destructive tool asks first, and the others need not wait for the answer.
                if is_one_under_way(state) {
                    PinOutcome::Running
                } else {
                    PinOutcome::NotRunYet
                }
            } else {
                PinOutcome::ToolGone
            };
    }
}

pub(super) fn call_ended(state: &mut State, call: &Arc<Call>) {
    if call.caller != Caller::Pin {
        return;
    }
    if let Some(pin) = state.screens.watch.pins.awaiting(call) {
        let effect = WatchEffect::CompareResults(pin.reply.clone(), Arc::clone(call));
        state.request(effect);
    }
    run_next(state);
}

pub(super) fn compared(state: &mut State, call: Arc<Call>, comparison: Option<ResultComparison>) {
    if let Some(pin) = state.screens.watch.pins.awaiting(&call) {
        if call.status.is_answered() {
            pin.reply.clone_from(&call.reply);
        }
        pin.outcome = PinOutcome::Ran(call, comparison);
    }
}
