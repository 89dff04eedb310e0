//! The stored form of what a sandbox allows, and of what a server did inside it.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::protocol::wire::sandbox::{Act, Acts, Allowance, Caution, Deed, SandboxPart};
use crate::stored_enum;

stored_enum!(StoredAllowance for Allowance {
    Read(path: String) = "read",
    Write(path: String) = "write",
    Net(place: String) = "net",
});

stored_enum!(StoredDeed for Deed {
    Read = "read",
    Write = "write",
    Reach = "reach",
    Datagram = "datagram",
    Socket = "socket",
    Listen = "listen",
    Run = "run",
    Signal = "signal",
    Trace = "trace",
});

stored_enum!(StoredCaution for Caution {
    Credential = "credential",
    Broad = "broad",
});

stored_enum!(pub StoredSandboxPart for SandboxPart {
    System = "system",
    Files = "files",
    Network = "network",
    Devices = "devices",
    Signals = "signals",
    Filter = "filter",
    Privileges = "privileges",
    Observer = "observer",
});

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredAllowances(Vec<StoredAllowance>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredAct {
    deed: StoredDeed,
    target: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    refused: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    needs: Option<StoredAllowance>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    caution: Option<StoredCaution>,
    #[serde(default, skip_serializing_if = "Not::not")]
    read_write: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredActs {
    acts: Vec<StoredAct>,
    #[serde(default, skip_serializing_if = "Not::not")]
    unsure: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    cut: bool,
}

impl From<Vec<Allowance>> for StoredAllowances {
    fn from(allowed: Vec<Allowance>) -> Self {
        Self(allowed.into_iter().map(Into::into).collect())
    }
}

impl From<StoredAllowances> for Vec<Allowance> {
    fn from(stored: StoredAllowances) -> Self {
        stored.0.into_iter().map(Into::into).collect()
    }
}

impl From<Act> for StoredAct {
    fn from(act: Act) -> Self {
        Self {
            deed: act.deed.into(),
            target: act.target,
            refused: act.refused,
            needs: act.needs.map(Into::into),
            caution: act.caution.map(Into::into),
            read_write: act.read_write,
        }
    }
}

impl From<StoredAct> for Act {
    fn from(stored: StoredAct) -> Self {
        Self {
            deed: stored.deed.into(),
            target: stored.target,
            refused: stored.refused,
            needs: stored.needs.map(Into::into),
            caution: stored.caution.map(Into::into),
            read_write: stored.read_write,
        }
    }
}

impl From<Box<Act>> for StoredAct {
    fn from(act: Box<Act>) -> Self {
        Self::from(*act)
    }
}

impl From<StoredAct> for Box<Act> {
    fn from(stored: StoredAct) -> Self {
        Box::new(stored.into())
    }
}

impl From<Acts> for StoredActs {
    fn from(Acts { acts, unsure, cut }: Acts) -> Self {
        let acts = acts.into_iter().map(Into::into).collect();
        Self { acts, unsure, cut }
    }
}

impl From<StoredActs> for Acts {
    fn from(StoredActs { acts, unsure, cut }: StoredActs) -> Self {
        let acts = acts.into_iter().map(Into::into).collect();
        Self { acts, unsure, cut }
    }
}
