//! The only part of the screen that does I/O: it executes effects and reports what happens.

mod acceptance;
mod browser;
mod console;
mod cost;
mod editor;
mod effects;
mod event_loop;
mod history;
mod model;
mod pace;
mod picker;
mod report;
mod rules;
mod saving;
mod server;
mod setup;
mod viewer;
mod watch;
mod wire;

use std::collections::HashMap;
use std::io;
use std::time::Instant;

use futures::future::join_all;
use tokio::sync::mpsc::error::SendError;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::AbortHandle;

use super::{Event, State};
use crate::inspection::{Driver, DriverSetup, Handover, Inspection, InspectionId, Work};
use crate::protocol::wire::WireLog;
use crate::sources::session::{Connector, Options, Session};
use crate::system::overwriting::Protected;
use crate::system::storage::Writing;
use console::Console;
pub use console::{restore_terminal, terminal_is_lent};
pub use event_loop::run;

type ConsoleJob = Box<dyn FnOnce(&mut Console) -> io::Result<()>>;

pub struct Runtime {
    /// `events` and `wire` are those of the inspection whose effects are being executed.
    events: Mailbox,
    wire: WireLog,
    setup: DriverSetup,
    drivers: HashMap<InspectionId, Driver>,
    /// Ends when the server that was just left has exited. The next server waits for it.
    handover: Option<Handover>,
    protected: Protected,
    fetches: Vec<viewer::Fetch>,
    waits: watch::Waits,
    model: model::ModelLink,
    /// Jobs that need the terminal wait here, since only the event loop has it.
    console_jobs: Vec<ConsoleJob>,
    pub wake: Option<Instant>,
    pub is_quitting: bool,
}

/// Reports finished work to the inspection that asked for it.
#[derive(Clone)]
struct Mailbox {
    inspection: InspectionId,
    sender: UnboundedSender<Event>,
}

impl Mailbox {
    /// Fails only once the screen has closed.
    fn send(&self, event: Event) -> Result<(), Box<SendError<Event>>> {
        let event = Event::For(self.inspection, Box::new(event));
        self.sender.send(event).map_err(Box::new)
    }
}

impl Runtime {
    pub fn new(state: &State, options: Options) -> (Self, UnboundedReceiver<Event>) {
        let (sender, arrivals) = mpsc::unbounded_channel();
        let setup = DriverSetup {
            options: Options {
                answers_questions: true,
                logs_in: true,
                follows_changes: true,
                ..options
            },
            settings: state.settings.clone(),
            home: state.home.clone(),
            attend_logins: None,
        };
        let mut runtime = Self {
            events: Mailbox {
                inspection: state.inspection.id,
                sender,
            },
            wire: state.inspection.wire.clone(),
            setup,
            drivers: HashMap::new(),
            handover: None,
            protected: Protected::new(state.home.as_ref()),
            fetches: Vec::new(),
            waits: watch::Waits::default(),
            model: model::ModelLink::default(),
            console_jobs: Vec::new(),
            wake: None,
            is_quitting: false,
        };
        runtime.turn_to(&state.inspection);
        (runtime, arrivals)
    }

    /// Makes `inspection` the owner of the effects that follow.
    fn turn_to(&mut self, inspection: &Inspection) {
        (self.events.inspection, self.wire) = (inspection.id, inspection.wire.clone());
        self.drivers.entry(inspection.id).or_insert_with(|| {
            let events = self.events.clone();
            let tell = move |news| drop(events.send(Event::Inspection(Box::new(news))));
            Driver::new(inspection, self.setup.clone(), tell)
        });
    }

    fn drive(&mut self, work: Work) {
        let Some(driver) = self.drivers.get_mut(&self.events.inspection) else {
            return;
        };
        let leaves = matches!(work, Work::Leave);
        if let Some(handover) = self.handover.take_if(|_| matches!(work, Work::Link(..))) {
            driver.start_after(handover);
        }
        driver.execute(work);
        if leaves {
            self.handover = driver.handover();
        }
    }

    /// The open connection, if there is one.
    pub fn session(&self) -> Option<Session> {
        self.drivers.get(&self.events.inspection)?.session()
    }

    fn connector(&self) -> Option<&Connector> {
        self.drivers.get(&self.events.inspection)?.connector()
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
        let target = self.connector().map(Connector::target);
        self.protected.with_server(target)
    }

    fn with_console(&mut self, job: impl FnOnce(&mut Console) -> io::Result<()> + 'static) {
        self.console_jobs.push(Box::new(job));
    }

    /// Gives the terminal back, as the shell had it, for as long as `job` runs: an editor, say.
    fn with_terminal(&mut self, job: impl FnOnce() + 'static) {
        self.with_console(|console| console.lend(job));
    }

    /// Closes every driver. The servers' processes are left to end in the background.
    pub async fn close(&mut self) {
        join_all(self.drivers.values_mut().map(Driver::close)).await;
    }
}
