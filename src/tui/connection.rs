//! Where the connection stands, and the listing that follows it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Notice, State};
use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::protocol::catalog::translation::{OwnTranslations, SubjectKind};
use crate::protocol::catalog::{Catalog, Server};
use crate::sources::recording::Replay;
use crate::sources::session::{self, ConnectError, Failure};
use crate::system::config::Source;
use crate::system::history::Call;
use crate::system::target::Target;
use crate::{msg, tui};

/// Past this, French is asked for only when it is to be shown: a second listing doubles the work.
const MOST_TOOLS_LISTED_TWICE: usize = 2_000;

#[derive(Debug, Default)]
pub struct Model {
    pub source: Option<Source>,
    /// Names the source, credentials masked.
    pub label: String,
    pub status: Status,
    /// While connecting: the process of an earlier attempt has yet to exit.
    pub awaits_exit: bool,
    /// The one of this attempt, known before any list is.
    pub server: Option<Arc<Server>>,
    /// `None` until this source has given its tools.
    pub listed: Option<Listed>,
    /// The first fault of this connection that failed no request here, and would in a client.
    pub broken_output: Option<Trouble>,
    /// How many times a server was chosen, or a file read.
    pub servers_opened: u64,
    /// Rises with each try, so that the news of an older one is dropped.
    attempt: u64,
    started_after_frame: u64,
    listing: Relisting,
    languages_asked: Vec<(String, SubjectKind)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// Resources and prompts are in too.
    pub is_whole: bool,
    /// The frames up to this one belong to earlier connections.
    pub after_frame: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    /// No server is chosen.
    #[default]
    Idle,
    Connecting,
    Connected,
    /// It could not be reached, or it died. What it had listed stays on screen, stale.
    Down(Trouble),
    /// A snapshot or a recording: nothing can be called.
    Offline,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    pub message: Message,
    /// The last lines that the server, or its build, wrote.
    pub output: Vec<String>,
    pub advice: Option<Message>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Relisting {
    #[default]
    Idle,
    Running,
    /// The list changed again meanwhile.
    RunningStale,
}

#[derive(Debug)]
pub struct Event {
    pub attempt: u64,
    pub news: News,
}

#[derive(Debug)]
pub enum News {
    AwaitsExit(bool),
    Opened(Arc<Server>),
    Failed(Trouble),
    /// The tools, ahead of the other lists.
    Tools(Catalog),
    Listed(Catalog),
    Translated(String, Catalog),
    /// The operator's Fluent files, read again.
    OwnTranslations(Result<OwnTranslations, Message>),
    Session(session::Event),
    /// A file in place of a server, with the calls that it recorded.
    Replayed(PathBuf, Box<Replay>, Vec<Arc<Call>>),
}

#[derive(Debug)]
pub enum Effect {
    /// Ends the present connection first.
    Connect {
        attempt: u64,
        target: Target,
    },
    /// Ends the present connection too.
    Replay {
        attempt: u64,
        path: PathBuf,
        tokenizer: Tokenizer,
    },
    List {
        attempt: u64,
    },
    ReadOwnTranslations {
        attempt: u64,
        folder: PathBuf,
    },
    Translate {
        attempt: u64,
        language: String,
        kinds: Vec<SubjectKind>,
        first: Arc<Catalog>,
    },
}

impl Model {
    pub fn is_connected(&self) -> bool {
        self.status == Status::Connected
    }

    pub fn is_listing(&self) -> bool {
        self.listing != Relisting::Idle
    }
}

impl State {
    /// Leaves the present server, and all that was learnt of it, for another.
    pub fn switch_to(&mut self, source: Source) {
        self.connection.label = self.wire.masker().text(&source.label()).into_owned();
        self.evidence.launch = source.launch().map(Arc::new);
        let is_live = matches!(source, Source::Live(_));
        self.evidence.masker = is_live.then(|| self.wire.masker().clone());
        self.connection.source = Some(source);
        self.connection.listed = None;
        self.connection.servers_opened += 1;
        self.evidence.catalog = Arc::default();
        self.evidence.listed = Arc::default();
        self.announce(Notice::SourceChanged);
        self.put_on_screen(Arc::default());
        self.reconnect();
    }

