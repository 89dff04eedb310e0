//! The Clients screen: tools against real clients, and the views that the other screens share.

mod detail;
pub mod grid;
mod keys;
mod matrix;
pub mod summary;
mod views;

use std::cmp::Reverse;

use ratatui::layout::{Constraint, Layout, Rect};

use crate::judge::counted_view::ServedItem;
use crate::judge::views::RealClient;
use crate::protocol::catalog::Catalog;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::canvas::{below, cells};
use crate::tui::widgets::{Cursor, Panel};
use crate::tui::{Canvas, Motion, Notice, Pane, Screen, State};
pub use views::{ComputedView, ViewJob, next_client, update};

pub static KEY_GROUPS: &[&KeyGroup] = &[&keys::KEYS];

/// Under this height, the matrix needs the rows that the totals' bars would take.
const ROOMY: u16 = 30;
const SHORTEST_DETAIL: u16 = 5;

#[derive(Debug, Default)]
pub struct ClientsModel {
    views: views::Views,
    rows: Vec<ServedItem>,
    cursor: Cursor,
    /// The column where the operator put the cursor, until another client is chosen.
    column: Option<RealClient>,
    is_worst_first: bool,
}

pub fn notice(state: &mut State, notice: &Notice) {
    views::start_what_is_due(state);
    match notice {
        Notice::CatalogChanged(previous) => reorder(state, same_item(state, previous)),
        Notice::ScreenShown | Notice::ViewChanged => reorder(state, selected_item(state)),
        _ => {}
    }
}

fn selected_item(state: &State) -> Option<ServedItem> {
    let model = &state.screens.clients;
    model.rows.get(model.cursor.selected).copied()
}

fn selected_client(state: &State) -> RealClient {
    let chosen = state.screens.clients.column.or(state.client);
    let declared = || state.inspection.evidence.declaring_client();
    chosen.or_else(declared).unwrap_or(RealClient::ALL[0])
}

/// Where the row that was selected in `previous` is now.
fn same_item(state: &State, previous: &Catalog) -> Option<ServedItem> {
    let ServedItem::Tool(index) = selected_item(state)? else {
        return Some(ServedItem::Instructions);
    };
    let name = previous.tools.entries.get(index)?.name()?;
    let (index, _) = state.inspection.catalog.tool_named(name)?;
    Some(ServedItem::Tool(index))
}

fn reorder(state: &mut State, keep: Option<ServedItem>) {
    let mut rows: Vec<_> = ServedItem::all_in(&state.inspection.catalog).collect();
    if state.screens.clients.is_worst_first && state.screens.shown == Screen::Clients {
        rows.sort_by_cached_key(|item| Reverse(item.harm(state.known_views())));
    }
    let model = &mut state.screens.clients;
    let kept = rows.iter().position(|item| Some(*item) == keep);
    let last = rows.len().saturating_sub(1);
    model.cursor.selected = kept.unwrap_or(model.cursor.selected.min(last));
    model.rows = rows;
}

fn travel(state: &mut State, motion: Motion) {
    let model = &mut state.screens.clients;
    model.cursor.moved(motion, model.rows.len());
}

pub struct ClientsScreen;

impl Pane for ClientsScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, mut area: Rect) {
        let locale = &state.locale;
        if state.screens.clients.rows.is_empty() {
            let inside = canvas.panel(area, Panel::new(t!(locale, "seen-heading")));
            let why = match state.inspection.costs {
                Some(_) if state.inspection.evidence.unasked_tools().is_some() => {
                    t!(
                        locale,
                        "following-never-listed",
                        key = state.key_for("show-wire")
                    )
                }
                Some(_) => t!(locale, "seen-empty", key = state.key_for("reload")),
                None => t!(locale, "seen-waiting", key = state.key_for("show-wire")),
            };
            return canvas.empty(inside, &why);
        }
        if state.zoomed || area.height < 3 * SHORTEST_DETAIL {
            return matrix::draw(state, canvas, area);
        }
        if area.height >= ROOMY {
            let lines = summary::totals(state, locale, area.width.saturating_sub(4).into());
            let height = cells(lines.len() + 2);
            let tokenizer = state.inspection.evidence.tokenizer.name();
            let panel = Panel::new(t!(locale, "seen-totals")).aside(tokenizer);
            let inside = canvas.panel(Rect { height, ..area }, panel);
            canvas.lines(inside, lines);
            area = below(area, height.into());
        }
        let most = area.height - SHORTEST_DETAIL.max(area.height / 4);
        let height = Constraint::Length(matrix::wanted_height(state).min(most));
        let [top, bottom] = Layout::vertical([height, Constraint::Fill(1)]).areas(area);
        matrix::draw(state, canvas, top);
        detail::draw(state, canvas, bottom);
    }

    fn keys(&self, _state: &State) -> Vec<&'static KeyGroup> {
        vec![&keys::KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        travel(state, motion);
    }
}
