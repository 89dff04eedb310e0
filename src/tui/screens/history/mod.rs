//! Every call made to this server, in this run and in earlier ones, and the saved ones.

mod actions;
mod calls;
mod draw;
mod keys;
mod statistics;
mod violations;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::base::i18n::Message;
use crate::inspection::Status;
use crate::protocol::catalog::Tool;
use crate::report::document::DocumentSubject;
use crate::system::config::Source;
use crate::system::history::{Call, HistoryRecorder, Remembered, SavedCall, ToolStatistics};
use crate::tui::features::viewer::{self};
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::widgets::{Cursor, Side};
use crate::tui::{Canvas, Motion, Notice, Pane, Screen, State};
use calls::{CallEntry, CallFilter, Calls};
pub use draw::status_mark;

/// How often the timer of an open call is redrawn.
const BEAT: Duration = Duration::from_millis(100);

pub static KEY_GROUPS: &[&KeyGroup] = &[&keys::KEYS, &statistics::KEYS];

#[derive(Debug, Default)]
pub struct HistoryModel {
    calls: Calls,
    filter: CallFilter,
    /// Whether probes and eval cases count in the statistics and among the failed calls.
    counts_tests: bool,
    /// The saved calls, then the others from the newest.
    entries: Vec<CallEntry>,
    cursor: Cursor,
    focus: Side,
    /// The selected call's result, or its arguments where no result was kept.
    shown: Option<(Arc<Call>, Viewer)>,
    /// The first of two calls to compare.
    marked: Option<Arc<Call>>,
    /// The call that an open question is about, since new calls may move the selection meanwhile.
    asked_about: Option<CallEntry>,
    /// What was wrong with the files, so that it is said once.
    problems: Vec<Message>,
    statistics: statistics::StatisticsModel,
}

#[derive(Debug)]
pub enum HistoryEvent {
    Loaded(Remembered),
    /// The saved calls have changed, or could not be changed.
    SavedChanged(Result<Message, Message>),
}

#[derive(Debug)]
pub struct HistoryEffect {
    pub recorder: Box<HistoryRecorder>,
    pub job: HistoryJob,
}

#[derive(Debug)]
pub enum HistoryJob {
    Load,
    Save(SavedCall, Option<Arc<Tool>>),
    Forget(String),
    AddCase(PathBuf, Arc<Call>, Option<Arc<Tool>>),
}

impl HistoryModel {
    /// The calls, oldest first. Those of earlier runs are included once the screen has been opened.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = &Arc<Call>> {
        self.calls.made.iter()
    }

    pub fn selected(&self) -> Option<&Arc<Call>> {
        self.entry().map(|entry| &entry.call)
    }

    fn entry(&self) -> Option<&CallEntry> {
        self.entries.get(self.cursor.selected)
    }
}

impl State {
    /// The history's recorder. A tap uses its server's, so that a call saved on the tap is found on the server itself.
    pub fn recorder(&self) -> Option<HistoryRecorder> {
        let target = match (&self.inspection.source, &self.inspection.recorded.tap) {
            (Some(Source::Live(target)), _) => target.clone(),
            (_, tap) => tap.as_ref()?.server.masked_target()?,
        };
        let masker = self.inspection.wire.masker().clone();
        Some(HistoryRecorder::new(
            &target,
            &self.settings,
            self.home.as_ref(),
            masker,
        ))
    }
}

pub fn update(state: &mut State, event: HistoryEvent) {
    match event {
        HistoryEvent::Loaded(remembered) => {
            // A tap lists its client's calls, and not ours.
            if is_live(state) {
                state.screens.history.calls.made.merge(remembered.calls);
            }
            state.screens.history.calls.saved = remembered.saved;
            refresh(state);
            report(state, remembered.problems);
        }
        HistoryEvent::SavedChanged(Ok(done)) => {
            state.tell(done);
            request(state, HistoryJob::Load);
        }
        HistoryEvent::SavedChanged(Err(problem)) => state.warn(problem),
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        // A file or a tap is read again from its start.
        Notice::StatusChanged
            if state.inspection.status == Status::Connecting && !is_live(state) =>
        {
            state.screens.history.calls.made = Default::default();
        }
        Notice::Tick => keep_time(state),
        // Replayed calls are shown, and never stored.
        Notice::Replayed(calls) => {
            state
                .screens
                .history
                .calls
                .made
                .merge(calls.iter().cloned());
            refresh(state);
        }
        Notice::CallEnded(call) => {
            state.screens.history.calls.made.merge([Arc::clone(call)]);
            refresh(state);
        }
        // The history is read at each visit, and never at start-up: other instances add to the same files.
        Notice::ScreenShown if state.screens.shown == Screen::History => {
            request(state, HistoryJob::Load);
            refresh(state);
        }
        _ => {}
    }
}

