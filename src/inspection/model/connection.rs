//! Where the connection stands, and the listing that follows it.

use std::sync::Arc;

use super::Inspection;
use crate::inspection::fault::Fault;
use crate::inspection::messages::{Development, LinkNews, LinkWork, Work};
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::catalog::{Catalog, Server};
use crate::sources::session;
use crate::system::config::Source;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// No server is chosen, or it was left for another.
    #[default]
    Idle,
    Connecting,
    Connected,
    /// The server could not be reached, or it died. What it had listed is kept, though stale.
    Down(Fault),
    /// A snapshot, a recording or a tap: nothing can be called.
    Offline,
}

/// How far the listing has come.
#[derive(Clone, Copy, Debug)]
pub struct Lists {
    /// Whether the resources and the prompts have arrived as well as the tools.
    pub is_whole: bool,
    /// The frames up to this one belong to earlier connections.
    pub after_frame: u64,
}

/// One try at connecting.
#[derive(Debug, Default)]
pub(super) struct ConnectionAttempt {
    /// Rises with each try, so that the news of an older one is dropped.
    number: u64,
    after_frame: u64,
    listing: Relisting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Relisting {
    #[default]
    Idle,
    Running,
    /// A listing is under way, and the list has changed again since it began.
    RunningStale,
}

impl Inspection {
    /// `written` is the launch as a config file has it, where the source comes from one.
    pub fn open(&mut self, source: Source, written: Option<Arc<Launch>>) {
        let masker = self.wire.masker();
        self.label = masker.text(&source.label()).into_owned();
        self.evidence.masker = matches!(source, Source::Live(_)).then(|| masker.clone());
        self.evidence.launch = written.or_else(|| source.launch().map(Arc::new));
        self.source = Some(source);
        self.tell(Development::Opened);
        self.read_project();
        self.reconnect();
    }

    /// Restarts the server, or connects to it again. What is known is kept meanwhile.
    pub fn reconnect(&mut self) {
        let work = match self.source.clone() {
            Some(Source::Live(target)) => LinkWork::Connect(Box::new(target)),
            Some(Source::File(path)) => LinkWork::ReadFile(path, self.evidence.clone().into()),
            Some(Source::Tap(tap)) => LinkWork::ReadTap(tap, self.evidence.clone().into()),
            None => return,
        };
        self.end_attempt();
        self.set_status(Status::Connecting);
        self.request_of_link(work);
    }

    /// Ends the connection, and keeps all that is known until it is opened again.
    pub fn leave(&mut self) {
        self.end_attempt();
        self.set_status(Status::Idle);
        self.request(Work::Leave);
        // A recorded log goes on with the next server's frames, which this server's rules must not read.
        self.listed.iter_mut().for_each(|it| it.is_whole = false);
        self.analyse();
    }

    /// Lists again, or reconnects if the server is gone.
    pub fn reload(&mut self) {
        match (&self.status, self.attempt.listing) {
            (Status::Connected, Relisting::Idle) => {
                self.attempt.listing = Relisting::Running;
                self.request_of_link(LinkWork::List);
            }
            (Status::Connected, _) => self.attempt.listing = Relisting::RunningStale,
            _ => self.reconnect(),
        }
    }

    pub fn fail(&mut self, mut fault: Fault) {
        self.wire.masker().variables(&mut fault.message);
        self.attempt.listing = Relisting::Idle;
        self.set_status(Status::Down(fault));
    }

    pub fn is_connected(&self) -> bool {
        self.status == Status::Connected
    }

    pub fn is_listing(&self) -> bool {
        self.attempt.listing != Relisting::Idle
    }

    pub(super) fn request_of_link(&mut self, work: LinkWork) {
        self.request(Work::Link(self.attempt.number, work));
    }

    pub(super) fn hear_of_link(&mut self, attempt: u64, news: LinkNews) {
        if attempt != self.attempt.number {
            return;
        }
        match news {
            LinkNews::AwaitsExit(awaits) => self.awaits_exit = awaits,
            LinkNews::Opened(server) => self.take_server(server),
            LinkNews::Failed(fault) => self.fail(fault),
            LinkNews::Tools(catalog) if self.listed.is_none() => self.take_catalog(catalog, false),
            LinkNews::Tools(_) => {}
            LinkNews::Listed(catalog) => self.take_lists(catalog),
            LinkNews::Translated(language, again) => self.take_translation(&language, &again),
            LinkNews::Session(event) => self.hear_of_session(event),
            LinkNews::Read(read) => self.take_read(*read),
        }
    }

    fn end_attempt(&mut self) {
        self.attempt = ConnectionAttempt {
            number: self.attempt.number + 1,
            after_frame: self.wire.last(),
            listing: Relisting::Idle,
        };
        (self.server, self.broken_output, self.awaits_exit) = (None, None, false);
        self.translating = Default::default();
    }

    pub(super) fn set_status(&mut self, status: Status) {
        self.status = status;
        self.tell(Development::StatusChanged);
        self.adjust_gathering();
    }

    fn take_server(&mut self, server: Arc<Server>) {
        self.server = Some(server);
        self.attempt.listing = Relisting::Running;
        // What was asked of the old process proves nothing of this one.
        (self.evidence.asks, self.evidence.probes) = (None, None);
        if let Some(listed) = &mut self.listed {
            listed.after_frame = self.attempt.after_frame;
        }
        self.set_status(Status::Connected);
    }

    fn take_lists(&mut self, catalog: Catalog) {
        self.take_catalog(catalog, true);
        self.translate_new_lists();
        if self.plan.stays_current {
            self.request(Work::ReadOwnTranslations);
        }
        if std::mem::take(&mut self.attempt.listing) == Relisting::RunningStale {
            self.reload();
        }
    }

    fn take_catalog(&mut self, catalog: Catalog, is_whole: bool) {
        self.listed = Some(Lists {
            is_whole,
            after_frame: self.attempt.after_frame,
        });
        self.evidence.catalog = Arc::new(catalog);
        if self.analysis.is_none() {
            self.show(Arc::clone(&self.evidence.catalog));
        }
        self.analyse();
    }

    fn hear_of_session(&mut self, event: session::SessionEvent) {
        match &event {
            session::SessionEvent::ListChanged(_) if self.is_connected() => self.reload(),
            session::SessionEvent::SessionRenewed => {
                self.tell(Development::Done(msg!("connection-renewed")));
            }
            session::SessionEvent::BrokenOutput(output) => {
                (self.broken_output).get_or_insert_with(|| output.clone().into());
            }
            session::SessionEvent::Died(ending) => self.fail(Failure::Died(ending.clone()).into()),
            _ => {}
        }
        self.tell(Development::Session(event));
    }
}
