//! Adds a waiver or an attestation to the settings of the working folder.

use std::path::PathBuf;
use std::sync::Arc;

use super::{RulesEffect, browser, browser_mut, place};
use crate::judge::rules::settings::{Attestation, Attested, Waiver};
use crate::msg;
use crate::system::config::Amendment;
use crate::system::config::settings::FOLDER_FILE;
use crate::tui::State;
use crate::tui::widgets::Side;

#[derive(Debug)]
pub struct AmendModel {
    pub file: PathBuf,
    /// The waiver or attestation that the operator is being asked about.
    draft: Option<Amendment>,
    /// Whoever attested last, who is likely to attest next.
    reviewer: String,
}

impl Default for AmendModel {
    fn default() -> Self {
        Self {
            file: FOLDER_FILE.into(),
            draft: None,
            reviewer: String::new(),
        }
    }
}

pub fn can_waive(state: &State) -> bool {
    browser(state)
        .selected()
        .is_some_and(|(_, urgency)| urgency.level().is_some())
}

pub fn can_attest(state: &State) -> bool {
    browser(state)
        .verdict(state)
        .is_some_and(|verdict| verdict.awaits_review())
}

/// Starts a waiver for the overlay's tool or the selected finding's tool. From the list, it is for the whole rule.
pub fn waive(state: &mut State) {
    let shown = browser(state);
    let Some((rule, _)) = shown.selected() else {
        return;
    };
    let in_detail = || {
        place::selected(state)
            .filter(|_| shown.focus == Side::Right)?
            .tool()
    };
    let tool = shown
        .tool
        .or_else(in_detail)
        .and_then(|tool| state.inspection.catalog.tools.entries.get(tool));
    let (tool, file) = (tool.and_then(|tool| tool.name()), &state.amending.file);
    let question = match tool {
        Some(tool) => msg!("rules-waive-tool", tool = tool, file = file),
        None => msg!("rules-waive-all", file = file),
    };
    let waiver = Waiver {
        rule: rule.id.to_owned(),
        tool: tool.map(str::to_owned),
        reason: String::new(),
    };
    begin(state, Amendment::Waiver(waiver));
    state.ask_text(
        msg!("rules-waive-title", rule = rule.id),
        question,
        "",
        finish,
    );
}

pub fn attest(state: &mut State, verdict: Attested) {
    let Some((rule, _)) = browser(state).selected() else {
        return;
    };
    let Some(version) = state
        .inspection
        .catalog
        .server
        .version()
        .filter(|it| !it.trim().is_empty())
    else {
        return state.warn(msg!("rules-attest-no-version"));
    };
    let question = match verdict {
        Attested::Holds => msg!("rules-attest-holds", version = version),
        Attested::DoesNotApply => msg!("rules-attest-absent", version = version),
    };
    let attestation = Attestation {
        rule: rule.id.to_owned(),
        by: String::new(),
        date: state.date.date_naive().to_string(),
        version: version.to_owned(),
        verdict,
        note: String::new(),
    };
    begin(state, Amendment::Attestation(attestation));
    let reviewer = state.amending.reviewer.clone();
    state.ask_text(
        msg!("rules-attest-title", rule = rule.id),
        question,
        &reviewer,
        ask_for_note,
    );
}

fn begin(state: &mut State, draft: Amendment) {
    browser_mut(state).keep_selection();
    state.amending.draft = Some(draft);
}

fn ask_for_note(state: &mut State, reviewer: String) {
    let model = &mut state.amending;
    let Some(Amendment::Attestation(attestation)) = &mut model.draft else {
        return;
    };
    attestation.by.clone_from(&reviewer);
    model.reviewer = reviewer;
    let title = msg!("rules-attest-title", rule = &attestation.rule);
    let question = msg!("rules-attest-note", file = &model.file);
    state.ask_text(title, question, "", finish);
}

fn finish(state: &mut State, grounds: String) {
    let Some(mut amendment) = state.amending.draft.take() else {
        return;
    };
    match &mut amendment {
        Amendment::Waiver(waiver) => waiver.reason = grounds,
        Amendment::Attestation(attestation) => attestation.note = grounds,
    }
    let file = state.amending.file.clone();
    state.request(RulesEffect::Amend(file, amendment));
}

/// Applies an amendment only once it is written, so that the screen never shows what the next run would not.
pub fn apply(state: &mut State, amendment: Amendment) {
    for settings in [
        &mut state.settings.rules,
        Arc::make_mut(&mut state.inspection.evidence.settings),
    ] {
        match amendment.clone() {
            Amendment::Waiver(waiver) => settings.waivers.push(waiver),
            Amendment::Attestation(attestation) => settings.attestations.push(attestation),
        }
    }
    state.tell(msg!("rules-amended", file = &state.amending.file));
    state.inspection.analyse();
}
