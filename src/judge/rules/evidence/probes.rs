//! What the tools that the operator named answered when probed.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Evidence, ObservedReply};
use crate::base::i18n::Message;
use crate::judge::rules::Outcome;
use crate::msg;
use crate::protocol::catalog::Tool;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Probe {
    Valid,
    /// A call with an argument that the schema does not declare.
    Undeclared,
    /// A call without this required argument.
    Missing(String),
    /// A call that gives this argument the wrong type.
    Mistyped(String),
    BadCursor,
    SizeOne,
    /// A call with a page size above this maximum.
    SizeAbove(usize),
    /// A call with the cursor that [`Self::SizeOne`] returned. It is sent twice.
    NextPage,
    /// A call with its `locale` argument set to this tag.
    Locale(String),
    /// The valid call, with no credentials, if an anonymous list leaves the tool out.
    Anonymous,
    /// A call of an unknown tool with no credentials, whose refusal [`Self::Anonymous`] should get.
    AnonymousUnknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Probed {
    pub probe: Probe,
    pub reply: ObservedReply,
}

/// The probes of one tool.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The tool as it was defined when probed. A trial says nothing of a later definition.
    pub tool: Arc<Tool>,
    pub calls: Vec<Probed>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probes {
    by_name: HashMap<String, Arc<Trial>>,
}

impl Probe {
    pub const UNDECLARED_VALUE: &str = "mcp-inspect-probe";

    /// What is sent, as the subject of a sentence: "a call without “isbn”".
    pub fn what(&self) -> Message {
        match self {
            Self::Valid => msg!("probe-valid"),
            Self::Undeclared => msg!("probe-undeclared"),
            Self::Missing(argument) => msg!("probe-missing", argument = argument),
            Self::Mistyped(argument) => msg!("probe-mistyped", argument = argument),
            Self::BadCursor => msg!("probe-bad-cursor"),
            Self::SizeOne => msg!("probe-size-one"),
            Self::SizeAbove(maximum) => msg!("probe-size-above", maximum = *maximum),
            Self::NextPage => msg!("probe-next-page"),
            Self::Locale(locale) => msg!("probe-locale", locale = locale),
            Self::Anonymous => msg!("probe-anonymous"),
            Self::AnonymousUnknown => msg!("probe-anonymous-unknown"),
        }
    }
}

impl Probes {
    /// Adds a trial, replacing any earlier one of the same tool.
    pub fn insert(&mut self, trial: Trial) {
        if let Some(name) = trial.tool.name() {
            self.by_name.insert(name.to_owned(), Arc::new(trial));
        }
    }

    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.by_name.values().map(Arc::as_ref)
    }

    /// Adds the trials of a later run.
    pub fn extend(&mut self, later: Self) {
        self.by_name.extend(later.by_name);
    }

    /// Runs `check` on each tool that was probed. The clause as a whole stays unjudged while a tool that the rule
    /// `governs` has not been probed.
    pub fn judge(
        &self,
        evidence: &Evidence,
        governs: impl Fn(&Tool) -> Result<(), Outcome>,
        check: impl Fn(&Trial) -> Outcome,
    ) -> Outcome {
        let mut unprobed = 0_usize;
        let judged = evidence.tools().map(|(index, tool)| {
            let trial = tool.name().and_then(|name| self.by_name.get(name));
            let trial = trial.filter(|it| it.tool.fingerprint() == tool.fingerprint());
            let outcome = match (governs(tool), trial) {
                (Err(outcome), _) => outcome,
                (Ok(()), Some(trial)) => check(trial),
                (Ok(()), None) => {
                    unprobed += 1;
                    Outcome::skip()
                }
            };
            outcome.for_tool(index)
        });
        let judged: Outcome = judged.collect();
        match unprobed {
            0 => judged.or(|| Outcome::absent(msg!("verdict-no-tools"))),
            count => judged.and(Outcome::unjudged(msg!("probe-others-left", count = count))),
        }
    }
}

impl Trial {
    pub fn get(&self, probe: &Probe) -> Option<&Probed> {
        self.calls.iter().find(|call| call.probe == *probe)
    }

    /// Runs `check` only if there were arguments to call the tool with.
    pub fn if_it_was_called(&self, check: impl FnOnce() -> Outcome) -> Outcome {
        match self.calls.is_empty() {
            true => Outcome::unjudged(msg!("probe-no-arguments")),
            false => check(),
        }
    }

    /// `check` runs only where the tool took valid arguments: one that refuses everything proves
    /// nothing by refusing a fault.
    pub fn if_it_works(&self, check: impl FnOnce() -> Outcome) -> Outcome {
        match self.get(&Probe::Valid) {
            Some(valid) if valid.reply.success().is_some() => check(),
            Some(valid) => {
                Outcome::unjudged(msg!("probe-valid-failed", got = valid.reply.summary()))
            }
            None => Outcome::unjudged(msg!("probe-no-arguments")),
        }
    }
}

impl Probed {
    /// See [`ObservedReply::judge`].
    pub fn judge(&self, check: impl FnOnce(&ObservedReply) -> Outcome) -> Outcome {
        self.reply.judge(self.probe.what(), check)
    }

    /// See [`ObservedReply::judge_if_alive`].
    pub fn judge_if_alive(&self, check: impl FnOnce(&ObservedReply) -> Outcome) -> Outcome {
        self.reply.judge_if_alive(self.probe.what(), check)
    }
}
