//! From a save to a running server again: build, restart, list, run the pinned calls.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::WatchEffect;
use crate::base::i18n::Message;
use crate::inspection::{Fault, FaultKind, Status};
use crate::msg;
use crate::system::config::Source;
use crate::system::target::Target;
use crate::system::watch::{Build, BuildFailure, Port, SaveFilter, Sifted, Watcher};
use crate::tui::State;

/// An HTTP server that reloads itself has seen the same save, and needs a moment.
const HEAD_START: Duration = Duration::from_millis(800);
/// The wait before a second look, since a server that reloads behind an open port may have answered with old code.
const SECOND_LOOK: Duration = Duration::from_secs(3);
/// Long enough to hear of the last files that a reload wrote.
const SETTLING: Duration = Duration::from_millis(400);
/// The retries come after 1, 2, 4, 8 and 16 seconds.
const MOST_RETRIES: u32 = 5;

/// What `--watch` and `--build` ask for.
#[derive(Clone, Debug, Default)]
pub struct WatchPlan {
    pub paths: Vec<PathBuf>,
    pub watcher: Option<Arc<Watcher>>,
    pub build: Option<Build>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Idle,
    Building,
    Waiting(Instant),
    Starting,
    Settling(Instant),
}

#[derive(Debug, Default)]
pub(super) struct Cycle {
    pub plan: WatchPlan,
    pub phase: Phase,
    /// The files that set off this reload.
    pub cause: Vec<PathBuf>,
    /// The files that have changed since this reload began.
    meanwhile: Vec<PathBuf>,
    save_filter: SaveFilter,
    /// The last build failed, and its output is on screen.
    is_unbuilt: bool,
    second_look: Option<Instant>,
    /// When to try an HTTP server again, and how many tries have failed since it last answered.
    retry: Option<Instant>,
    failed_tries: u32,
}

impl State {
    /// Starts to watch and build as `plan` says. Call it before the first update.
    pub fn follow(&mut self, plan: WatchPlan) {
        if let Some(watcher) = &plan.watcher {
            self.request(WatchEffect::AwaitSave(Arc::clone(watcher)));
        }
        let builds_first = plan.build.is_some() && self.inspection.source.is_some();
        self.screens.watch.cycle.plan = plan;
        await_return(self);
        status_changed(self);
        if builds_first {
            // Build before connecting, since the built server may be stale or missing.
            self.withdraw_connecting();
            begin(self, Vec::new());
        }
    }
}

/// Nothing is restarted before a server is chosen, nor while it is left for another.
pub(super) fn applies(state: &State) -> bool {
    state.inspection.status != Status::Idle
}

pub fn can_rebuild(state: &State) -> bool {
    applies(state) && state.screens.watch.cycle.plan.build.is_some()
}

pub fn rebuild(state: &mut State) {
    begin(state, Vec::new());
}

fn address(state: &State) -> Option<url::Url> {
    match &state.inspection.source {
        Some(Source::Live(Target::Http(endpoint))) => Some(endpoint.address()),
        _ => None,
    }
}

pub(super) fn await_return(state: &mut State) {
    if state.screens.watch.cycle.plan.watcher.is_some() {
        let port = address(state).filter(|_| applies(state));
        state.request(WatchEffect::AwaitReturn(port.as_ref().and_then(Port::of)));
    }
}

pub(super) fn saved(state: &mut State, paths: Result<Vec<PathBuf>, Message>) {
    if let Some(watcher) = state.screens.watch.cycle.plan.watcher.clone() {
        state.request(WatchEffect::AwaitSave(watcher));
    }
    let paths = match paths {
        Ok(paths) if applies(state) => paths,
        Ok(_) => return,
        Err(problem) => return state.warn(problem),
    };
    let cycle = &mut state.screens.watch.cycle;
    // A server that hangs as it starts must not hold back the save that mends it.
    let is_mending = cycle.phase == Phase::Starting && cycle.save_filter.is_edited(&paths);
    if cycle.phase == Phase::Idle {
        cycle.save_filter.saved(&paths);
        begin(state, paths);
    } else {
        cycle.meanwhile.extend(paths);
        if is_mending {
            end(state);
        }
    }
}

fn begin(state: &mut State, cause: Vec<PathBuf>) {
    if state.screens.watch.is_idle() || !state.screens.watch.changes.has_reference() {
        state
            .screens
            .watch
            .changes
            .start_from(state.inspection.analysis.clone(), state.date);
    }
    let cycle = &mut state.screens.watch.cycle;
    (cycle.cause, cycle.failed_tries) = (cause, 0);
    (cycle.second_look, cycle.retry) = (None, None);
    match cycle.plan.build.clone() {
        Some(build) => {
            cycle.phase = Phase::Building;
            state.request(WatchEffect::Build(Some(build)));
        }
        None => start_soon(state),
    }
}

pub(super) fn built(state: &mut State, built: Result<(), BuildFailure>) {
    if state.screens.watch.cycle.phase != Phase::Building {
        return;
    }
    state.screens.watch.cycle.is_unbuilt = built.is_err();
    match built {
        Ok(()) => start_soon(state),
        Err(BuildFailure { message, output }) => {
            let advice = Some(msg!("watch-build-advice", key = state.key_for("rebuild")));
            state.inspection.fail(Fault {
                kind: FaultKind::Unreachable,
                message,
                output,
                advice,
            });
            state.screens.watch.cycle.phase = Phase::Settling(state.now + SETTLING);
        }
    }
}