fn is_live(state: &State) -> bool {
    matches!(state.inspection.source, Some(Source::Live(_)))
}

fn keep_time(state: &mut State) {
    let has_timers = !state.inspection.recorded.open_calls.is_empty();
    if has_timers && state.screens.shown == Screen::History {
        state.wake_in(BEAT);
    }
}

fn request(state: &mut State, job: HistoryJob) {
    if let Some(recorder) = state.recorder().map(Box::new) {
        state.request(HistoryEffect { recorder, job });
    }
}

fn report(state: &mut State, problems: Vec<Message>) {
    if let Some(new) = problems
        .into_iter()
        .find(|it| !state.screens.history.problems.contains(it))
    {
        state.screens.history.problems.push(new.clone());
        state.warn(new);
    }
}

/// The selection follows the newest call, unless the operator has moved it or is reading.
fn refresh(state: &mut State) {
    if state.screens.shown != Screen::History {
        return;
    }
    keep_time(state);
    let recorded = &state.inspection.recorded;
    let model = &mut state.screens.history;
    let newest = |entries: &[CallEntry]| entries.iter().position(|entry| entry.name.is_none());
    let follows =
        model.focus == Side::Left && newest(&model.entries) == Some(model.cursor.selected);
    let kept = model.entry().filter(|_| !follows).cloned();
    model.entries = model
        .calls
        .entries(&recorded.open_calls, model.filter, model.counts_tests);
    let place = kept.and_then(|kept| model.entries.iter().position(|entry| entry.is(&kept)));
    model.cursor.selected = place.or(newest(&model.entries)).unwrap_or(0);
    count_calls(state);
    show_selected(state);
}

/// The totals of a recording also cover its open calls, and those that are no longer in memory.
fn count_calls(state: &mut State) {
    let (is_live, recorded) = (is_live(state), &state.inspection.recorded);
    let model = &mut state.screens.history;
    let made = || model.calls.made.iter().map(Arc::as_ref);
    let has_all = || recorded.tap.is_none() && made().count() == recorded.usage.total().calls;
    let counted = made().filter(|call| model.counts_tests || !call.caller.is_test());
    model.statistics.tools = match is_live || has_all() {
        true => crate::system::history::statistics(counted),
        false => ToolStatistics::of_usage(&recorded.usage),
    };
    model.statistics.tests = made().filter(|call| call.caller.is_test()).count();
}

fn show_selected(state: &mut State) {
    let Some(call) = state.screens.history.selected().cloned() else {
        (state.screens.history.shown, state.screens.history.focus) = (None, Side::Left);
        return;
    };
    let is_shown = |(shown, _): &(Arc<Call>, _)| {
        (shown.time, shown.duration, shown.frame) == (call.time, call.duration, call.frame)
            && shown.reply.is_some() == call.reply.is_some()
    };
    if !state.screens.history.shown.as_ref().is_some_and(is_shown) {
        let viewer = state.viewer_of_call(&call);
        let arguments = || DocumentSubject::Json((&call.arguments).into());
        let viewer = viewer.unwrap_or_else(|| state.viewer_of(arguments()));
        state.screens.history.shown = Some((call, viewer));
    }
}

fn select(state: &mut State, index: usize) {
    (
        state.screens.history.cursor.selected,
        state.screens.history.focus,
    ) = (index, Side::Left);
    show_selected(state);
}

fn read(state: &mut State) {
    if state.screens.history.selected().is_some() {
        state.screens.history.focus = Side::Right;
    }
}

fn move_selection(state: &mut State, motion: Motion) {
    state
        .screens
        .history
        .cursor
        .moved(motion, state.screens.history.entries.len());
    show_selected(state);
}

pub struct HistoryScreen;

impl Pane for HistoryScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        draw::draw(state, canvas, area);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match state.screens.history.focus {
            Side::Left => vec![&keys::KEYS, &MOVE],
            Side::Right => vec![&viewer::KEYS, &keys::KEYS, &MOVE],
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        match state.screens.history.focus {
            Side::Left => move_selection(state, motion),
            Side::Right => viewer::moved(state, motion),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        state.screens.history.focus == Side::Right || state.screens.history.marked.is_some()
    }

    fn back(&self, state: &mut State) {
        if std::mem::take(&mut state.screens.history.focus) == Side::Left {
            state.screens.history.marked = None;
        }
    }

    fn viewer<'a>(&self, state: &'a State) -> Option<&'a Viewer> {
        let (_, viewer) = state.screens.history.shown.as_ref()?;
        (state.screens.history.focus == Side::Right).then_some(viewer)
    }

    fn viewer_mut<'a>(&self, state: &'a mut State) -> Option<&'a mut Viewer> {
        let (_, viewer) = state.screens.history.shown.as_mut()?;
        (state.screens.history.focus == Side::Right).then_some(viewer)
    }
}
