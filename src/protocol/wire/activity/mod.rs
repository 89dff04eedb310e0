//! What the inspector did that the frames alone do not tell: a recording needs it to give the same verdicts.
//!
//! These types are a stored format: the `remark` lines of a recording. They cite the frames that hold
//! the server's answers and copy none, so only their messages need masking.

mod requests;

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use requests::{StoredAsk, StoredAuthentication, StoredProbe, StoredShutdown};

use super::Masker;
use crate::base::i18n::{Message, StoredMessage};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    /// The operator begins to connect. That may take several connections, as when the first attempt kills the server.
    Start,
    Asks(AskRun),
    Probes(ProbeRun),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AskRun {
    /// The rules whose asks were all sent.
    pub rules: BTreeSet<String>,
    #[serde(rename = "identity")]
    pub authentication: StoredAuthentication,
    pub sent: Vec<(StoredAsk, Citation)>,
    /// The frames that gave the session ids to compare.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sessions: Vec<u64>,
    #[serde(rename = "parting", default, skip_serializing_if = "Option::is_none")]
    pub shutdown: Option<Observation<StoredShutdown>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<Observation<Vec<IpAddr>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProbeRun {
    /// The JSON of the definition that was probed.
    pub tool: String,
    pub sent: Vec<(StoredProbe, Citation)>,
}

/// How an ask or a probe was answered, and the frame that holds the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub answer: CitedAnswer,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CitedAnswer {
    Result,
    /// A result that reports a failure, which its masked frame may no longer show.
    Refusal,
    Error,
    Status,
    Died(StoredMessage),
    Silent(Duration),
    Failed(StoredMessage),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Observation<T> {
    Seen(T),
    Failed(StoredMessage),
}

impl Activity {
    /// The activity with its messages masked, so that it may be saved.
    pub fn masked(mut self, masker: &Masker) -> Self {
        let mask = |cause: &mut StoredMessage| masker.variables(&mut cause.0);
        for citation in self.citations() {
            if let CitedAnswer::Died(cause) | CitedAnswer::Failed(cause) = &mut citation.answer {
                mask(cause);
            }
        }
        if let Self::Asks(run) = &mut self {
            if let Some(Observation::Failed(cause)) = &mut run.shutdown {
                mask(cause);
            }
            if let Some(Observation::Failed(cause)) = &mut run.bound {
                mask(cause);
            }
        }
        self
    }

    /// The activity for a log that numbers its frames differently. `None` if a cited frame is not in `numbers`.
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

impl<T> From<Result<T, Message>> for Observation<T> {
    fn from(result: Result<T, Message>) -> Self {
        result.map_or_else(|cause| Self::Failed(StoredMessage(cause)), Self::Seen)
    }
}

impl<T> From<Observation<T>> for Result<T, Message> {
    fn from(observation: Observation<T>) -> Self {
        match observation {
            Observation::Seen(seen) => Ok(seen),
            Observation::Failed(cause) => Err(cause.0),
        }
    }
}
