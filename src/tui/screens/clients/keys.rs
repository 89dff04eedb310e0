use std::sync::Arc;

use super::{grid, reorder, selected_client, selected_item};
use crate::judge::counted_view::{ServedItem, title};
use crate::judge::views::RealClient;
use crate::msg;
use crate::report::document::DocumentSubject;
use crate::report::seen::documents;
use crate::tui::State;
use crate::tui::keymap::{KeyGroup, bind};

pub static KEYS: KeyGroup = KeyGroup {
    name: "clients",
    bindings: &[
        bind("clients-difference", "enter", open_difference)
            .when(has_rows)
            .footer(),
        bind("clients-right", "right l", |state| move_across(state, 1)).when(has_rows),
        bind("clients-left", "left h", |state| move_across(state, -1)).when(has_rows),
        bind("clients-tool", "t", open_tool)
            .when(|state| matches!(selected_item(state), Some(ServedItem::Tool(_))))
            .footer(),
        bind("clients-sort", "s", toggle_order)
            .when(has_rows)
            .footer(),
    ],
};

fn has_rows(state: &State) -> bool {
    selected_item(state).is_some()
}

fn move_across(state: &mut State, by: isize) {
    let selected = selected_client(state);
    let column = RealClient::ALL.iter().position(|it| *it == selected);
    let next = column.and_then(|column| RealClient::ALL.get(column.checked_add_signed(by)?));
    state.screens.clients.column = Some(next.copied().unwrap_or(selected));
}

fn toggle_order(state: &mut State) {
    state.screens.clients.is_worst_first ^= true;
    state.screens.clients.cursor.selected = 0;
    reorder(state, None);
}

fn open_tool(state: &mut State) {
    if let Some(ServedItem::Tool(index)) = selected_item(state) {
        state.choose_client(Some(selected_client(state)));
        state.show_tool(index, None);
    }
}

fn open_difference(state: &mut State) {
    if let Some(item) = selected_item(state) {
        state.show_difference(item, selected_client(state));
    }
}

impl State {
    /// Opens what was served against what the model gets from `client`.
    pub fn show_difference(&mut self, item: ServedItem, client: RealClient) {
        let counted = self.view_of(client);
        let catalog = &self.inspection.catalog;
        let Some(difference) = counted.and_then(|it| documents::difference(it, catalog, item))
        else {
            return self.tell(msg!("cost-counting"));
        };
        let name = grid::name(self, &self.locale, item);
        let viewer = self.viewer_of(DocumentSubject::Annotated(Arc::new(difference)));
        let heading = msg!("seen-through", name = name, client = title(client));
        self.view(heading, viewer);
    }
}
