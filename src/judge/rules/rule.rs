//! What a rule is made of.
//!
//! A check does no I/O, and must be linear in what it reads. It returns [`ToolCase::malformed`] for what
//! P-5 reports, and reads answers inside `unless_masked`. The level `error` is only for what the revision
//! in use forbids, or a leak.
//!
//! A finding starts in lower case, does not name its tool, and may have its own `-fix` message. Fixes as
//! code go in `sdk/`, and `tests/rules/sdks.rs` runs them.

use std::fmt;

use serde::Serialize;

use super::evidence::{Asks, Gate, Launch, Observed, Probes, Project, SetupEvidence};
use super::{Evidence, EvidenceKind, Level, Outcome, SetupOutcome, ToolCase, ToolSchema};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Catalog;

pub struct Rule {
    /// An id such as `C-2`, whose letter is the family.
    pub id: &'static str,
    pub kinds: &'static [RuleKind],
    pub parts: &'static [RulePart],
}

pub struct RulePart {
    /// The level of its findings, unless one says otherwise.
    pub level: Level,
    /// Another level that some of its findings take.
    pub other_level: Option<Level>,
    pub clauses: &'static [Clause],
}

/// One check, with the evidence that it needs.
pub struct Clause {
    pub source: EvidenceKind,
    pub(super) check: Check,
    pub(super) settled: Option<fn(&Evidence) -> Option<Outcome>>,
    pub(super) concerns_tools: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Check {
    Tool(fn(&ToolCase) -> Outcome),
    Entry(fn(&ToolCase) -> Outcome),
    InputSchema(fn(&ToolCase, &ToolSchema) -> Outcome),
    List(fn(&Evidence) -> Outcome),
    Baseline(fn(&Evidence, &Catalog) -> Outcome),
    Frame(fn(&Evidence, &Observed) -> Outcome),
    Watch(fn() -> Box<dyn TrafficCheck>),
    Ask(fn(&Evidence, &Asks) -> Outcome),
    Probe(fn(&Evidence, &Probes) -> Outcome),
    Project(fn(&Evidence, &Project) -> Outcome),
    Gate(fn(&Evidence, &Gate) -> Outcome),
    Config(fn(&Evidence, &Launch) -> Outcome),
    Review,
    Setup(fn(&SetupEvidence) -> SetupOutcome),
}

/// A traffic check that remembers earlier frames.
pub trait TrafficCheck: Send {
    /// Called once for each frame, in order.
    fn see(&mut self, evidence: &Evidence, observed: &Observed);
    /// All that it has concluded so far.
    fn outcome(&self, evidence: &Evidence) -> Outcome;
    /// False while no missing frame could change its outcome.
    fn needs_every_frame(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    Static,
    Dynamic,
    Gate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Common,
    Server,
    Extension,
    App,
    Protocol,
    Tooling,
    Hardening,
    Portability,
    Setup,
}

impl Rule {
    pub fn family(&self) -> Family {
        let letter = self.id.get(..1).unwrap_or_default();
        Family::parse(letter).unwrap_or(Family::Common)
    }

    /// The gravest level that a finding of this rule can have.
    pub fn level(&self) -> Level {
        self.parts
            .iter()
            .map(RulePart::gravest_level)
            .max()
            .unwrap_or_default()
    }

    pub fn sources(&self) -> Vec<EvidenceKind> {
        distinct(self.parts.iter().flat_map(RulePart::sources))
    }

    pub fn title(&self) -> Message {
        self.text("title")
    }

    /// Why the rule exists.
    pub fn reason(&self) -> Message {
        self.text("reason")
    }

    pub fn fix(&self) -> Message {
        self.text("fix")
    }

    /// The title of the part at `index`. A rule's only part takes the rule's title.
    pub fn part_title(&self, index: usize) -> Message {
        match self.parts {
            [_] => self.title(),
            _ => self.text(&format!("part-{}", index + 1)),
        }
    }

    fn text(&self, name: &str) -> Message {
        Message::new(format!("rule-{}-{name}", self.id.to_ascii_lowercase()))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id)
    }
}

impl RulePart {
    pub const fn error(clauses: &'static [Clause]) -> Self {
        Self::new(Level::Error, clauses)
    }

    pub const fn warning(clauses: &'static [Clause]) -> Self {
        Self::new(Level::Warning, clauses)
    }

    pub const fn convention(clauses: &'static [Clause]) -> Self {
        Self::new(Level::Convention, clauses)
    }

    /// Announces that some of the part's findings take this level instead.
    pub const fn also(mut self, level: Level) -> Self {
        self.other_level = Some(level);
        self
    }

    pub fn gravest_level(&self) -> Level {
        self.level.max(self.other_level.unwrap_or_default())
    }

    pub fn mildest_level(&self) -> Level {
        self.other_level.map_or(self.level, |it| it.min(self.level))
    }

    pub fn sources(&self) -> Vec<EvidenceKind> {
        distinct(self.clauses.iter().map(|clause| clause.source))
    }

    /// The part's level in words, such as "warning" or "warning or convention".
    pub fn level_label(&self) -> Message {
        match self.other_level {
            Some(other) => msg!(
                "verdict-level-either",
                usual = self.level.label(),
                other = other.label()
            ),
            None => self.level.label(),
        }
    }

    /// The part's evidence in words, such as "evidence: list, project".
    pub fn source_label(&self) -> Message {
        let sources: Vec<_> = self
            .sources()
            .into_iter()
            .map(EvidenceKind::label)
            .collect();
        msg!("verdict-sources", sources = sources)
    }