fn start_soon(state: &mut State) {
    let is_reloading_itself =
        address(state).is_some() && !state.screens.watch.cycle.cause.is_empty();
    if is_reloading_itself {
        state.screens.watch.cycle.phase = Phase::Waiting(state.now + HEAD_START);
        state.screens.watch.cycle.second_look = Some(state.now + HEAD_START + SECOND_LOOK);
    } else {
        start(state);
    }
}

fn start(state: &mut State) {
    state.screens.watch.cycle.phase = Phase::Starting;
    state.inspection.reconnect();
}

pub(super) fn came_back(state: &mut State) {
    await_return(state);
    let cycle = &mut state.screens.watch.cycle;
    if cycle.phase == Phase::Building || cycle.is_unbuilt {
        return;
    }
    let follows_a_save = cycle.second_look.take().is_some() || cycle.phase != Phase::Idle;
    if !follows_a_save {
        cycle.cause.clear();
        state
            .screens
            .watch
            .changes
            .start_from(state.inspection.analysis.clone(), state.date);
    }
    start(state);
}

pub(super) fn status_changed(state: &mut State) {
    if !applies(state) {
        let cycle = &mut state.screens.watch.cycle;
        (cycle.phase, cycle.second_look) = (Phase::Idle, None);
        if cycle.plan.build.is_some() {
            state.request(WatchEffect::Build(None));
        }
        await_return(state);
    }
    // Any start may write files, the first one and one asked for by a key too.
    let is_watched = applies(state) && state.screens.watch.cycle.plan.watcher.is_some();
    if is_watched && state.inspection.status == Status::Connecting {
        note_start(state);
    }
    plan_retry(state);
}

fn note_start(state: &mut State) {
    let cycle = &mut state.screens.watch.cycle;
    match cycle.phase {
        Phase::Idle => {
            cycle.cause.clear();
            state
                .screens
                .watch
                .changes
                .start_from(state.inspection.analysis.clone(), state.date);
        }
        Phase::Settling(_) | Phase::Waiting(_) => {}
        Phase::Building | Phase::Starting => return,
    }
    state.screens.watch.cycle.phase = Phase::Starting;
}

/// Schedules another try at an HTTP server. Its port may not show a restart that is quick, or on another machine.
fn plan_retry(state: &mut State) {
    let is_followed =
        applies(state) && address(state).is_some() && state.inspection.listed.is_some();
    let cycle = &mut state.screens.watch.cycle;
    let may_retry = is_followed && cycle.plan.watcher.is_some() && !cycle.is_unbuilt;
    cycle.retry = None;
    match state.inspection.status {
        Status::Connected => (cycle.failed_tries, cycle.is_unbuilt) = (0, false),
        Status::Down(_) if may_retry && cycle.failed_tries < MOST_RETRIES => {
            cycle.retry = Some(state.now + Duration::from_secs(1 << cycle.failed_tries));
            cycle.failed_tries += 1;
        }
        _ => {}
    }
}

/// Moves the cycle to its next phase, once its time has come or the server has answered.
pub(super) fn advance(state: &mut State) {
    let is_down = matches!(state.inspection.status, Status::Down(_));
    let is_up = matches!(state.inspection.status, Status::Connected | Status::Offline);
    match state.screens.watch.cycle.phase {
        Phase::Starting
            if is_down
                || (is_up
                    && state.inspection.is_settled()
                    && !state.screens.watch.pins.is_running()) =>
        {
            state.screens.watch.cycle.phase = Phase::Settling(state.now + SETTLING);
            state.wake_in(SETTLING);
        }
        Phase::Waiting(until) | Phase::Settling(until) if until > state.now => {
            state.wake_in(until - state.now)
        }
        Phase::Waiting(_) => start(state),
        Phase::Settling(_) => end(state),
        Phase::Idle | Phase::Building | Phase::Starting => {}
    }
    let cycle = &mut state.screens.watch.cycle;
    let look = cycle.retry.or(cycle.second_look);
    match look.filter(|_| cycle.phase == Phase::Idle) {
        Some(time) if time > state.now => state.wake_in(time - state.now),
        Some(_) => {
            (cycle.second_look, cycle.retry) = (None, None);
            state.inspection.reload();
        }
        None => {}
    }
}

fn end(state: &mut State) {
    let cycle = &mut state.screens.watch.cycle;
    let mut meanwhile = std::mem::take(&mut cycle.meanwhile);
    meanwhile.sort();
    meanwhile.dedup();
    let Sifted { saves, new_outputs } = cycle.save_filter.sift(meanwhile);
    if !new_outputs.is_empty() {
        state.warn(msg!("watch-outputs", paths = names(&new_outputs)));
    }
    if saves.is_empty() {
        state.screens.watch.cycle.phase = Phase::Idle;
    } else {
        begin(state, saves);
    }
}

pub(super) fn names(paths: &[PathBuf]) -> Vec<String> {
    const MOST: usize = 3;
    let name = |path: &PathBuf| {
        path.file_name()
            .unwrap_or(path.as_os_str())
            .display()
            .to_string()
    };
    let more = (paths.len() > MOST).then(|| "…".to_owned());
    paths.iter().take(MOST).map(name).chain(more).collect()
}