    /// Restarts the server, or connects to it again. The screen keeps what it has meanwhile.
    pub fn reconnect(&mut self) {
        let model = &mut self.connection;
        model.attempt += 1;
        model.started_after_frame = self.wire.last();
        model.listing = Relisting::Idle;
        model.server = None;
        model.broken_output = None;
        model.awaits_exit = false;
        let attempt = model.attempt;
        let effect = match model.source.clone() {
            Some(Source::Live(target)) => Effect::Connect { attempt, target },
            Some(Source::File(path)) => Effect::Replay {
                attempt,
                path,
                tokenizer: self.evidence.tokenizer,
            },
            None => return,
        };
        self.set_status(Status::Connecting);
        self.request(tui::Effect::Connection(effect));
    }

    /// Lists again, or reconnects if the server is gone.
    pub fn reload(&mut self) {
        match (&self.connection.status, self.connection.listing) {
            (Status::Connected, Relisting::Idle) => {
                self.connection.listing = Relisting::Running;
                let attempt = self.connection.attempt;
                self.request(tui::Effect::Connection(Effect::List { attempt }));
            }
            (Status::Connected, _) => self.connection.listing = Relisting::RunningStale,
            _ => self.reconnect(),
        }
    }

    pub fn set_status(&mut self, status: Status) {
        self.connection.status = status;
        self.announce(Notice::StatusChanged);
    }

