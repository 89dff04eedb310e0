//! What passes between an inspection, its driver and its listener.

use std::path::PathBuf;
use std::sync::Arc;

use super::fault::Fault;
use super::live::{Examples, PlannedAsk};
use super::reading::ReadSoFar;
use crate::base::i18n::Message;
use crate::judge::analysis::Analysis;
use crate::judge::cost::Costs;
use crate::judge::rules::Evidence;
use crate::judge::rules::evidence::{Asks, Gate, Probes, Project};
use crate::protocol::catalog::translation::{OwnTranslations, SubjectKind};
use crate::protocol::catalog::{Catalog, Server};
use crate::sources::session::{self, Progress};
use crate::system::config::TapSource;
use crate::system::history::{Call, Sent};
use crate::system::target::{Command, Target};

/// What an inspection asks of its driver.
#[derive(Debug)]
pub enum Work {
    /// Work for the connection attempt that has this number.
    Link(u64, LinkWork),
    Analyse(Box<AnalysisJob>),
    /// Work for the run of asks or probes that has this number.
    Gather(u64, GatheringWork),
    Call(u64, Box<Sent>),
    CancelCall(u64),
    ReadProject(PathBuf),
    /// Reads the project that holds this server's code, if it is the project of this working folder.
    FindProject(Box<Command>, PathBuf),
    LookUp(Arc<Project>),
    ReadOwnTranslations,
    /// Cancels the calls, and ends the connection.
    Leave,
}

#[derive(Debug)]
pub enum LinkWork {
    /// Ends the present connection first, and lists once the new one is open.
    Connect(Box<Target>),
    /// Reads a file. The rules read its frames with this evidence, as they do a tap's.
    ReadFile(PathBuf, Box<Evidence>),
    ReadTap(TapSource, Box<Evidence>),
    List,
    /// Lists these parts of the `first` catalog again, in each language in turn.
    Translate {
        languages: Vec<String>,
        kinds: Vec<SubjectKind>,
        first: Arc<Catalog>,
    },
}

#[derive(Debug)]
pub enum GatheringWork {
    PlanAsks(Arc<Catalog>),
    Ask(Vec<PlannedAsk>),
    PrepareProbes,
    /// Probes `tools`, which are indexes into the catalog of `evidence`.
    Probe {
        evidence: Box<Evidence>,
        tools: Vec<usize>,
        examples: Arc<Examples>,
    },
    /// Tells a recording that these asks and probes hold for the new connection too.
    CarryOver(Box<Evidence>),
    Stop,
}

/// A request to count and judge. Only the newest job matters, and the analyst repeats it as frames arrive.
#[derive(Clone, Debug)]
pub struct AnalysisJob {
    pub number: u64,
    pub evidence: Evidence,
    pub depth: AnalysisDepth,
    /// The frames up to this one belong to earlier connections.
    pub after_frame: u64,
    /// False for a file or a tap, whose reader shows the frames to the rules itself.
    pub is_live: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisDepth {
    /// Until all the lists are in, the tools can only be counted.
    Count,
    /// The rules also read each frame, before the log drops it.
    Observe,
    Judge,
}

/// What a driver tells its inspection.
#[derive(Debug)]
pub enum News {
    Link(u64, Box<LinkNews>),
    Counted(Arc<Catalog>, Arc<Costs>),
    /// The number of a job, and its analysis.
    Judged(u64, Arc<Analysis>),
    Gathered(u64, GatheringNews),
    CallProgressed(u64, Progress),
    /// A call has ended. Its number is `None` if a probe made it.
    CallEnded(Option<u64>, Arc<Call>),
    ProjectRead(Result<Arc<Project>, Message>),
    LookedUp(Arc<Project>, Arc<Gate>),
    /// The operator's Fluent files, read again.
    OwnTranslations(Result<OwnTranslations, Message>),
    /// The history or the audit log could not be written.
    NotStored(Message),
}

#[derive(Debug)]
pub enum LinkNews {
    /// Whether the process of an earlier attempt has yet to exit.
    AwaitsExit(bool),
    Opened(Arc<Server>),
    Failed(Fault),
    /// The tools, ahead of the other lists.
    Tools(Catalog),
    Listed(Catalog),
    Translated(String, Catalog),
    Session(session::SessionEvent),
    /// A file was read, or more of a tap.
    Read(Box<ReadSoFar>),
}

#[derive(Debug)]
pub enum GatheringNews {
    AsksPlanned(Vec<PlannedAsk>),
    ProbesPrepared(ProbeSetup),
    /// One more ask has ended.
    Advanced,
    Asked(Box<Asks>),
    /// The results of probing one tool.
    Probed(Probes),
    ProbesEnded {
        needs_restart: bool,
    },
    /// Nothing more is sent, since the audit log could not be written or the connection is gone.
    Refused(Message),
}

/// What the operator is shown before probes are sent.
#[derive(Clone, Debug, Default)]
pub struct ProbeSetup {
    pub examples: Arc<Examples>,
    /// Whether each hidden tool will also be called with no credentials.
    pub calls_anonymously: bool,
}

/// What an inspection tells its listener.
#[derive(Debug)]
pub enum Development {
    /// The inspection's source was chosen, or chosen again.
    Opened,
    StatusChanged,
    /// The catalog was replaced, so the indexes of tools may have moved. The payload is the old catalog.
    CatalogChanged(Arc<Catalog>),
    /// The costs or the analysis are new. The payload is the previous analysis, if the catalog has changed.
    Analysed(Option<Arc<Analysis>>),
    Session(session::SessionEvent),
    /// A file was read, or more of a tap, and these calls have ended in it.
    Replayed(Vec<Arc<Call>>),
    CallProgressed(u64, Progress),
    CallEnded(Option<u64>, Arc<Call>),
    AsksPlanned,
    ProbesPrepared,
    GatheringAdvanced,
    /// The asks or probes have ended, and this sentence says how they went.
    GatheringEnded(Message),
    /// Asks or probes cannot go on, for this reason.
    GatheringRefused(Message),
    /// Minor news, which only the screen shows.
    Done(Message),
    Warning(Message),
}
