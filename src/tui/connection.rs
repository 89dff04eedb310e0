//! Where the connection stands, and the listing that follows it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Notice, State};
use crate::base::i18n::Message;
use crate::judge::analysis::Analysis;
use crate::judge::cost::{Costs, Tokenizer};
use crate::judge::rules::Evidence;
use crate::protocol::catalog::translation::{OwnTranslations, SubjectKind};
use crate::protocol::catalog::{Catalog, Server};
use crate::protocol::wire::WireLog;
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
    pub wire: WireLog,
    /// The newest of everything. Change a slot, then call [`State::analyse`].
    pub evidence: Evidence,
    /// What is on screen. After a reload it waits for its analysis, so that nothing flickers.
    pub catalog: Arc<Catalog>,
    /// Both are always those of the tools of `catalog`.
    pub costs: Option<Arc<Costs>>,
    pub analysis: Option<Arc<Analysis>>,
    pub own_translations: Arc<OwnTranslations>,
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
    pub fn new(wire: WireLog, evidence: Evidence, own_translations: OwnTranslations) -> Self {
        Self {
            wire,
            evidence,
            own_translations: Arc::new(own_translations),
            ..Self::default()
        }
    }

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
        self.inspection.label = self
            .inspection
            .wire
            .masker()
            .text(&source.label())
            .into_owned();
        self.inspection.evidence.launch = source.launch().map(Arc::new);
        let is_live = matches!(source, Source::Live(_));
        self.inspection.evidence.masker = is_live.then(|| self.inspection.wire.masker().clone());
        self.inspection.source = Some(source);
        self.inspection.listed = None;
        self.inspection.servers_opened += 1;
        self.inspection.evidence.catalog = Arc::default();
        self.inspection.evidence.listed = Arc::default();
        self.announce(Notice::SourceChanged);
        self.put_on_screen(Arc::default());
        self.reconnect();
    }

    /// Restarts the server, or connects to it again. The screen keeps what it has meanwhile.
    pub fn reconnect(&mut self) {
        let model = &mut self.inspection;
        model.attempt += 1;
        model.started_after_frame = model.wire.last();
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
                tokenizer: self.inspection.evidence.tokenizer,
            },
            None => return,
        };
        self.set_status(Status::Connecting);
        self.request(tui::Effect::Connection(effect));
    }

    /// Lists again, or reconnects if the server is gone.
    pub fn reload(&mut self) {
        match (&self.inspection.status, self.inspection.listing) {
            (Status::Connected, Relisting::Idle) => {
                self.inspection.listing = Relisting::Running;
                let attempt = self.inspection.attempt;
                self.request(tui::Effect::Connection(Effect::List { attempt }));
            }
            (Status::Connected, _) => self.inspection.listing = Relisting::RunningStale,
            _ => self.reconnect(),
        }
    }

    pub fn set_status(&mut self, status: Status) {
        self.inspection.status = status;
        self.announce(Notice::StatusChanged);
    }

    /// Why nothing can be sent now, if that is so.
    pub fn cannot_send(&self) -> Option<Message> {
        match self.inspection.status {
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
    if event.attempt != state.inspection.attempt {
        return;
    }
    match event.news {
        News::AwaitsExit(awaits) => state.inspection.awaits_exit = awaits,
        News::Opened(server) => {
            state.inspection.server = Some(server);
            state.inspection.listing = Relisting::Running;
            // What was asked of the old process proves nothing of this one.
            (
                state.inspection.evidence.asks,
                state.inspection.evidence.probes,
            ) = (None, None);
            if let Some(listed) = &mut state.inspection.listed {
                listed.after_frame = state.inspection.started_after_frame;
            }
            state.set_status(Status::Connected);
        }
        News::Replayed(path, replay, calls) => take_replay(state, &path, *replay, calls),
        News::Failed(trouble) => fail(state, trouble),
        News::Tools(catalog) if state.inspection.listed.is_none() => {
            take_catalog(state, catalog, false)
        }
        News::Tools(_) => {}
        News::Listed(catalog) => {
            take_catalog(state, catalog, true);
            state.inspection.languages_asked.clear();
            if let Some(folder) = state.settings.descriptions.clone() {
                let attempt = event.attempt;
                state.request(tui::Effect::Connection(Effect::ReadOwnTranslations {
                    attempt,
                    folder,
                }));
            }
            if std::mem::take(&mut state.inspection.listing) == Relisting::RunningStale {
                state.reload();
            }
        }
        News::Translated(language, again) => {
            let mut listed = (*state.inspection.evidence.listed).clone();
            listed.insert(&language, &again, &state.inspection.evidence.catalog);
            if listed != *state.inspection.evidence.listed {
                state.inspection.evidence.listed = Arc::new(listed);
                state.analyse();
            }
        }
        News::OwnTranslations(Ok(own)) => state.inspection.own_translations = Arc::new(own),
        News::OwnTranslations(Err(problem)) => state.warn(problem),
        News::Session(event) => {
            match &event {
                session::Event::ListChanged(_) if state.inspection.is_connected() => state.reload(),
                session::Event::SessionRenewed => state.tell(msg!("connection-renewed")),
                session::Event::BrokenOutput(output) => {
                    (state.inspection.broken_output).get_or_insert_with(|| output.clone().into());
                }
                session::Event::Died(ending) => fail(state, Failure::Died(ending.clone()).into()),
                _ => {}
            }
            state.announce(Notice::Session(event));
        }
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    let is_settled = state.inspection.is_connected() && !state.inspection.is_listing();
    if !(matches!(notice, Notice::Analysed(_) | Notice::LanguageChanged)
        && is_settled
        && state.inspection.analysis.is_some())
    {
        return;
    }
    let shown = state.locale.language().to_owned();
    let is_small = state.inspection.catalog.tools.entries.len() <= MOST_TOOLS_LISTED_TWICE;
    // The standard wants both languages, whichever one is on screen.
    let for_the_rules = ["en", "fr"]
        .into_iter()
        .filter(|_| is_small)
        .map(str::to_owned);
    for language in for_the_rules.chain([shown.clone()]) {
        // The rules read only the tools. The rest is for a reader, of the screen or of a report.
        let is_read = language == shown || state.inspection.evidence.listed.has(&language);
        let asked = &mut state.inspection.languages_asked;
        let mut kinds = SubjectKind::SERVED.to_vec();
        kinds.retain(|kind| {
            (is_read || *kind == SubjectKind::TOOLS) && !asked.contains(&(language.clone(), *kind))
        });
        asked.extend(kinds.iter().map(|kind| (language.clone(), *kind)));
        if !kinds.is_empty() {
            state.request(tui::Effect::Connection(Effect::Translate {
                attempt: state.inspection.attempt,
                language,
                kinds,
                first: Arc::clone(&state.inspection.catalog),
            }));
        }
    }
}

fn take_catalog(state: &mut State, catalog: Catalog, is_whole: bool) {
    let after_frame = state.inspection.started_after_frame;
    state.inspection.listed = Some(Listed {
        is_whole,
        after_frame,
    });
    state.inspection.evidence.catalog = Arc::new(catalog);
    if state.inspection.analysis.is_none() {
        state.put_on_screen(Arc::clone(&state.inspection.evidence.catalog));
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
    state.inspection.server = Some(Arc::clone(&catalog.server));
    state.inspection.started_after_frame = replay.after_frame;
    state.inspection.servers_opened += 1;
    state.inspection.evidence.listed = Arc::new(replay.listed);
    (
        state.inspection.evidence.asks,
        state.inspection.evidence.probes,
    ) = (replay.asks, replay.probes);
    state.set_status(Status::Offline);
    take_catalog(state, catalog, true);
}

fn fail(state: &mut State, mut trouble: Trouble) {
    state
        .inspection
        .wire
        .masker()
        .variables(&mut trouble.message);
    state.inspection.listing = Relisting::Idle;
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
