//! The panel of the matrix: its heading and its totals stay while the rows scroll.

use ratatui::layout::{Constraint, Layout, Rect};

use super::grid::ClientGrid;
use super::{selected_client, travel};
use crate::judge::views::RealClient;
use crate::protocol::catalog::List;
use crate::t;
use crate::tui::widgets::canvas::{cells, row};
use crate::tui::widgets::{Panel, ScrollingList};
use crate::tui::{Canvas, State};

/// The rows that the borders, the heading and the totals take.
const AROUND_THE_ROWS: usize = 7;
const CLIENTS: usize = RealClient::ALL.len();

pub(super) fn wanted_height(state: &State) -> u16 {
    cells(state.screens.clients.rows.len() + AROUND_THE_ROWS)
}

pub(super) fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale, catalog) = (
        &state.screens.clients,
        &state.locale,
        &state.inspection.catalog,
    );
    let aside = match model.is_worst_first {
        _ if !catalog.is_whole(List::Tools) => t!(locale, "seen-partial"),
        true => t!(locale, "seen-worst-first"),
        false => t!(locale, "toolbox-title", count = catalog.tools.entries.len()),
    };
    let panel = Panel::new(t!(locale, "seen-heading")).aside(aside);
    let inside = canvas.panel(area, panel.focused(true));
    canvas.on_wheel(area, travel);
    let (grid, client) = (
        ClientGrid::new(state, locale, inside.width.into()),
        selected_client(state),
    );
    let (heading, totals) = (grid.heading(Some(client)), grid.totals());
    let [top, rows, bottom] = Layout::vertical([
        Constraint::Length(cells(heading.len())),
        Constraint::Fill(1),
        Constraint::Length(cells(totals.len())),
    ])
    .areas(inside);
    canvas.lines(top, heading);
    canvas.lines(bottom, totals);
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.rows.len(),
        select: |state, row| state.screens.clients.cursor.selected = row,
    };
    canvas.list(rows, list, |index| {
        let selected = (index == model.cursor.selected).then_some(client);
        grid.row(model.rows[index], selected)
    });
    let window = model.cursor.window(model.rows.len(), rows.height.into());
    for (position, index) in window.enumerate() {
        for (column, place) in grid.places().enumerate() {
            let cell = Rect {
                x: rows.x.saturating_add(cells(place.start)),
                width: cells(place.len()),
                ..row(rows, position)
            };
            canvas.on_click(
                cell.intersection(rows),
                index * CLIENTS + column,
                select_cell,
            );
        }
    }
    draw_legend(&grid, canvas, area);
}

fn select_cell(state: &mut State, cell: usize) {
    let model = &mut state.screens.clients;
    model.cursor.selected = cell / CLIENTS;
    model.column = Some(RealClient::ALL[cell % CLIENTS]);
}

/// Draws the legend on the bottom border, where it takes no row from the tools.
fn draw_legend(grid: &ClientGrid, canvas: &mut Canvas, panel: Rect) {
    let Some(mut legend) = grid
        .legend(panel.width.saturating_sub(4).into())
        .into_iter()
        .next()
    else {
        return;
    };
    legend.spans.insert(0, " ".into());
    legend.push_span(" ");
    let border = row(panel, usize::from(panel.height).saturating_sub(1));
    let place = Rect {
        x: border.x.saturating_add(1),
        width: border.width.saturating_sub(2),
        ..border
    };
    canvas.line(place, legend);
}
