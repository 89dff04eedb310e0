//! The Cost screen: where the tokens go, and what could be saved.

mod chart;
mod detail;
mod keys;
mod list;
mod outline;
mod overview;
mod provider;
mod rows;
mod spending;
mod work;

use std::collections::HashSet;

use ratatui::layout::Rect;

use crate::judge::cost::Cut;
use crate::report::seen;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Cursor, Panel, Scroll, Side};
use crate::tui::{Canvas, Motion, Notice, Pane, Screen, State};
pub use provider::{CountedByProvider, take_provider_count};
use rows::{CostRow, RowPlace};
use spending::Spending;
pub use work::{CostEffect, CostEvent};

pub static KEY_GROUPS: &[&KeyGroup] = &[&keys::KEYS];

#[derive(Debug)]
pub struct CostModel {
    /// What `rows` were made from.
    basis: Option<work::CostBasis>,
    rows: Vec<CostRow>,
    /// The width of the widest label in columns, its tick included.
    widest_label: usize,
    cursor: Cursor,
    /// Where the operator put the cursor, in terms that outlive a reload.
    place: Option<RowPlace>,
    focus: Side,
    scroll: Scroll,
    /// How many levels of a tool's outline are shown.
    depth: usize,
    shows_diff: bool,
    /// The names of the unticked tools.
    left_out: HashSet<String>,
    /// What the unticked tools cost, and how many of them are still served.
    left_out_sum: (usize, usize),
    /// The ticked savings.
    cuts: Vec<Cut>,
    spending: Spending,
    provider: Option<provider::ProviderFigure>,
    work: work::CostWork,
}

impl Default for CostModel {
    fn default() -> Self {
        Self {
            basis: None,
            rows: Vec::new(),
            widest_label: 0,
            cursor: Cursor::default(),
            place: None,
            focus: Side::Left,
            scroll: Scroll::default(),
            depth: 2,
            shows_diff: false,
            left_out: HashSet::new(),
            left_out_sum: (0, 0),
            cuts: Cut::LOSSLESS.into(),
            spending: Spending::default(),
            provider: None,
            work: work::CostWork::default(),
        }
    }
}

impl CostModel {
    fn selected(&self) -> Option<CostRow> {
        self.rows.get(self.cursor.selected).copied()
    }

    fn selected_tool(&self) -> Option<usize> {
        match self.selected()? {
            CostRow::Tool(index) => Some(index),
            _ => None,
        }
    }
}

pub fn update(state: &mut State, event: CostEvent) {
    work::finish(state, event);
    refresh(state);
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::CallEnded(call) => work::weigh(state, call),
        Notice::Replayed(_) => {
            let (usage, tokenizer) = (&state.inspection.recorded.usage, state.settings.tokenizer);
            state.screens.cost.spending = Spending::of(usage, tokenizer);
            refresh(state);
        }
        Notice::ScreenShown | Notice::CatalogChanged(_) => refresh(state),
        // Every burst of frames brings an analysis but seldom new costs, so refresh only if the basis has changed.
        Notice::Analysed(_) | Notice::ViewChanged
            if state.screens.cost.basis != work::basis(state) =>
        {
            refresh(state)
        }
        _ => {}
    }
}

/// Nothing is sorted or counted for a screen that is not shown.
fn refresh(state: &mut State) {
    if state.screens.shown == Screen::Cost {
        state.screens.cost.basis = work::basis(state);
        rows::rebuild(state);
        work::start_what_is_due(state);
    }
}

pub struct CostScreen;

impl Pane for CostScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let costs = state.shown_costs();
        let Some(costs) = costs.filter(|costs| costs.total() > 0) else {
            let inside = canvas.panel(area, Panel::new(t!(state.locale, "screen-cost")));
            let dropped = state.seen().filter(|counted| counted.dropped > 0);
            let dropped = dropped.map(|counted| state.locale.say(&seen::outcome(counted).1));
            let why = match (costs, dropped) {
                (_, Some(outcome)) => outcome,
                (Some(_), _) if state.inspection.evidence.unasked_tools().is_some() => {
                    let key = state.key_for("show-wire");
                    t!(state.locale, "following-never-listed", key = key)
                }
                (Some(_), _) => t!(state.locale, "cost-nothing", key = state.key_for("reload")),
                (None, _) => t!(state.locale, "cost-counting"),
            };
            return canvas.empty(inside, &why);
        };
        let rest = if state.zoomed {
            area
        } else {
            overview::draw(state, costs, canvas, area)
        };
        let wanted = cells(state.screens.cost.widest_label + 14).saturating_add(area.width / 8);
        let left = wanted.min(area.width / 2);
        let [left, right] = canvas.split(state, rest, left, state.screens.cost.focus);
        if !left.is_empty() {
            list::draw(state, costs, canvas, left);
        }
        if !right.is_empty() {
            detail::draw(state, costs, canvas, right);
        }
    }

    fn keys(&self, _state: &State) -> Vec<&'static KeyGroup> {
        vec![&keys::KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        match state.screens.cost.focus {
            Side::Left => rows::travel(state, motion),
            Side::Right => state.screens.cost.scroll.moved(motion),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        state.screens.cost.focus == Side::Right
    }

    fn back(&self, state: &mut State) {
        state.screens.cost.focus = Side::Left;
    }
}
