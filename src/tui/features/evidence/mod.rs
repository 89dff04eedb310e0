//! Gathers evidence for the rules from the screen. Each dialog shows what will be sent, and sends
//! nothing until Enter.

mod asks;
mod checklist;
mod checklist_view;

use std::sync::Arc;

use ratatui::text::{Line, Span};

pub use asks::open as open_asks;
pub use checklist::open as open_checklist;

use crate::base::i18n::Message;
use crate::inspection::live::{Examples, PlannedAsk};
use crate::judge::rules::Evidence;
use crate::judge::rules::evidence::{Asks, Probes};
use crate::system::history::{AuditLog, Call, Recorder};
use crate::tui::connection::Status;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::spans;
use crate::tui::{self, Notice, State};
use crate::{msg, t};

pub static KEY_GROUPS: &[&KeyGroup] = &[&asks::KEYS, &checklist::KEYS, &RUNNING];

static RUNNING: KeyGroup = KeyGroup {
    name: "gathering",
    bindings: &[bind("gathering-stop", "esc ctrl+x", interrupt).footer()],
};

#[derive(Debug, Default)]
pub struct Model {
    asks: asks::Model,
    checklist: checklist::Model,
    run: Option<Run>,
    /// Rises with each run, so that the news of a stopped one is dropped.
    runs: u64,
    /// What a probe showed by killing the server must outlive the restart.
    kept: Option<Evidence>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    done: usize,
    total: usize,
}

#[derive(Debug)]
pub enum Event {
    AsksPlanned(Vec<PlannedAsk>),
    ProbesPrepared(Result<Prepared, Message>),
    /// A probe's call, which belongs in the history whatever became of its run.
    Called(Arc<Call>),
    Ran(u64, News),
}

#[derive(Debug, Default)]
pub struct Prepared {
    pub examples: Arc<Examples>,
    pub calls_anonymously: bool,
}

#[derive(Debug)]
pub enum News {
    Advanced,
    Asked(Box<Asks>),
    /// One tool's trial.
    Probed(Probes),
    ProbesEnded {
        has_reconnected: bool,
    },
    /// The audit log could not be written.
    ProbesRefused(Message),
}

#[derive(Debug)]
pub enum Effect {
    PlanAsks(Box<Evidence>),
    Ask {
        run: u64,
        plan: Vec<PlannedAsk>,
    },
    PrepareProbes(Option<Box<Recorder>>),
    /// `tools` are indexes of the evidence's catalog.
    Probe {
        run: u64,
        evidence: Box<Evidence>,
        tools: Vec<usize>,
        examples: Arc<Examples>,
        audit_log: AuditLog,
    },
    /// Tells a recording that these asks and probes hold for the new connection too.
    CarryOver(Box<Evidence>),
    Stop,
}

pub fn update(state: &mut State, event: Event) {
    match event {
        Event::AsksPlanned(plan) => asks::show(state, plan),
        Event::ProbesPrepared(Ok(prepared)) => checklist::show(state, prepared),
        Event::ProbesPrepared(Err(cause)) => state.warn(cause),
        Event::Called(call) => state.announce(Notice::CallEnded(call)),
        Event::Ran(run, news) if run == state.screens.gathering.runs && is_running(state) => {
            hear(state, news)
        }
        Event::Ran(..) => {}
    }
}

fn hear(state: &mut State, news: News) {
    let advance = |state: &mut State| {
        state
            .screens
            .gathering
            .run
            .iter_mut()
            .for_each(|run| run.done += 1)
    };
    match news {
        News::Advanced => advance(state),
        News::Asked(asks) => {
            state.inspection.evidence.asks = Some(Arc::from(asks));
            state.analyse();
            end(state, |count| msg!("ask-done", count = count));
        }
        News::Probed(probes) => {
            Arc::make_mut(state.inspection.evidence.probes.get_or_insert_default()).extend(probes);
            state.analyse();
            advance(state);
        }
        News::ProbesRefused(cause) => {
            end(state, |_| msg!("gathering-stopped"));
            state.warn(cause);
        }
        News::ProbesEnded {
            has_reconnected: false,
        } => end(state, |count| msg!("probe-done", count = count)),
        News::ProbesEnded {
            has_reconnected: true,
        } => {
            end(state, |_| msg!("probe-killed"));
            state.screens.gathering.kept = Some(state.inspection.evidence.clone());
            state.reconnect();
        }
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match (notice, &state.inspection.status) {
        (Notice::SourceChanged, _) => {
            state.screens.gathering.kept = None;
            (
                state.inspection.evidence.asks,
                state.inspection.evidence.probes,
            ) = (None, None);
        }
        // A plan was for the process that it was shown for.
        (Notice::StatusChanged, Status::Connecting) => {
            interrupt(state);
            close(state);
        }
        (Notice::StatusChanged, Status::Connected) => {
            if let Some(kept) = state.screens.gathering.kept.take() {
                request(state, Effect::CarryOver(Box::new(kept.clone())));
                (
                    state.inspection.evidence.asks,
                    state.inspection.evidence.probes,
                ) = (kept.asks, kept.probes);
            }
        }
        (Notice::StatusChanged, _) => state.screens.gathering.kept = None,
        (Notice::CatalogChanged(_), _) if !is_running(state) => checklist::follow_catalog(state),
        _ => {}
    }
}

fn request(state: &mut State, effect: Effect) {
    state.request(tui::Effect::Evidence(effect));
}

/// Otherwise says why not.
fn can_send(state: &mut State) -> bool {
    let obstacle = state.cannot_send();
    obstacle.inspect(|it| state.warn(it.clone())).is_none()
}

fn is_running(state: &State) -> bool {
    state.screens.gathering.run.is_some()
}

/// The number of the run.
fn begin(state: &mut State, total: usize) -> u64 {
    let model = &mut state.screens.gathering;
    model.run = Some(Run { done: 0, total });
    model.runs += 1;
    model.runs
}

fn end(state: &mut State, news: impl FnOnce(usize) -> Message) {
    if let Some(run) = state.screens.gathering.run.take() {
        close(state);
        state.tell(news(run.done));
    }
}

fn interrupt(state: &mut State) {
    if is_running(state) {
        request(state, Effect::Stop);
        end(state, |_| msg!("gathering-stopped"));
    }
}

fn close(state: &mut State) {
    state.close(&asks::Dialog);
    state.close(&checklist::Dialog);
}

/// The bar that takes a dialog's last line while its run lasts.
fn progress(state: &State, columns: usize) -> Option<Line<'static>> {
    let (Run { done, total }, theme) = (state.screens.gathering.run?, &state.theme);
    let count = t!(state.locale, "gathering-count", done = done, total = total);
    let room = columns.saturating_sub(crate::base::text::width(&count) + 1);
    let share = done as f64 / total.max(1) as f64;
    let mut line = Line::from_iter(spans::gauge(share, room, theme.accent, theme));
    line.push_span(Span::styled(format!(" {count}"), theme.strong));
    Some(line)
}
