//! The only part of the screen that does I/O: it executes effects and reports what happens.

mod analyst;
mod browser;
mod call;
mod connection;
mod console;
mod cost;
mod editor;
mod effects;
mod event_loop;
mod evidence;
mod history;
mod picker;
mod project;
mod report;
mod rules;
mod saving;
mod server;
mod viewer;
mod watch;
mod wire;

use std::io;
use std::time::Instant;

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::AbortHandle;

use super::{Event, State};
use crate::protocol::wire::WireLog;
use crate::sources::session::{Connector, Options, Session};
use crate::system::overwriting::Protected;
use crate::system::storage::Writing;
use analyst::Analyst;
use console::Console;
pub use console::{restore_terminal, terminal_is_lent};
pub use event_loop::run;

type ConsoleJob = Box<dyn FnOnce(&mut Console) -> io::Result<()>>;

pub struct Runtime {
    /// Finished work is reported here.
    events: UnboundedSender<Event>,
    options: Options,
    wire: WireLog,
    protected: Protected,
    link: connection::Link,
    flights: call::Flights,
    fetches: Vec<viewer::Fetch>,
    analyst: Analyst,
    waits: watch::Waits,
    /// The asks or probes under way.
    gathering: Option<AbortHandle>,
    /// Only the event loop has the terminal, so what needs it waits here.
    console_jobs: Vec<ConsoleJob>,
    pub wake: Option<Instant>,
    pub is_quitting: bool,
}

impl Runtime {
    pub fn new(state: &State, options: Options) -> (Self, UnboundedReceiver<Event>) {
        let (events, arrivals) = mpsc::unbounded_channel();
        let runtime = Self {
            options: Options {
                answers_questions: true,
                logs_in: true,
                follows_changes: true,
                ..options
            },
            wire: state.inspection.wire.clone(),
            protected: Protected::new(state.home.as_ref()),
            link: connection::Link::default(),
            flights: call::Flights::new(),
            fetches: Vec::new(),
            analyst: Analyst::start(state.inspection.evidence.tokenizer, events.clone()),
            waits: watch::Waits::default(),
            gathering: None,
            console_jobs: Vec::new(),
            wake: None,
            is_quitting: false,
            events,
        };
        (runtime, arrivals)
    }

    /// The open connection, if there is one.
    pub fn session(&self) -> Option<Session> {
        self.link.session()
    }

    /// Runs `work` beside the screen, and reports its result.
    pub fn spawn(&self, work: impl Future<Output = Event> + Send + 'static) -> AbortHandle {
        let events = self.events.clone();
        tokio::spawn(async move { events.send(work.await).is_ok() }).abort_handle()
    }

    /// As [`Runtime::spawn`], for work that blocks: counting, decoding, files.
    fn compute(&self, work: impl FnOnce() -> Event + Send + 'static) {
        let events = self.events.clone();
        tokio::task::spawn_blocking(move || events.send(work()).is_ok());
    }

    /// As [`Runtime::compute`], for work that writes a file: quitting waits for it.
    fn store(&self, work: impl FnOnce() -> Event + Send + 'static) {
        let writing = Writing::begin();
        self.compute(move || {
            let _writing = writing;
            work()
        });
    }

    /// The files that nothing saved from the screen may replace.
    fn protected(&self) -> Protected {
        let target = self.link.connector.as_ref().map(Connector::target);
        self.protected.with_server(target)
    }

    fn with_console(&mut self, job: impl FnOnce(&mut Console) -> io::Result<()> + 'static) {
        self.console_jobs.push(Box::new(job));
    }

    /// Gives the terminal back, as the shell had it, for as long as `job` runs: an editor, say.
    fn with_terminal(&mut self, job: impl FnOnce() + 'static) {
        self.with_console(|console| console.lend(job));
    }

    /// The server's process is left to end in the background.
    pub async fn close(&mut self) {
        self.stop_gathering();
        self.link.leave().await;
    }

    fn stop_gathering(&mut self) {
        self.gathering.take().iter().for_each(AbortHandle::abort);
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.stop_gathering();
    }
}
