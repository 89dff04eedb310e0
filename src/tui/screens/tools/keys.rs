use super::{page, restart_order};
use crate::judge::counted_view::ServedItem;
use crate::msg;
use crate::tui::State;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Side;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS, &FILTER];

pub static KEYS: KeyGroup = KeyGroup {
    name: "tools",
    bindings: &[
        bind("tools-call", "enter", open_form)
            .when(has_selection)
            .footer(),
        bind("tools-difference", "=", show_difference)
            .when(|state| has_selection(state) && state.client.is_some())
            .footer(),
        bind("tools-filter", "/", start_filter)
            .when(has_tools)
            .footer(),
        bind("tools-verdicts", "v", open_verdicts)
            .when(has_selection)
            .footer(),
        bind("tools-sort", "s", next_sort).when(has_tools).footer(),
        bind("tools-kind", "f", next_kind).when(has_tools),
        bind("tools-definition", "d", show_definition).when(has_selection),
        bind("tools-copy", "y", copy_definition).when(has_selection),
        bind("tools-read", "right l", |state| {
            state.screens.tools.focus = Side::Right
        })
        .when(has_selection),
        bind("tools-list", "left h", |state| {
            state.screens.tools.focus = Side::Left
        }),
    ],
};

pub static FILTER: KeyGroup = KeyGroup {
    name: "tools-filter",
    bindings: &[bind("tools-keep-filter", "enter tab", |state| {
        state.screens.tools.is_filtering = false
    })
    .footer()],
};

fn has_tools(state: &State) -> bool {
    !state.inspection.catalog.tools.entries.is_empty()
}

fn has_selection(state: &State) -> bool {
    state.selected_tool().is_some()
}

fn open_verdicts(state: &mut State) {
    if let Some(tool) = state.selected_tool() {
        state.open_verdicts(tool);
    }
}

fn open_form(state: &mut State) {
    if let Some(index) = state.selected_tool() {
        state.open_form(index);
    }
}

fn start_filter(state: &mut State) {
    state.screens.tools.is_filtering = true;
    state.screens.tools.focus = Side::Left;
}

fn next_sort(state: &mut State) {
    state.screens.tools.sort = state.screens.tools.sort.next();
    restart_order(state);
}

fn next_kind(state: &mut State) {
    state.screens.tools.kind = state.screens.tools.kind.next();
    restart_order(state);
}

fn show_definition(state: &mut State) {
    if let Some(index) = state.selected_tool() {
        let title = msg!("toolbox-definition", tool = page::name(state, index));
        state.view_json(
            title,
            state.inspection.catalog.tools.entries[index].served(),
        );
    }
}

fn show_difference(state: &mut State) {
    if let Some((index, client)) = state.selected_tool().zip(state.client) {
        state.show_difference(ServedItem::Tool(index), client);
    }
}

fn copy_definition(state: &mut State) {
    if let Some(index) = state.selected_tool() {
        let definition = format!(
            "{:#}",
            state.inspection.catalog.tools.entries[index].served()
        );
        state.copy(
            state
                .inspection
                .wire
                .masker()
                .credentials(&definition)
                .into_owned(),
        );
    }
}
