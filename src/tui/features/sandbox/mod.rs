//! What a confined server did, and the key that allows what it was refused.

mod dialog;
mod strip;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::inspection::{Inspection, Status};
use crate::msg;
use crate::protocol::wire::ledger::Ledger;
use crate::protocol::wire::sandbox::Acts;
use crate::protocol::wire::sandbox::{Act, Allowance};
use crate::system::config::Source;
use crate::system::target::Target;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::spans;
use crate::tui::{Screen, State};
pub use dialog::SandboxModel;
pub use strip::{draw_under, offer_lines, summary_lines};

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS, &dialog::KEYS];

/// In force while no dialog is open.
pub static KEYS: KeyGroup = KeyGroup {
    name: "sandbox",
    bindings: &[
        bind("sandbox-open", "X alt+x", dialog::open)
            .when(|state| state.inspection.source.is_some()),
        bind("sandbox-allow", "+ alt+a", |state| {
            offered(state).into_iter().for_each(|it| allow(state, it))
        })
        .when(|state| offered(state).is_some()),
    ],
};

/// What the server that we run is allowed, if it is confined.
pub fn allowed(state: &State) -> Option<&[Allowance]> {
    allowed_in(&state.inspection)
}

/// As [`allowed`], for a server that is not on screen.
pub fn allowed_in(inspection: &Inspection) -> Option<&[Allowance]> {
    match &inspection.source {
        Some(Source::Live(Target::Stdio(command))) => command.sandbox.as_deref(),
        _ => None,
    }
}

/// The one allowance that the allow key would add. Wherever there is one, the screen must show it.
fn offered(state: &State) -> Option<Allowance> {
    allowed(state)?;
    let first = |acts: &Acts| acts.acts.iter().find_map(|act| offer(state, act));
    match state.screens.shown {
        Screen::Picker | Screen::Presentation | Screen::Wire => None,
        _ if matches!(state.inspection.status, Status::Down(_)) => offer(
            state,
            Ledger::of_log(&state.inspection.wire).last_refusal()?,
        ),
        Screen::Call if !state.zoomed => first(state.screens.call.shown_call()?.sandbox.as_ref()?),
        Screen::History if !state.zoomed => {
            first(state.screens.history.shown_call()?.sandbox.as_ref()?)
        }
        _ => None,
    }
}

fn offer(state: &State, act: &Act) -> Option<Allowance> {
    let allowed = allowed(state)?;
    act.offer().filter(|it| !allowed.contains(it)).cloned()
}

fn allow(state: &mut State, allowance: Allowance) {
    let Some(Source::Live(Target::Stdio(command))) = &mut state.inspection.source else {
        return;
    };
    let done = msg!("sandbox-allowed", flag = allowance.to_string());
    command.sandbox.get_or_insert_default().push(allowance);
    state.inspection.reconnect();
    state.tell(done);
}

fn ink(state: &State, act: &Act) -> Style {
    match act.refused {
        true => state.theme.error,
        false => state.theme.accent,
    }
}

/// An act's lines. They are wrapped and not cut, since the end of a path or of a flag is what matters.
fn act_lines(state: &State, act: &Act, columns: usize) -> Vec<Line<'static>> {
    let lead = vec![Span::styled(format!("{} ", act.symbol()), ink(state, act))];
    spans::hanging(
        lead,
        &state.locale.say(&act.message()),
        state.theme.text,
        columns,
    )
}
