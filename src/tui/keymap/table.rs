use super::{KeyGroup, global};
use crate::tui::dialogs;
use crate::tui::features::{
    acceptance, evidence, login, questions, report, sandbox, tap, viewer, watch,
};
use crate::tui::screens::{
    browser, call, clients, cost, history, picker, presentation, rules, server, setup, tools,
    trial, wire,
};

/// Every group, in the order of the help and of `docs/keys.md`.
pub fn groups() -> impl Iterator<Item = &'static KeyGroup> {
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
