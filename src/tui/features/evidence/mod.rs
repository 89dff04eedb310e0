//! Gathers evidence for the rules from the screen. Each dialog shows what will be sent, and sends
//! nothing until Enter.

mod asks;
mod checklist;
mod checklist_view;

use ratatui::text::{Line, Span};

pub use asks::open as open_asks;
pub use checklist::{open as open_checklist, show as show_checklist};

use crate::inspection::{GatheringRun, Status};
use crate::t;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::spans;
use crate::tui::{Notice, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[&asks::KEYS, &checklist::KEYS, &RUNNING];

static RUNNING: KeyGroup = KeyGroup {
    name: "gathering",
    bindings: &[bind("gathering-stop", "esc ctrl+x", interrupt).footer()],
};

#[derive(Debug, Default)]
pub struct GatheringModel {
    asks: asks::AsksModel,
    checklist: checklist::ChecklistModel,
    /// When set, the checklist holds the asks too, and opens with all that is harmless ticked.
    wants_everything: bool,
}

/// Plans the asks, then the probes, and shows both.
pub fn judge_everything(state: &mut State) {
    if !is_running(state) && can_send(state) {
        state.screens.gathering.wants_everything = true;
        state.inspection.plan_asks();
    }
}

pub fn show_asks(state: &mut State) {
    match state.screens.gathering.wants_everything {
        true => state.inspection.prepare_probes(),
        false => asks::show(state),
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match (notice, &state.inspection.status) {
        // A plan holds only for the process that it was shown for.
        (Notice::StatusChanged, Status::Connecting | Status::Idle) => close(state),
        (Notice::CatalogChanged(_), _) if !is_running(state) => checklist::follow_catalog(state),
        _ => {}
    }
}

/// Whether the server can be sent anything. If not, the operator is told why.
fn can_send(state: &mut State) -> bool {
    let obstacle = state.cannot_send();
    obstacle.inspect(|it| state.warn(it.clone())).is_none()
}

fn is_running(state: &State) -> bool {
    state.inspection.gathering.run.is_some()
}

fn interrupt(state: &mut State) {
    state.inspection.stop_gathering();
}

pub fn close(state: &mut State) {
    state.close(&asks::AsksDialog);
    state.close(&checklist::ChecklistDialog);
}

/// The bar that takes a dialog's last line while its run lasts.
fn progress(state: &State, columns: usize) -> Option<Line<'static>> {
    let (GatheringRun { done, total }, theme) = (state.inspection.gathering.run?, &state.theme);
    let count = t!(state.locale, "gathering-count", done = done, total = total);
    let room = columns.saturating_sub(crate::base::text::width(&count) + 1);
    let share = done as f64 / total.max(1) as f64;
    let mut line = Line::from_iter(spans::gauge(share, room, theme.accent, theme));
    line.push_span(Span::styled(format!(" {count}"), theme.strong));
    Some(line)
}
