//! The call screen: a tool's form, what it will send, and what came back.

mod keys;
mod log;
mod log_view;
mod outgoing;
mod passed;
mod result;
mod running;
mod view;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

pub use keys::KEY_GROUPS;
pub use passed::{PassedResult, PassingJob, take_passed};
pub use running::{RunningCall, cancel};
pub(in crate::tui) use running::{ended, progressed};
pub use view::CallScreen;

use crate::inspection::Status;
use crate::judge::cost::Tokenizer;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::catalog::translation::TextOwner;
use crate::protocol::form::Form;
use crate::system::history::Sent;
use crate::tui::widgets::form::FormEditor;
use crate::tui::widgets::{Cursor, Side};
use crate::tui::{Notice, Screen, State};

#[derive(Debug, Default)]
pub struct CallModel {
    shown: Option<WorkspaceKey>,
    /// The form was left for another tab, so the Tools tab leads back to it.
    is_open: bool,
    /// One for each tool whose form was opened.
    workspaces: HashMap<WorkspaceKey, ToolWorkspace>,
    /// The calls under way, oldest first.
    running: Vec<RunningCall>,
    /// The destructive tools that the operator has agreed to call.
    confirmed: HashSet<String>,
    /// The calls that wait for the operator to confirm a destructive tool.
    awaiting: Vec<Sent>,
    outgoing: outgoing::OutgoingCount,
    /// Which pane has the focus. The left one is the form.
    focus: Side,
    /// Where Esc leads.
    came_from: Option<Screen>,
    log_cursor: Cursor,
}

/// A tool across reloads: its name, and how many tools of that name are listed before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct WorkspaceKey {
    name: String,
    rank: usize,
}

/// All that is kept for one tool.
#[derive(Debug)]
struct ToolWorkspace {
    /// The tool as it was last listed, which is kept even if the server removes it.
    tool: Arc<Tool>,
    is_listed: bool,
    editor: FormEditor,
    result: Option<result::Shown>,
}

#[derive(Debug)]
pub enum CallEvent {
    Counted(usize),
}

#[derive(Debug)]
pub enum CallEffect {
    Count(Arc<str>, Tokenizer),
}

impl CallModel {
    pub fn running(&self) -> &[RunningCall] {
        &self.running
    }

    fn workspace(&self) -> Option<&ToolWorkspace> {
        self.workspaces.get(self.shown.as_ref()?)
    }

    fn workspace_mut(&mut self) -> Option<&mut ToolWorkspace> {
        self.workspaces.get_mut(self.shown.as_ref()?)
    }
}

impl ToolWorkspace {
    fn follow(&mut self, tool: &Arc<Tool>) {
        self.is_listed = true;
        if self.tool.fingerprint() != tool.fingerprint() {
            self.editor
                .change(|form| form.set_schema(tool.input_schema()));
        }
        self.editor.belong_to(TextOwner::tool(tool));
        self.tool = Arc::clone(tool);
    }
}

impl State {
    /// Opens the form of the tool at this index of the catalog, with its draft if it has one.
    pub fn open_form(&mut self, index: usize) {
        let Some(tool) = self.inspection.catalog.tools.entries.get(index).cloned() else {
            return;
        };
        let Some(name) = tool.name() else {
            return self.warn(msg!("calls-nameless"));
        };
        let earlier = self.inspection.catalog.tools.entries[..index].iter();
        let key = WorkspaceKey {
            name: name.to_owned(),
            rank: earlier.filter(|it| it.name() == Some(name)).count(),
        };
        let workspace = self
            .screens
            .call
            .workspaces
            .entry(key.clone())
            .or_insert_with(|| ToolWorkspace {
                tool: Arc::clone(&tool),
                is_listed: true,
                editor: FormEditor::new(Form::new(tool.input_schema())),
                result: None,
            });
        workspace.follow(&tool);
        workspace.editor.focus_first();
        workspace
            .result
            .iter_mut()
            .for_each(|shown| shown.is_fresh = false);
        self.screens.call.shown = Some(key);
        self.screens.call.is_open = true;
        self.screens.call.focus = Side::Left;
        if self.screens.shown != Screen::Call {
            self.screens.call.came_from = Some(self.screens.shown);
        }
        self.show(Screen::Call);
        outgoing::recount(self);
    }

