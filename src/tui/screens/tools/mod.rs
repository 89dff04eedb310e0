//! Tools: the list with costs and badges, and the selected tool's page.

mod banners;
mod detail;
mod keys;
mod list;
mod order;
pub mod page;

use std::cell::RefCell;
use std::collections::HashMap;

use ratatui::layout::Rect;

use crate::judge::rules::Badge;
use crate::protocol::catalog::Catalog;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::{Cursor, Side, TextInput};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, Screen, State};
pub use keys::KEY_GROUPS;
use order::{Sort, ToolFilter, ToolOrder};

#[derive(Debug, Default)]
pub struct ToolsModel {
    order: ToolOrder,
    cursor: Cursor,
    sort: Sort,
    kind: ToolFilter,
    filter: TextInput,
    is_filtering: bool,
    focus: Side,
    detail: detail::ToolDetailModel,
    /// The badges drawn since the verdicts last changed. They are cached, since each takes a pass over every rule.
    badges: RefCell<HashMap<usize, Badge>>,
}

impl State {
    /// The index in the catalog of the tool that the operator has selected.
    pub fn selected_tool(&self) -> Option<usize> {
        let index = self
            .screens
            .tools
            .order
            .tools
            .get(self.screens.tools.cursor.selected);
        index
            .copied()
            .filter(|index| *index < self.inspection.catalog.tools.entries.len())
    }

    /// Shows a tool on the Tools screen, scrolled to the place in its definition.
    pub fn show_tool(&mut self, index: usize, pointer: Option<&str>) {
        if !self.screens.tools.order.tools.contains(&index) {
            (self.screens.tools.filter, self.screens.tools.kind) = Default::default();
        }
        reorder(self, Some(index));
        self.screens.tools.detail = detail::ToolDetailModel::at(pointer);
        self.show(Screen::Tools);
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    if matches!(notice, Notice::Analysed(_)) {
        state.screens.tools.badges.get_mut().clear();
    }
    match notice {
        Notice::CatalogChanged(previous) => reorder(state, same_tool(state, previous)),
        Notice::Analysed(_) | Notice::ViewChanged if state.screens.tools.sort.needs_analysis() => {
            reorder(state, state.selected_tool())
        }
        _ => {}
    }
}

/// Where the tool that was selected in `previous` is now.
fn same_tool(state: &State, previous: &Catalog) -> Option<usize> {
    let index = *state
        .screens
        .tools
        .order
        .tools
        .get(state.screens.tools.cursor.selected)?;
    let name = previous.tools.entries.get(index)?.name();
    match state.inspection.catalog.tools.entries.get(index) {
        Some(tool) if tool.name() == name => Some(index),
        _ => Some(state.inspection.catalog.tool_named(name?)?.0),
    }
}

fn reorder(state: &mut State, keep: Option<usize>) {
    let order = ToolOrder::of(state);
    let model = &mut state.screens.tools;
    let kept = order.tools.iter().position(|index| Some(*index) == keep);
    let last = order.tools.len().saturating_sub(1);
    model.cursor.selected = kept.unwrap_or(model.cursor.selected.min(last));
    model.order = order;
}

/// Reorders after a change of filter or sort, and selects the first row, which is now the best.
fn restart_order(state: &mut State) {
    reorder(state, None);
    select(state, 0);
}

fn select(state: &mut State, row: usize) {
    state.screens.tools.cursor.selected = row;
    state.screens.tools.detail = detail::ToolDetailModel::default();
}

fn move_in_list(state: &mut State, motion: Motion) {
    let model = &mut state.screens.tools;
    model.cursor.moved(motion, model.order.tools.len());
    select(state, state.screens.tools.cursor.selected);
}

pub struct ToolsScreen;

impl Pane for ToolsScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let area = banners::draw(state, canvas, area);
        if state.inspection.catalog.tools.entries.is_empty() {
            return list::draw(state, canvas, area);
        }
        let wanted = list::wanted_width(state, area.width);
        let [left, right] = canvas.split(state, area, wanted, state.screens.tools.focus);
        list::draw(state, canvas, left);
        detail::draw(state, canvas, right);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        if state.screens.tools.is_filtering {
            vec![&keys::FILTER, &MOVE]
        } else {
            vec![&keys::KEYS, &MOVE]
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        state.screens.tools.is_filtering
    }

    fn input(&self, state: &mut State, input: Input) {
        if state.screens.tools.is_filtering && state.screens.tools.filter.input(input) {
            restart_order(state);
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        match state.screens.tools.focus {
            Side::Left => move_in_list(state, motion),
            Side::Right => state.screens.tools.detail.scroll.moved(motion),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        let model = &state.screens.tools;
        model.focus == Side::Right || model.is_filtering || model.is_filtered()
    }

    fn back(&self, state: &mut State) {
        if std::mem::take(&mut state.screens.tools.focus) == Side::Left {
            (
                state.screens.tools.filter,
                state.screens.tools.kind,
                state.screens.tools.is_filtering,
            ) = Default::default();
            reorder(state, state.selected_tool());
        }
    }
}

impl ToolsModel {
    fn is_filtered(&self) -> bool {
        !self.filter.text().is_empty() || self.kind != ToolFilter::All
    }
}
