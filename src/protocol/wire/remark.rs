//! What the frames alone do not tell, and a recording needs to give the same verdicts.
//!
//! A remark cites the frames that hold the server's answers and copies none, so it has nothing to
//! mask but its messages.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Masker, WireLog, session_given};
use crate::base::i18n::{Message, Stored};
use crate::judge::rules::Selection;
use crate::judge::rules::evidence::{Answer, Ask, Asks, Identity, Parting, Probe, Reply, Trial};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remark {
    /// The operator connects. That may take several connections, as when a server dies of the first.
    Start,
    Asks(AskRun),
    Probes(ProbeRun),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AskRun {
    /// The rules whose asks were all sent.
    pub rules: BTreeSet<String>,
    pub identity: Identity,
    pub sent: Vec<(Ask, Citation)>,
    /// The frames that gave the session ids to compare.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sessions: Vec<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parting: Option<Look<Parting>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<Look<Vec<IpAddr>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProbeRun {
    /// The JSON of the definition that was probed.
    pub tool: String,
    pub sent: Vec<(Probe, Citation)>,
}

/// A [`Reply`] without its contents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub answer: Ending,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Result,
    /// A result that reports a failure, which its masked frame may no longer show.
    Refusal,
    Error,
    Status,
    Died(Stored),
    Silent(Duration),
    Failed(Stored),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look<T> {
    Seen(T),
    Failed(Stored),
}

impl Remark {
    /// `selection` is the one that the asks were planned for.
    pub fn of_asks(asks: &Asks, selection: &Selection, log: &WireLog) -> Self {
        let sent = asks.replies.iter();
        let giver = |id: &String| {
            let mut frames = sent.clone().filter_map(|(_, reply)| log.get(reply.frame?));
            let found = frames.find(|frame| session_given(frame, log).as_ref() == Some(id));
            found.map(|frame| frame.number)
        };
        Self::Asks(AskRun {
            rules: selection.rules().map(|rule| rule.id.to_owned()).collect(),
            identity: asks.identity,
            sessions: asks.session_ids.iter().filter_map(giver).collect(),
            sent: sent.map(|(ask, it)| (ask.clone(), it.into())).collect(),
            parting: asks.parting.clone().map(Look::from),
            bound: asks.bound.clone().map(Look::from),
        })
    }

    pub fn of_trial(trial: &Trial) -> Self {
        let calls = trial.calls.iter();
        Self::Probes(ProbeRun {
            tool: trial.tool.definition().to_string(),
            sent: (calls.map(|call| (call.probe.clone(), (&call.reply).into()))).collect(),
        })
    }

    /// As it may be saved.
    pub fn masked(mut self, masker: &Masker) -> Self {
        let mask = |cause: &mut Stored| masker.variables(&mut cause.0);
        for citation in self.citations() {
            if let Ending::Died(cause) | Ending::Failed(cause) = &mut citation.answer {
                mask(cause);
            }
        }
        if let Self::Asks(run) = &mut self {
            if let Some(Look::Failed(cause)) = &mut run.parting {
                mask(cause);
            }
            if let Some(Look::Failed(cause)) = &mut run.bound {
                mask(cause);
            }
        }
        self
    }

    /// For a log in which its frames have other numbers. `None` if one of them is not there.
    pub fn renumbered(mut self, numbers: &HashMap<u64, u64>) -> Option<Self> {
        let renumber = |number: &mut u64| numbers.get(number).map(|new| *number = *new);
        let citations = self.citations().into_iter();
        (citations.filter_map(|it| it.frame.as_mut())).try_for_each(renumber)?;
        if let Self::Asks(run) = &mut self {
            run.sessions.iter_mut().try_for_each(renumber)?;
        }
        Some(self)
    }

    fn citations(&mut self) -> Vec<&mut Citation> {
        match self {
            Self::Start => Vec::new(),
            Self::Asks(run) => run.sent.iter_mut().map(|(_, it)| it).collect(),
            Self::Probes(run) => run.sent.iter_mut().map(|(_, it)| it).collect(),
        }
    }
}

impl From<&Reply> for Citation {
    fn from(reply: &Reply) -> Self {
        let answer = match &reply.answer {
            Answer::Result(_) if reply.is_refusal() => Ending::Refusal,
            Answer::Result(_) => Ending::Result,
            Answer::Error(_) => Ending::Error,
            Answer::Status => Ending::Status,
            Answer::Died(cause) => Ending::Died(Stored(cause.clone())),
            Answer::Silent(wait) => Ending::Silent(*wait),
            Answer::Failed(cause) => Ending::Failed(Stored(cause.clone())),
        };
        Self {
            answer,
            frame: reply.frame,
        }
    }
}

impl<T> From<Result<T, Message>> for Look<T> {
    fn from(result: Result<T, Message>) -> Self {
        result.map_or_else(|cause| Self::Failed(Stored(cause)), Self::Seen)
    }
}

impl<T> From<Look<T>> for Result<T, Message> {
    fn from(look: Look<T>) -> Self {
        match look {
            Look::Seen(seen) => Ok(seen),
            Look::Failed(cause) => Err(cause.0),
        }
    }
}