    /// The tool whose form is on screen, if it was opened from `origin`.
    pub fn form_opened_from(&self, origin: Screen) -> Option<&String> {
        let call = &self.screens.call;
        let is_from_there = self.screens.shown == Screen::Call && call.came_from == Some(origin);
        call.shown
            .as_ref()
            .filter(|_| is_from_there)
            .map(|key| &key.name)
    }

    /// Goes back to where the form was opened from.
    pub fn leave_form(&mut self) {
        self.screens.call.is_open = false;
        self.show(self.screens.call.came_from.unwrap_or(Screen::Tools));
    }

    /// Shows a tab, as a click or its key does. From another tab, Tools leads to the form that was left open.
    pub fn show_tab(&mut self, tab: Screen) {
        let resumes =
            tab == Screen::Tools && self.screens.call.is_open && self.screens.shown != Screen::Call;
        self.show(if resumes { Screen::Call } else { tab });
    }

    /// Opens a tool's form on exactly these arguments, at the field `at`. Undo restores the draft.
    pub fn open_form_with(&mut self, name: &str, arguments: &Value, at: Option<&str>) {
        let Some((index, _)) = self.inspection.catalog.tool_named(name) else {
            return self.warn(msg!("calls-not-listed", tool = name));
        };
        self.open_form(index);
        if let Some(workspace) = self.screens.call.workspace_mut() {
            workspace.editor.change(|form| form.load(arguments));
            at.into_iter()
                .for_each(|pointer| workspace.editor.focus(pointer));
        }
        outgoing::recount(self);
    }
}

pub fn update(state: &mut State, event: CallEvent) {
    match event {
        CallEvent::Counted(tokens) => outgoing::counted(state, tokens),
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    passed::follow(state);
    match notice {
        Notice::CatalogChanged(_) => follow_catalog(state),
        Notice::Analysed(_) => outgoing::recount(state),
        Notice::Tick => running::keep_time(state),
        Notice::Frames => {
            let results = state
                .screens
                .call
                .workspaces
                .values_mut()
                .flat_map(|it| &mut it.result);
            let running = state
                .screens
                .call
                .running
                .iter_mut()
                .map(|call| &mut call.log);
            let logs = results.map(|shown| &mut shown.log).chain(running);
            logs.for_each(|log| log.read(&state.inspection.wire));
        }
        Notice::ScreenShown if state.screens.shown == Screen::Tools => {
            state.screens.call.is_open = false
        }
        Notice::StatusChanged if state.inspection.status == Status::Connecting => {
            let results = state
                .screens
                .call
                .workspaces
                .values_mut()
                .flat_map(|it| &mut it.result);
            results.for_each(|shown| shown.predates_restart = true);
            let running = state.screens.call.running.iter_mut();
            running.for_each(|call| call.predates_restart = true);
        }
        _ => {}
    }
}

fn follow_catalog(state: &mut State) {
    if state.screens.call.workspaces.is_empty() {
        return;
    }
    state
        .screens
        .call
        .workspaces
        .values_mut()
        .for_each(|workspace| workspace.is_listed = false);
    let mut namesakes = HashMap::new();
    for tool in &state.inspection.catalog.tools.entries {
        let Some(name) = tool.name() else { continue };
        let rank = *namesakes.entry(name).and_modify(|it| *it += 1).or_insert(0);
        let name = name.to_owned();
        if let Some(workspace) = state
            .screens
            .call
            .workspaces
            .get_mut(&WorkspaceKey { name, rank })
        {
            workspace.follow(tool);
        }
    }
    outgoing::recount(state);
}
