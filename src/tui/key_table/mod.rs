//! The one key table: every group of bindings.

mod global;

use crate::tui::features::{
    acceptance, evidence, login, questions, report, sandbox, tap, viewer, watch,
};
use crate::tui::keymap::{KeyGroup, KeyTable};
use crate::tui::screens::{
    browser, call, clients, cost, history, picker, presentation, rules, server, setup, tools,
    trial, wire,
};
use crate::tui::{State, dialogs};

pub fn key_table() -> KeyTable {
    KeyTable {
        groups: groups().collect(),
        server_wide,
        anywhere: &global::ANYWHERE,
    }
}

fn server_wide(state: &State) -> Vec<&'static KeyGroup> {
    // The overview of a set-up is about no one server.
    match state.screens.dialogs.is_empty() && !state.setup.is_lobby(state.inspection.id) {
        true => vec![&global::SCREENS, &tap::KEYS, &sandbox::KEYS],
        false => Vec::new(),
    }
}

/// Every group, in the order of the help and of `docs/keys.md`.
fn groups() -> impl Iterator<Item = &'static KeyGroup> {
    let owners = [
        global::KEY_GROUPS,
        tools::KEY_GROUPS,
        call::KEY_GROUPS,
        viewer::KEY_GROUPS,
        rules::KEY_GROUPS,
        evidence::KEY_GROUPS,
        report::KEY_GROUPS,
        cost::KEY_GROUPS,
        clients::KEY_GROUPS,
        trial::KEY_GROUPS,
        watch::KEY_GROUPS,
        history::KEY_GROUPS,
        wire::KEY_GROUPS,
        tap::KEY_GROUPS,
        sandbox::KEY_GROUPS,
        browser::KEY_GROUPS,
        server::KEY_GROUPS,
        picker::KEY_GROUPS,
        setup::KEY_GROUPS,
        acceptance::KEY_GROUPS,
        questions::KEY_GROUPS,
        login::KEY_GROUPS,
        presentation::KEY_GROUPS,
        dialogs::KEY_GROUPS,
    ];
    owners.into_iter().flatten().copied()
}