    const fn new(level: Level, clauses: &'static [Clause]) -> Self {
        Self {
            level,
            other_level: None,
            clauses,
        }
    }
}

fn distinct(sources: impl Iterator<Item = EvidenceKind>) -> Vec<EvidenceKind> {
    let mut sources: Vec<_> = sources.collect();
    sources.sort_unstable();
    sources.dedup();
    sources
}

impl Clause {
    /// Judges each tool alone. Its outcome is kept until that tool changes.
    pub const fn tool(check: fn(&ToolCase) -> Outcome) -> Self {
        Self::new(EvidenceKind::List, Check::Tool(check)).per_tool()
    }

    /// As [`Self::tool`], but it also sees the entries that are not even objects.
    pub const fn entry(check: fn(&ToolCase) -> Outcome) -> Self {
        Self::new(EvidenceKind::List, Check::Entry(check)).per_tool()
    }

    /// As [`Self::tool`], for the tools whose input schema is an object. The others are unjudged.
    pub const fn input_schema(check: fn(&ToolCase, &ToolSchema) -> Outcome) -> Self {
        Self::new(EvidenceKind::List, Check::InputSchema(check)).per_tool()
    }

    /// Judges the handshake and the lists as a whole.
    pub const fn list(check: fn(&Evidence) -> Outcome) -> Self {
        Self::new(EvidenceKind::List, Check::List(check))
    }

    /// Compares with the baseline, and is absent without one.
    pub const fn baseline(check: fn(&Evidence, &Catalog) -> Outcome) -> Self {
        Self::new(EvidenceKind::List, Check::Baseline(check))
    }

    /// Sees each frame once; its outcomes add up. It skips the frames that are not its business.
    pub const fn traffic(check: fn(&Evidence, &Observed) -> Outcome) -> Self {
        Self::new(EvidenceKind::Traffic, Check::Frame(check))
    }

    pub const fn watch(start: fn() -> Box<dyn TrafficCheck>) -> Self {
        Self::new(EvidenceKind::Traffic, Check::Watch(start))
    }

    pub const fn ask(check: fn(&Evidence, &Asks) -> Outcome) -> Self {
        Self::new(EvidenceKind::Ask, Check::Ask(check))
    }

    pub const fn probe(check: fn(&Evidence, &Probes) -> Outcome) -> Self {
        Self::new(EvidenceKind::Probe, Check::Probe(check)).per_tool()
    }

    pub const fn project(check: fn(&Evidence, &Project) -> Outcome) -> Self {
        Self::new(EvidenceKind::Project, Check::Project(check))
    }

    pub const fn gate(check: fn(&Evidence, &Gate) -> Outcome) -> Self {
        Self::new(EvidenceKind::Gate, Check::Gate(check))
    }

    pub const fn config(check: fn(&Evidence, &Launch) -> Outcome) -> Self {
        Self::new(EvidenceKind::Config, Check::Config(check))
    }

    /// Judges all of a client's servers together.
    pub const fn setup(source: EvidenceKind, check: fn(&SetupEvidence) -> SetupOutcome) -> Self {
        Self::new(source, Check::Setup(check))
    }

    /// Unjudged until a person attests it. Its leads come from the project.
    pub const fn review() -> Self {
        Self::new(EvidenceKind::Review, Check::Review)
    }

    /// A review that the lists can settle or give leads for. An attestation replaces an unjudged
    /// outcome, such as [`Outcome::needs_review`], and no other.
    pub const fn review_with(check: fn(&Evidence) -> Outcome) -> Self {
        Self::new(EvidenceKind::Review, Check::List(check))
    }

    /// If `settled` gives an outcome, it stands for this clause even with no evidence. For example, a rule about HTTP
    /// is absent over stdio without anything being asked.
    pub const fn unless(mut self, settled: fn(&Evidence) -> Option<Outcome>) -> Self {
        self.settled = Some(settled);
        self
    }

    /// Makes the clause part of every tool's verdicts, not only of the tools that its outcome names. With traffic or
    /// probes, a tool that it does not name is unjudged.
    pub const fn per_tool(mut self) -> Self {
        self.concerns_tools = true;
        self
    }

    const fn new(source: EvidenceKind, check: Check) -> Self {
        Self {
            source,
            check,
            settled: None,
            concerns_tools: false,
        }
    }
}

impl RuleKind {
    pub fn label(self) -> Message {
        match self {
            Self::Static => msg!("verdict-kind-static"),
            Self::Dynamic => msg!("verdict-kind-dynamic"),
            Self::Gate => msg!("verdict-kind-gate"),
        }
    }
}

impl Family {
    /// The families that judge one server, which is all but [`Self::Setup`].
    pub const ALL: [Self; 8] = [
        Self::Common,
        Self::Server,
        Self::Extension,
        Self::App,
        Self::Protocol,
        Self::Tooling,
        Self::Hardening,
        Self::Portability,
    ];

    pub fn parse(letter: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .chain([Self::Setup])
            .find(|family| family.letter().eq_ignore_ascii_case(letter))
    }

    pub fn letter(self) -> &'static str {
        match self {
            Self::Common => "C",
            Self::Server => "S",
            Self::Extension => "E",
            Self::App => "A",
            Self::Protocol => "P",
            Self::Tooling => "T",
            Self::Hardening => "H",
            Self::Portability => "X",
            Self::Setup => "W",
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Common => msg!("verdict-family-common"),
            Self::Server => msg!("verdict-family-server"),
            Self::Extension => msg!("verdict-family-extension"),
            Self::App => msg!("verdict-family-app"),
            Self::Protocol => msg!("verdict-family-protocol"),
            Self::Tooling => msg!("verdict-family-tooling"),
            Self::Hardening => msg!("verdict-family-hardening"),
            Self::Portability => msg!("verdict-family-portability"),
            Self::Setup => msg!("verdict-family-setup"),
        }
    }
}
