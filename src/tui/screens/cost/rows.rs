//! The rows of the list: savings first, then what is served, the dearest first.

use std::cmp::Reverse;

use super::work;
use crate::base::text;
use crate::judge::cost::Cut;
use crate::tui::{Motion, State};

const TICK: usize = 2;
const WIDEST_SAVING: usize = 23;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CostRow {
    SavingsHeading,
    Saving(Cut),
    Indentation,
    ToolsHeading,
    Tool(usize),
    Instructions,
}

impl CostRow {
    fn is_heading(self) -> bool {
        matches!(self, Self::SavingsHeading | Self::ToolsHeading)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RowPlace {
    row: CostRow,
    /// The tool's name, which survives a reload that moves its index.
    name: Option<String>,
}

fn name_of(state: &State, row: CostRow) -> Option<&str> {
    match row {
        CostRow::Tool(index) => state.inspection.catalog.tools.entries.get(index)?.name(),
        _ => None,
    }
}

pub(super) fn is_left_out(state: &State, tool: usize) -> bool {
    name_of(state, CostRow::Tool(tool))
        .is_some_and(|name| state.screens.cost.left_out.contains(name))
}

pub(super) fn rebuild(state: &mut State) {
    let Some(costs) = state.shown_costs().cloned() else {
        return state.screens.cost.rows.clear();
    };
    let savings = work::study(state)
        .into_iter()
        .flat_map(|study| &study.savings);
    let mut rows: Vec<_> = savings.map(|saving| CostRow::Saving(saving.cut)).collect();
    let is_indented = state.client.is_none() && state.screens.cost.spending.all.indentation > 0;
    rows.extend(is_indented.then_some(CostRow::Indentation));
    if !rows.is_empty() {
        rows.insert(0, CostRow::SavingsHeading);
        rows.push(CostRow::ToolsHeading);
    }
    let first_served = rows.len();
    rows.extend((0..costs.tools.len()).map(CostRow::Tool));
    rows.extend((costs.instructions > 0).then_some(CostRow::Instructions));
    rows[first_served..].sort_by_key(|row| match row {
        CostRow::Tool(index) => Reverse(costs.tool(*index)),
        _ => Reverse(costs.instructions),
    });

    let names = state
        .inspection
        .catalog
        .tools
        .entries
        .iter()
        .filter_map(|it| it.name());
    let widest = names.map(text::width).max().unwrap_or(0);
    state.screens.cost.widest_label = widest.max(WIDEST_SAVING) + TICK;

    let find = |wanted: CostRow| rows.iter().position(|row| *row == wanted);
    let kept = state.screens.cost.place.as_ref().and_then(|place| {
        let name = place.name.as_deref();
        if name_of(state, place.row) == name {
            return find(place.row);
        }
        find(CostRow::Tool(state.inspection.catalog.tool_named(name?)?.0))
    });
    let waste = || {
        costs
            .waste()
            .and(find(CostRow::Saving(Cut::UnusedDefinitions)))
    };
    state.screens.cost.cursor.selected = kept.or_else(waste).unwrap_or(first_served);
    state.screens.cost.rows = rows;

    let left_out = (0..costs.tools.len()).filter(|tool| is_left_out(state, *tool));
    state.screens.cost.left_out_sum = left_out.fold((0, 0), |(tokens, count), tool| {
        (tokens + costs.tool(tool), count + 1)
    });
}

pub(super) fn travel(state: &mut State, motion: Motion) {
    let model = &mut state.screens.cost;
    let from = model.cursor.selected;
    model.cursor.moved(motion, model.rows.len());
    let to = model.cursor.selected;
    let is_heading = model.selected().is_some_and(CostRow::is_heading);
    select(
        state,
        if is_heading && (1..from).contains(&to) {
            to - 1
        } else {
            to
        },
    );
}

/// Selects a row. Selecting a heading selects the row under it.
pub(super) fn select(state: &mut State, index: usize) {
    let mut rows = state
        .screens
        .cost
        .rows
        .iter()
        .copied()
        .enumerate()
        .skip(index);
    let Some((index, row)) = rows.find(|(_, row)| !row.is_heading()) else {
        return;
    };
    let name = name_of(state, row).map(str::to_owned);
    state.screens.cost.place = Some(RowPlace { row, name });
    state.screens.cost.cursor.selected = index;
    state.screens.cost.scroll.go_to(0);
    work::start_what_is_due(state);
}

pub(super) fn toggle_selected(state: &mut State) {
    match state.screens.cost.selected() {
        Some(CostRow::Saving(cut)) => {
            let cuts = &state.screens.cost.cuts;
            let is_ticked = |other: &Cut| cuts.contains(other) != (*other == cut);
            state.screens.cost.cuts = Cut::ALL.into_iter().filter(is_ticked).collect();
        }
        Some(row) => {
            if let Some(name) = name_of(state, row).map(str::to_owned)
                && !state.screens.cost.left_out.remove(&name)
            {
                state.screens.cost.left_out.insert(name);
            }
        }
        None => {}
    }
    select(state, state.screens.cost.cursor.selected);
    rebuild(state);
}

/// Unticks every tool, or ticks them all again.
pub(super) fn toggle_all(state: &mut State) {
    if std::mem::take(&mut state.screens.cost.left_out).is_empty() {
        let names = state
            .inspection
            .catalog
            .tools
            .entries
            .iter()
            .filter_map(|it| it.name());
        state.screens.cost.left_out = names.map(str::to_owned).collect();
    }
    rebuild(state);
}
