//! What a check answers.

use std::sync::Arc;

use serde::Serialize;
use smallvec::SmallVec;

use super::{EvidenceKind, Finding, Lead, Level};
use crate::base::i18n::Message;
use crate::msg;

/// Ordered from best to worst: a whole takes the greatest state of its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleState {
    Absent,
    Present,
    CouldNotJudge,
    NonConforming,
}

/// A rule's state, with why the rule is absent or unjudged, or how far a pass was checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standing {
    pub state: RuleState,
    pub reason: Option<Arc<Message>>,
}

/// Statements about the server or its tools. Only [`Self::holds`] and [`Self::checked`] can make
/// a clause present: one that says nothing is unjudged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Outcome(pub(super) SmallVec<[(Subject, Statement); 1]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Server,
    Tool(usize),
    ToolNamed(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Statement {
    Stands(Standing),
    Finds(Arc<Finding>),
    Leads(Arc<Lead>),
}

impl Outcome {
    /// The rule was checked, and it holds.
    pub fn holds() -> Self {
        Self::of(Statement::Stands(Standing::PRESENT))
    }

    /// Everything was looked at, and these are all the findings: it holds if there is none.
    pub fn checked(findings: impl IntoIterator<Item = Finding>) -> Self {
        let found: Self = findings.into_iter().map(Self::from).collect();
        found.or(Self::holds)
    }

    /// The server has nothing that the rule applies to.
    pub fn absent(reason: Message) -> Self {
        Self::of(Statement::Stands(Standing::absent(reason)))
    }

    /// The evidence is missing; `reason` says what would supply it.
    pub fn unjudged(reason: Message) -> Self {
        Self::of(Statement::Stands(Standing::unjudged(reason)))
    }

    /// A recording lost a value that the check needs.
    pub fn masked() -> Self {
        Self::unjudged(msg!("evidence-masked"))
    }

    pub fn needs_review() -> Self {
        Self::unjudged(EvidenceKind::Review.missing())
    }

    /// An outcome that says nothing, such as for a frame that the check is not about.
    pub fn skip() -> Self {
        Self(SmallVec::new())
    }

    pub fn and(mut self, other: impl Into<Self>) -> Self {
        self.0.extend(other.into().0);
        self
    }

    /// This outcome, or that of `otherwise` if this one says nothing.
    pub fn or(self, otherwise: impl FnOnce() -> Self) -> Self {
        if self.0.is_empty() { otherwise() } else { self }
    }

    /// If `reason` says that some evidence was missed, keeps the findings and makes all the rest unjudged.
    pub fn doubted(mut self, reason: Option<Message>) -> Self {
        let Some(reason) = reason else {
            return self;
        };
        let unjudged = Standing::unjudged(reason);
        for (_, statement) in &mut self.0 {
            if let Statement::Stands(standing) = statement {
                standing.clone_from(&unjudged);
            }
        }
        self.and(Self::of(Statement::Stands(unjudged)))
    }

    /// The frames of its findings.
    pub(super) fn cited_frames(&self) -> impl Iterator<Item = u64> {
        self.0.iter().filter_map(|(_, statement)| match statement {
            Statement::Finds(finding) => finding.frame,
            _ => None,
        })
    }

    /// Gives this fix to each of its findings that names none.
    pub fn fix(mut self, fix: Message) -> Self {
        for (_, statement) in &mut self.0 {
            if let Statement::Finds(finding) = statement {
                let own = &mut Arc::make_mut(finding).fix;
                own.get_or_insert_with(|| Box::new(fix.clone()));
            }
        }
        self
    }

    /// Attributes the whole outcome to the tool at this index of the catalog.
    pub fn for_tool(self, index: usize) -> Self {
        self.about(&Subject::Tool(index))
    }

    /// Attributes the outcome to a tool by name, for evidence that outlives a reload, which may move the tool.
    pub fn for_tool_named(self, name: &str) -> Self {
        self.about(&Subject::ToolNamed(name.into()))
    }

    fn about(mut self, subject: &Subject) -> Self {
        for (about, _) in &mut self.0 {
            about.clone_from(subject);
        }
        self
    }

    fn of(statement: Statement) -> Self {
        Self([(Subject::Server, statement)].into())
    }
}

impl From<Finding> for Outcome {
    fn from(finding: Finding) -> Self {
        Self::of(Statement::Finds(Arc::new(finding)))
    }
}

impl From<Lead> for Outcome {
    fn from(lead: Lead) -> Self {
        Self::of(Statement::Leads(Arc::new(lead)))
    }
}

impl FromIterator<Outcome> for Outcome {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        outcomes.into_iter().fold(Self::skip(), Self::and)
    }
}

impl Standing {
    pub(super) const PRESENT: Self = Self {
        state: RuleState::Present,
        reason: None,
    };
    pub(super) const NON_CONFORMING: Self = Self {
        state: RuleState::NonConforming,
        reason: None,
    };

    pub(super) fn absent(reason: Message) -> Self {
        Self {
            state: RuleState::Absent,
            reason: Some(Arc::new(reason)),
        }
    }

    pub(super) fn unjudged(reason: Message) -> Self {
        Self {
            state: RuleState::CouldNotJudge,
            reason: Some(Arc::new(reason)),
        }
    }

    /// A pass, with `limit` saying how far the rule was checked.
    pub(super) fn present_within(limit: Message) -> Self {
        Self {
            state: RuleState::Present,
            reason: Some(Arc::new(limit)),
        }
    }

    /// The worst standing, or the first of equals. A pass with a limit is worse than one without.
    pub(super) fn worst<'a>(standings: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let rank = |it: &Self| (it.state, it.reason.is_some());
        let worse =
            |kept: &'a Self, next: &'a Self| if rank(next) > rank(kept) { next } else { kept };
        standings.into_iter().reduce(worse)
    }
}

impl RuleState {
    /// Worst first.
    pub const ALL: [Self; 4] = [
        Self::NonConforming,
        Self::CouldNotJudge,
        Self::Present,
        Self::Absent,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Present => "present",
            Self::CouldNotJudge => "could-not-judge",
            Self::NonConforming => "non-conforming",
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Absent => "–",
            Self::Present => "✓",
            Self::CouldNotJudge => "?",
            Self::NonConforming => "✗",
        }
    }

    /// A failure takes the symbol of its gravest level, so that a convention does not pass for an error.
    pub fn symbol_at(self, gravest: Option<Level>) -> &'static str {
        let level = gravest.filter(|_| self == Self::NonConforming);
        level.map_or(self.symbol(), Level::symbol)
    }

    pub fn label(self) -> Message {
        match self {
            Self::Absent => msg!("verdict-state-absent"),
            Self::Present => msg!("verdict-state-present"),
            Self::CouldNotJudge => msg!("verdict-state-could-not-judge"),
            Self::NonConforming => msg!("verdict-state-non-conforming"),
        }
    }
}
