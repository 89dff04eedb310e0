//! The tools to probe. Nothing is sent until the operator has seen what is ticked, and agrees.

use std::collections::HashSet;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::{RUNNING, can_send, checklist_view, is_running};
use crate::inspection::ProbeSetup;
use crate::inspection::live::{ProbePlan, choose, is_destructive};
use crate::judge::rules::Evidence;
use crate::msg;
use crate::protocol::catalog::{Hint, Tool};
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Cursor, Scroll};
use crate::tui::{Canvas, Motion, Pane, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "probes",
    bindings: &[
        bind("probes-tick", "space", tick).footer(),
        bind("probes-tick-all", "a", tick_all).footer(),
        bind("probes-run", "enter", run).footer(),
        bind("probes-read-on", "right l", |state| {
            read(state, Motion::PageDown)
        })
        .footer(),
        bind("probes-read-back", "left h", |state| {
            read(state, Motion::PageUp)
        }),
    ],
};

#[derive(Debug, Default)]
pub struct ChecklistModel {
    /// The evidence that the checklist shows, which is also what the probes are made from.
    pub evidence: Evidence,
    pub prepared: ProbeSetup,
    /// Whether the asks are ticked. They have the first row, or no row if this is `None`.
    pub asks: Option<bool>,
    pub cursor: Cursor,
    /// The ticked tools, by fingerprint, so that a tick never passes to another definition.
    ticked: HashSet<u64>,
    /// The probe plan of the selected tool.
    pub plan: Option<ProbePlan>,
    pub scroll: Scroll,
}

pub struct ChecklistDialog;

impl ChecklistModel {
    pub fn tools(&self) -> &[Arc<Tool>] {
        &self.evidence.catalog.tools.entries
    }

    pub fn is_ticked(&self, tool: &Tool) -> bool {
        self.ticked.contains(&tool.fingerprint())
    }

    pub fn ticked_count(&self) -> usize {
        self.ticked.len()
    }

    pub fn rows(&self) -> usize {
        usize::from(self.asks.is_some()) + self.tools().len()
    }

    /// The tool on this row, or `None` for the row of the asks.
    pub fn tool_at(&self, row: usize) -> Option<&Arc<Tool>> {
        self.tools()
            .get(row.checked_sub(self.asks.is_some().into())?)
    }

    fn select(&mut self, row: usize) {
        self.cursor.selected = row.min(self.rows().saturating_sub(1));
        let tool = self.tool_at(self.cursor.selected);
        self.plan = tool.map(|tool| ProbePlan::new(&self.evidence, tool, &self.prepared.examples));
        self.scroll = Scroll::default();
    }
}

pub fn open(state: &mut State) {
    if state.inspection.catalog.tools.entries.is_empty() {
        state.warn(msg!("probe-no-tools"));
    } else if !is_running(state) && can_send(state) {
        state.screens.gathering.wants_everything = false;
        state.inspection.prepare_probes();
    }
}

pub fn show(state: &mut State) {
    let mut model = ChecklistModel {
        evidence: state.inspection.evidence.clone(),
        prepared: state.inspection.gathering.probes.clone(),
        ..ChecklistModel::default()
    };
    if state.screens.gathering.wants_everything {
        model.asks = Some(true);
        model.ticked = harmless_tools(&model);
        model.select(0);
    } else {
        model.select(state.judged_tool().unwrap_or_default());
    }
    state.screens.gathering.checklist = model;
    state.open(&ChecklistDialog);
}

/// The tools that may start ticked. The protocol treats one with no hint as destructive, so only the operator ticks it.
fn harmless_tools(model: &ChecklistModel) -> HashSet<u64> {
    let is_harmless = |tool: &Tool| {
        (tool.hint(Hint::ReadOnly) == Some(true) || tool.hint(Hint::Destructive) == Some(false))
            && !is_destructive(&model.evidence, tool)
    };
    let tools = model.tools().iter();
    // Of two tools with one name, the server decides which one runs.
    let doubtful: HashSet<_> = tools
        .clone()
        .filter(|it| !is_harmless(it))
        .map(|it| it.name())
        .collect();
    let harmless = tools.filter(|tool| !doubtful.contains(&tool.name()));
    harmless.map(|tool| tool.fingerprint()).collect()
}

pub fn follow_catalog(state: &mut State) {
    if state.is_open(&ChecklistDialog) {
        let model = &mut state.screens.gathering.checklist;
        model.evidence = state.inspection.evidence.clone();
        let listed: HashSet<_> = model
            .tools()
            .iter()
            .map(|tool| tool.fingerprint())
            .collect();
        model
            .ticked
            .retain(|fingerprint| listed.contains(fingerprint));
        model.select(model.cursor.selected);
    }
}

fn click(state: &mut State, index: usize) {
    state.screens.gathering.checklist.select(index);
    if !is_running(state) {
        tick(state);
    }
}

fn read(state: &mut State, motion: Motion) {
    state.screens.gathering.checklist.scroll.moved(motion);
}

fn tick(state: &mut State) {
    let model = &mut state.screens.gathering.checklist;
    if let (Some(is_ticked), 0) = (&mut model.asks, model.cursor.selected) {
        *is_ticked ^= true;
    }
    let plan = model.plan.as_ref().filter(|plan| !plan.calls.is_empty());
    if let Some(fingerprint) = plan.map(|plan| plan.tool.fingerprint())
        && !model.ticked.remove(&fingerprint)
    {
        model.ticked.insert(fingerprint);
    }
}

/// Ticks all the tools, or else unticks them. Like `--probe '*'`, it never ticks a destructive one.
fn tick_all(state: &mut State) {
    let model = &mut state.screens.gathering.checklist;
    let chosen = choose(&model.evidence, &["*".to_owned()]).unwrap_or_default();
    let all = chosen
        .tools
        .iter()
        .filter_map(|index| model.tools().get(*index));
    let all: HashSet<_> = all.map(|tool| tool.fingerprint()).collect();
    if all.is_subset(&model.ticked) {
        model.ticked.clear();
    } else {
        model.ticked.extend(all);
    }
}

fn run(state: &mut State) {
    let model = &state.screens.gathering.checklist;
    let mut left = model.ticked.clone();
    let tools = model
        .evidence
        .tools()
        .filter(|(_, tool)| left.remove(&tool.fingerprint()));
    let tools: Vec<_> = tools.map(|(index, _)| index).collect();
    let evidence = model.evidence.clone();
    if model.asks == Some(true) {
        if can_send(state) {
            state.inspection.ask_and_probe(evidence, tools);
        }
    } else if tools.is_empty() {
        state.warn(msg!(
            "probe-dialog-none",
            key = state.key_for("probes-tick")
        ));
    } else if can_send(state) {
        state.inspection.probe(evidence, tools);
    }
}

impl Pane for ChecklistDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        checklist_view::draw(state, canvas, area, click, read);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        vec![if is_running(state) { &RUNNING } else { &KEYS }, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let model = &mut state.screens.gathering.checklist;
        let rows = model.rows();
        model.cursor.moved(motion, rows);
        model.select(model.cursor.selected);
    }
}
