//! Keeps the evidence of `--project` and `--gate` current as the operator edits and reloads.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::{Gate, Project};
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::system::config::{GateSettings, Source};
use crate::tui::{self, Notice, State};

#[derive(Debug, Default)]
pub struct Model {
    /// The operator gave `--gate`.
    pub may_look_up: bool,
    /// The project as it was when it was last looked up.
    looked_up: Option<Arc<Project>>,
    /// The first server inspected, which is the one that the flags were given for.
    owner: Option<Source>,
    /// Its project and baseline, while another server is on screen.
    set_aside: (Option<Arc<Project>>, Option<Arc<Catalog>>),
}

#[derive(Debug)]
pub enum Event {
    Read(Result<Arc<Project>, Message>),
    LookedUp(Arc<Project>, Arc<Gate>),
}

#[derive(Debug)]
pub enum Effect {
    Read(PathBuf),
    LookUp(Arc<Project>, Box<GateSettings>, Duration),
}

pub fn update(state: &mut State, event: Event) {
    match event {
        Event::Read(_) if state.inspection.evidence.project.is_none() => {}
        Event::Read(Err(cause)) => state.warn(cause),
        Event::Read(Ok(project)) => {
            if state.inspection.evidence.project.as_ref() != Some(&project) {
                state.inspection.evidence.project = Some(Arc::clone(&project));
                state.analyse();
            }
            look_up(state, project);
        }
        Event::LookedUp(project, gate) => {
            let awaited = state.screens.project.looked_up.as_ref();
            if awaited.is_some_and(|awaited| Arc::ptr_eq(awaited, &project)) {
                state.inspection.evidence.gate = Some(gate);
                state.tell(msg!("project-looked-up"));
                state.analyse();
            }
        }
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match (notice, &state.inspection.evidence.project) {
        (Notice::SourceChanged, _) => follow_source(state),
        (Notice::CatalogChanged(_), Some(project)) => {
            state.request(tui::Effect::Project(Effect::Read(project.root.clone())));
        }
        _ => {}
    }
}

/// One server is never judged on another's project or baseline.
fn follow_source(state: &mut State) {
    let (model, evidence, source) = (
        &mut state.screens.project,
        &mut state.inspection.evidence,
        &state.inspection.source,
    );
    model.owner = model.owner.take().or_else(|| source.clone());
    let (project, baseline) = std::mem::take(&mut model.set_aside);
    let brought = (
        evidence.project.take().or(project),
        evidence.baseline.take().or(baseline),
    );
    if model.owner == *source {
        (evidence.project, evidence.baseline) = brought;
    } else {
        (model.set_aside, model.looked_up, evidence.gate) = (brought, None, None);
    }
}

/// Public services limit their callers, so a reload asks again only if the answers could differ.
fn look_up(state: &mut State, project: Arc<Project>) {
    let is_current = state.screens.project.looked_up.as_ref().is_some_and(|old| {
        old.package == project.package
            && old.version() == project.version()
            && old.quoted_figures == project.quoted_figures
    });
    if state.screens.project.may_look_up && !is_current {
        state.screens.project.looked_up = Some(Arc::clone(&project));
        if state.inspection.evidence.gate.take().is_some() {
            state.analyse();
        }
        let (settings, timeout) = (
            Box::new(state.settings.gate.clone()),
            state.settings.timeout,
        );
        state.request(tui::Effect::Project(Effect::LookUp(
            project, settings, timeout,
        )));
    }
}
