//! Finding a set-up, starting its servers, and going in and out of them.

use std::sync::Arc;

use super::member::MemberModel;
use super::{SetupEffect, SetupModel, changed};
use crate::base::i18n::Message;
use crate::inspection::InspectionId;
use crate::msg;
use crate::protocol::wire::WireLog;
use crate::system::config::Source;
use crate::system::config::clients::{Answers, ConfigInput, DeclaredSetup, Resolved, SetupScope};
use crate::system::config::known::KnownServer;
use crate::system::target::Target;
use crate::tui::screens::picker;
use crate::tui::{Screen, State};

pub fn find(state: &mut State, scope: SetupScope) {
    if state.is_recorded {
        return state.warn(msg!("setup-flag-for-one", flag = "--record"));
    }
    state.request(SetupEffect::Find(scope, state.picker.surroundings.clone()));
}

/// Shows what would be started, and starts nothing. It takes the place of any other set-up.
pub fn propose(state: &mut State, declared: DeclaredSetup) {
    if state.setup.declared != declared {
        let lobby = state
            .setup
            .lobby
            .unwrap_or_else(|| state.add_inspection(WireLog::new()));
        for id in member_ids(state) {
            state.behind_the_screen(id, |state| state.inspection.leave());
        }
        // The flags may hold a credential, which is not for another client's servers.
        let is_same_client =
            !state.setup.exists() || state.setup.declared.client == declared.client;
        state.setup = SetupModel {
            flags: state.setup.flags.take().filter(|_| is_same_client),
            budget: state.setup.budget.filter(|_| is_same_client),
            lobby: Some(lobby),
            declared,
            ..SetupModel::default()
        };
    }
    show(state);
}

/// Goes to the overview. A server that is no member is left, as when the picker chooses another.
pub fn show(state: &mut State) {
    let Some(lobby) = state.setup.lobby else {
        return;
    };
    if !state.setup.holds(state.inspection.id) && state.inspection.source.is_some() {
        state.inspection.leave();
    }
    state.turn_to(lobby);
    // A waiver that was written in one server holds for the others.
    let settings = Arc::clone(&state.inspection.evidence.settings);
    for id in member_ids(state) {
        state.behind_the_screen(id, |State { inspection, .. }| {
            if !Arc::ptr_eq(&inspection.evidence.settings, &settings) {
                inspection.evidence.settings = Arc::clone(&settings);
                inspection.analyse();
            }
        });
    }
    read_taps(state);
    state.show(Screen::Setup);
}

pub(super) fn enter(state: &mut State, id: InspectionId) {
    state.setup.is_searching = false;
    if state
        .setup
        .member(id)
        .is_some_and(|member| member.needs_input)
    {
        return restart(state, id);
    }
    state.turn_to(id);
    match state.screens.shown {
        Screen::Picker => state.show(Screen::Tools),
        shown => state.show(shown),
    }
}

pub(super) fn start_all(state: &mut State) {
    for entry in state.setup.declared.members.clone() {
        // Each server gets its own log and masker, since the rules ask the masker what that server was given.
        let id = state.add_inspection(WireLog::new());
        let preset =
            |it: &ConfigInput| Some((it.id.clone(), it.preset(&state.picker.surroundings)?));
        let answers: Option<Answers> = entry.inputs.iter().map(preset).collect();
        let mut member = MemberModel::new(id, entry);
        member.needs_input = answers.is_none();
        state.setup.members.push(member);
        if let Some(answers) = answers {
            resolve(state, id, answers);
        }
    }
    read_taps(state);
    changed(state);
}

pub(super) fn restart(state: &mut State, id: InspectionId) {
    if state
        .inspection_of(id)
        .is_some_and(|it| it.source.is_some())
    {
        return state.behind_the_screen(id, |state| state.inspection.reconnect());
    }
    let Some(entry) = state.setup.member(id).map(|it| it.entry.clone()) else {
        return;
    };
    picker::ask_inputs(
        state,
        KnownServer::Declared(entry.into()),
        |state, server, answers| {
            let mut members = state.setup.members.iter();
            if let Some(id) = members
                .find(|it| it.entry.name == server.name())
                .map(|it| it.id)
            {
                resolve(state, id, answers);
            }
        },
    );
}

fn resolve(state: &mut State, id: InspectionId, answers: Answers) {
    let Some(member) = state.setup.member_mut(id) else {
        return;
    };
    member.needs_input = false;
    let entry = Box::new(member.entry.clone());
    let (surroundings, flags) = (state.picker.surroundings.clone(), state.setup.flags.clone());
    state.request(SetupEffect::Resolve {
        id,
        entry,
        surroundings,
        answers,
        flags,
    });
}

pub(super) fn resolved(
    state: &mut State,
    id: InspectionId,
    mut resolved: Result<Resolved, Message>,
) {
    let Some(member) = state.setup.member_mut(id) else {
        return;
    };
    member.warnings = resolved.iter().flat_map(|it| it.warnings.clone()).collect();
    let launch = member.entry.launch().map(Arc::new);
    // A set-up that was opened from the picker has no flags, yet `--sandbox` still holds.
    if let Ok(Target::Stdio(command)) = resolved.as_mut().map(|it| &mut it.target)
        && state.picker.confines
        && state.setup.flags.is_none()
    {
        command.confine(Vec::new());
    }
    state.behind_the_screen(id, |State { inspection, .. }| match resolved {
        Ok(Resolved {
            target, secrets, ..
        }) => {
            secrets
                .iter()
                .for_each(|secret| inspection.wire.masker().remember(secret));
            inspection.open(Source::Live(target), launch);
        }
        Err(problem) => inspection.fail(problem.into()),
    });
}

/// Reads each member's tap again, since a client may have made more calls since the overview was last shown.
fn read_taps(state: &mut State) {
    let (Some(home), tokenizer) = (state.home.clone(), state.settings.tokenizer) else {
        return;
    };
    let members = state.setup.members.iter();
    let taps: Vec<_> = members
        .map(|it| (it.id, it.entry.tap_name().to_owned()))
        .collect();
    for (id, name) in taps {
        state.request(SetupEffect::ReadTap {
            id,
            home: home.clone(),
            name,
            tokenizer,
        });
    }
}

fn member_ids(state: &State) -> Vec<InspectionId> {
    state.setup.members.iter().map(|member| member.id).collect()
}
