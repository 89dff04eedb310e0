//! The live and recent taps among the servers to choose from.

use std::time::{Duration, Instant};

use chrono::Local;
use ratatui::text::{Line, Span};

use super::{PickerEffect, PickerModel};
use crate::base::text::visible;
use crate::system::taps::{Tap, TapState};
use crate::t;
use crate::tui::widgets::spans;
use crate::tui::{Screen, State};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct ListedTaps {
    /// The live taps are listed before the servers, and the ended ones after them.
    pub live: Vec<Tap>,
    pub ended: Vec<Tap>,
    looked_at: Option<Instant>,
    were_found: bool,
}

/// Replaces the taps. The selection stays on the same item, so that Enter never starts a server by surprise.
pub fn replace(model: &mut PickerModel, found: Vec<Tap>) {
    let selected = model.cursor.selected;
    let tap = model.name_of_selected_tap();
    let is_untouched = !std::mem::replace(&mut model.taps.were_found, true) && selected == 0;
    let known_row = model.known_row(selected).filter(|_| !is_untouched);
    let is_live = |tap: &Tap| tap.state == TapState::Live;
    (model.taps.live, model.taps.ended) = found.into_iter().partition(is_live);
    model.select_again(tap, known_row.map(|row| model.taps.live.len() + row));
}

/// A tap may start or end at any time, so the list is read again for as long as it is on screen.
pub fn keep_fresh(state: &mut State) {
    let is_wanted = state.screens.shown == Screen::Picker && state.picker.only.is_none();
    let Some(home) = state.home.clone().filter(|_| is_wanted) else {
        return;
    };
    let since = |time| state.now.saturating_duration_since(time);
    let mut waited = state.picker.taps.looked_at.map_or(BETWEEN_LOOKS, since);
    if waited >= BETWEEN_LOOKS {
        (state.picker.taps.looked_at, waited) = (Some(state.now), Duration::ZERO);
        state.request(PickerEffect::LookForTaps(home));
    }
    state.wake_in(BETWEEN_LOOKS - waited);
}

/// A tap's row. `name` is already fitted to its column.
pub fn row(state: &State, tap: &Tap, name: String, columns: usize) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let (name_ink, state_ink) = match tap.state {
        TapState::Live => (theme.strong, theme.good),
        TapState::Ended | TapState::Killed => (theme.text, theme.dim),
    };
    let label = visible(&tap.header.server.label()).into_owned();
    let left = vec![
        Span::styled(name, name_ink),
        Span::styled(label, theme.text),
    ];
    let origin = t!(
        locale,
        "following-picker-origin",
        state = tap.state.message()
    );
    let right = Span::styled(format!(" {} {origin}", tap.state.symbol()), state_ink);
    spans::justify(left.into(), right.into(), columns)
}

pub fn details(state: &State, tap: &Tap, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let label = tap.header.server.label();
    let mut lines = spans::paragraph(&visible(&label), theme.code, columns);
    let time = tap.last_written.with_timezone(&Local);
    let time = time.format("%Y-%m-%d %H:%M").to_string();
    let remark = t!(locale, "following-picker-remark", time = time);
    lines.extend(spans::paragraph(&remark, theme.dim, columns));
    lines
}
