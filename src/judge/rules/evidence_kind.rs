//! The kinds of evidence that a clause can need.

use serde::Serialize;

use crate::base::i18n::Message;
use crate::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EvidenceKind {
    List,
    Traffic,
    Ask,
    Probe,
    Config,
    Project,
    Gate,
    Review,
}

impl EvidenceKind {
    pub fn label(self) -> Message {
        match self {
            Self::List => msg!("verdict-source-list"),
            Self::Traffic => msg!("verdict-source-traffic"),
            Self::Ask => msg!("verdict-source-ask"),
            Self::Probe => msg!("verdict-source-probe"),
            Self::Config => msg!("verdict-source-config"),
            Self::Project => msg!("verdict-source-project"),
            Self::Gate => msg!("verdict-source-gate"),
            Self::Review => msg!("verdict-source-review"),
        }
    }

    /// Why a clause cannot be judged without this evidence, and what would supply it.
    pub fn missing(self) -> Message {
        match self {
            Self::List => msg!("verdict-needs-list"),
            Self::Traffic => msg!("verdict-needs-traffic"),
            Self::Ask => msg!("verdict-needs-ask"),
            Self::Probe => msg!("verdict-needs-probe"),
            Self::Config => msg!("verdict-needs-config"),
            Self::Project => msg!("verdict-needs-project"),
            Self::Gate => msg!("verdict-needs-gate"),
            Self::Review => msg!("verdict-needs-review"),
        }
    }
}
