//! What the operator can do on the overview.

use super::member::MemberModel;
use super::rows::{self, SetupRow};
use super::{changed, export, next_client, starting};
use crate::inspection::InspectionId;
use crate::tui::features::{acceptance, report};
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::{Screen, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "setup",
    bindings: &[
        bind("setup-open", "enter", open)
            .when(|state| destination(state).is_some())
            .footer(),
        bind("setup-review", "V", review).when(has_changed).footer(),
        bind("setup-tick", "space", tick)
            .when(is_on_member)
            .footer(),
        bind("setup-unfold", "right l", |state| fold(state, true))
            .when(|state| is_folded(state, true))
            .footer(),
        bind("setup-fold", "left h", |state| fold(state, false))
            .when(|state| is_folded(state, false)),
        bind("setup-search", "/", search).footer(),
        bind("setup-findings", "tab shift+tab", turn).footer(),
        bind("setup-export", "y", export::open).footer(),
        bind("setup-untick-uncalled", "u", |state| {
            each(state, MemberModel::untick_uncalled)
        })
        .when(|state| state.setup.members.iter().any(|it| it.tapped.is_some()))
        .footer(),
        bind("setup-reset", "x", |state| {
            each(state, MemberModel::reset_ticks)
        })
        .when(|state| {
            state
                .setup
                .members
                .iter()
                .any(MemberModel::differs_from_config)
        })
        .footer(),
        bind("setup-client", "C f12", next_client).footer(),
        bind("setup-restart", "r f5", restart)
            .when(is_on_member)
            .footer(),
        bind("setup-sort", "s", sort),
        bind("setup-report", "E", report::open),
        bind("setup-picker", "O", |state| state.show(Screen::Picker)),
    ],
};

fn is_on_member(state: &State) -> bool {
    state.setup.selected_member().is_some()
}

fn is_folded(state: &State, is_folded: bool) -> bool {
    let member = state
        .setup
        .selected_member()
        .filter(|_| !state.setup.has_query());
    member.is_some_and(|it| it.listed.is_some() && it.is_unfolded != is_folded)
}

fn has_changed(state: &State) -> bool {
    let member = state.setup.selected_member();
    member.is_some_and(|it| state.screens_of(it.id).acceptance.summary().is_some())
}

/// The server that the selected row leads to, and the tool there.
fn destination(state: &State) -> Option<(InspectionId, Option<usize>)> {
    let model = &state.setup;
    match model.selected()? {
        SetupRow::Server(member) => Some((model.members.get(member)?.id, None)),
        SetupRow::Tool(member, tool) => Some((model.members.get(member)?.id, Some(tool))),
        SetupRow::Finding(rule, found) => {
            let found = model
                .judging
                .verdicts
                .rules
                .get(rule)?
                .findings
                .get(found)?;
            let member = model
                .members
                .iter()
                .find(|it| Some(&it.entry.name) == found.servers.first())?;
            let tool = || {
                Some(
                    member
                        .listed
                        .as_ref()?
                        .served
                        .tool_named(found.tools.first()?)?
                        .0,
                )
            };
            Some((member.id, tool()))
        }
        SetupRow::Disabled(_) | SetupRow::Rule(_) => None,
    }
}

fn open(state: &mut State) {
    if let Some((id, tool)) = destination(state) {
        starting::enter(state, id);
        if let Some(tool) = tool {
            state.show_tool(tool, None);
        }
    }
}

fn review(state: &mut State) {
    if let Some((id, _)) = destination(state) {
        starting::enter(state, id);
        acceptance::open(state);
    }
}

fn restart(state: &mut State) {
    if let Some((id, _)) = destination(state) {
        starting::restart(state, id);
    }
}

fn tick(state: &mut State) {
    let model = &mut state.setup;
    match model.selected() {
        Some(SetupRow::Server(member)) => model.members[member].is_on ^= true,
        Some(SetupRow::Tool(member, tool)) => model.members[member].toggle_tool(tool),
        _ => return,
    }
    changed(state);
}

fn each(state: &mut State, change: fn(&mut MemberModel)) {
    state.setup.members.iter_mut().for_each(change);
    changed(state);
}

fn fold(state: &mut State, is_unfolded: bool) {
    let model = &mut state.setup;
    if let Some(member) = model.selected().and_then(SetupRow::member) {
        model.members[member].is_unfolded = is_unfolded;
        rows::rebuild(model);
    }
}

fn search(state: &mut State) {
    (state.setup.is_searching, state.setup.shows_findings) = (true, false);
    rows::rebuild(&mut state.setup);
}

fn turn(state: &mut State) {
    state.setup.shows_findings ^= true;
    state.setup.is_searching = false;
    rows::rebuild(&mut state.setup);
}

fn sort(state: &mut State) {
    state.setup.is_by_cost ^= true;
    rows::rebuild(&mut state.setup);
}