    /// Why nothing can be sent now, if that is so.
    pub fn cannot_send(&self) -> Option<Message> {
        match self.connection.status {
            Status::Connected => None,
            Status::Connecting => Some(msg!("connection-not-yet")),
            Status::Offline => Some(msg!("connection-offline")),
            Status::Idle | Status::Down(_) => {
                Some(msg!("connection-gone", key = self.key_for("reload")))
            }
        }
    }
}

pub fn update(state: &mut State, event: Event) {
    if event.attempt != state.connection.attempt {
        return;
    }
    match event.news {
        News::AwaitsExit(awaits) => state.connection.awaits_exit = awaits,
        News::Opened(server) => {
            state.connection.server = Some(server);
            state.connection.listing = Relisting::Running;
            // What was asked of the old process proves nothing of this one.
            (state.evidence.asks, state.evidence.probes) = (None, None);
            if let Some(listed) = &mut state.connection.listed {
                listed.after_frame = state.connection.started_after_frame;
            }
            state.set_status(Status::Connected);
        }
        News::Replayed(path, replay, calls) => take_replay(state, &path, *replay, calls),
        News::Failed(trouble) => fail(state, trouble),
        News::Tools(catalog) if state.connection.listed.is_none() => {
            take_catalog(state, catalog, false)
        }
        News::Tools(_) => {}
        News::Listed(catalog) => {
            take_catalog(state, catalog, true);
            state.connection.languages_asked.clear();
            if let Some(folder) = state.settings.descriptions.clone() {
                let attempt = event.attempt;
                state.request(tui::Effect::Connection(Effect::ReadOwnTranslations {
                    attempt,
                    folder,
                }));
            }
            if std::mem::take(&mut state.connection.listing) == Relisting::RunningStale {
                state.reload();
            }
        }
        News::Translated(language, again) => {
            let mut listed = (*state.evidence.listed).clone();
            listed.insert(&language, &again, &state.evidence.catalog);
            if listed != *state.evidence.listed {
                state.evidence.listed = Arc::new(listed);
                state.analyse();
            }
        }
        News::OwnTranslations(Ok(own)) => state.own_translations = Arc::new(own),
        News::OwnTranslations(Err(problem)) => state.warn(problem),
        News::Session(event) => {
            match &event {
                session::Event::ListChanged(_) if state.connection.is_connected() => state.reload(),
                session::Event::SessionRenewed => state.tell(msg!("connection-renewed")),
                session::Event::BrokenOutput(output) => {
                    (state.connection.broken_output).get_or_insert_with(|| output.clone().into());
                }
                session::Event::Died(ending) => fail(state, Failure::Died(ending.clone()).into()),
                _ => {}
            }
            state.announce(Notice::Session(event));
        }
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    let is_settled = state.connection.is_connected() && !state.connection.is_listing();
    if !(matches!(notice, Notice::Analysed(_) | Notice::LanguageChanged)
        && is_settled
        && state.analysis.is_some())
    {
        return;
    }
    let shown = state.locale.language().to_owned();
    let is_small = state.catalog.tools.entries.len() <= MOST_TOOLS_LISTED_TWICE;
    // The standard wants both languages, whichever one is on screen.
    let for_the_rules = ["en", "fr"]
        .into_iter()
        .filter(|_| is_small)
        .map(str::to_owned);
    for language in for_the_rules.chain([shown.clone()]) {
        // The rules read only the tools. The rest is for a reader, of the screen or of a report.
        let is_read = language == shown || state.evidence.listed.has(&language);
        let asked = &mut state.connection.languages_asked;
        let mut kinds = SubjectKind::SERVED.to_vec();
        kinds.retain(|kind| {
            (is_read || *kind == SubjectKind::TOOLS) && !asked.contains(&(language.clone(), *kind))
        });
        asked.extend(kinds.iter().map(|kind| (language.clone(), *kind)));
        if !kinds.is_empty() {
            state.request(tui::Effect::Connection(Effect::Translate {
                attempt: state.connection.attempt,
                language,
                kinds,
                first: Arc::clone(&state.catalog),
            }));
        }
    }
}

fn take_catalog(state: &mut State, catalog: Catalog, is_whole: bool) {
    let after_frame = state.connection.started_after_frame;
    state.connection.listed = Some(Listed {
        is_whole,
        after_frame,
    });
    state.evidence.catalog = Arc::new(catalog);
    if state.analysis.is_none() {
        state.put_on_screen(Arc::clone(&state.evidence.catalog));
    }
    state.analyse();
}

fn take_replay(state: &mut State, path: &Path, replay: Replay, calls: Vec<Arc<Call>>) {
    for warning in replay.warnings(path) {
        state.warn(warning);
    }
    state.announce(Notice::Frames);
    state.announce(Notice::Replayed(calls));
    let Some(catalog) = replay.catalog else {
        // The frames are all that there is to see, and what the recording was kept for.
        state.show(tui::Screen::Wire);
        return fail(state, msg!("recording-only-frames", path = path).into());
    };
    state.connection.server = Some(Arc::clone(&catalog.server));
    state.connection.started_after_frame = replay.after_frame;
    state.connection.servers_opened += 1;
    state.evidence.listed = Arc::new(replay.listed);
    (state.evidence.asks, state.evidence.probes) = (replay.asks, replay.probes);
    state.set_status(Status::Offline);
    take_catalog(state, catalog, true);
}

fn fail(state: &mut State, mut trouble: Trouble) {
    state.wire.masker().variables(&mut trouble.message);
    state.connection.listing = Relisting::Idle;
    state.set_status(Status::Down(trouble));
}

impl From<ConnectError> for Trouble {
    fn from(error: ConnectError) -> Self {
        Self {
            message: error.message(),
            advice: error.advice(),
            output: error.output,
        }
    }
}

impl From<session::BrokenOutput> for Trouble {
    fn from(output: session::BrokenOutput) -> Self {
        Self {
            message: output.cause,
            advice: Some(output.advice),
            output: Vec::from_iter(Some(output.excerpt).filter(|it| !it.is_empty())),
        }
    }
}

impl From<Message> for Trouble {
    fn from(message: Message) -> Self {
        Self {
            message,
            advice: None,
            output: Vec::new(),
        }
    }
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        Self {
            message: failure.message(),
            advice: failure.advice(),
            output: failure.stderr().to_vec(),
        }
    }
}
