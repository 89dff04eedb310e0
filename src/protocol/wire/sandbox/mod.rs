//! What a sandbox allows, and what a server did inside it. Both are logged as notes among the frames.

mod acts;
mod allowance;

use crate::base::i18n::Message;
use crate::msg;
pub use acts::Acts;
pub use allowance::{Allowance, NetPlace};

/// One thing that a confined server did or tried.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Act {
    pub deed: Deed,
    /// A path, a host with its port, or a process. The server chose it.
    pub target: String,
    pub refused: bool,
    /// The allowance that would have let the act through, if a flag can give one.
    pub needs: Option<Allowance>,
    pub caution: Option<Caution>,
    /// The refused write was an opening for both reading and writing. SQLite tries that first, even for a query.
    pub read_write: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deed {
    /// Reading a file. Only a refused read is reported.
    Read,
    /// Creating, changing, moving or removing a file.
    Write,
    /// A TCP connection, or the look-up of a name.
    Reach,
    Datagram,
    /// A connection to the socket of an agent or a daemon.
    Socket,
    Listen,
    Run,
    Signal,
    Trace,
}

/// Why the screen offers no key to allow an act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caution {
    Credential,
    /// Allowing the act would open the whole home folder, or a daemon that acts outside the sandbox.
    Broad,
}

/// A part of the sandbox that a system may be unable to enforce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SandboxPart {
    System,
    Files,
    Network,
    Devices,
    Signals,
    Filter,
    Privileges,
    Observer,
}

impl Act {
    pub fn done(deed: Deed, target: impl Into<String>) -> Self {
        Self {
            deed,
            target: target.into(),
            refused: false,
            needs: None,
            caution: None,
            read_write: false,
        }
    }

    pub fn refused(deed: Deed, target: impl Into<String>, needs: Option<Allowance>) -> Self {
        Self {
            refused: true,
            needs,
            ..Self::done(deed, target)
        }
    }

    pub fn symbol(&self) -> &'static str {
        match (self.refused, self.deed) {
            (true, _) => "✗",
            (_, Deed::Write) => "±",
            (_, Deed::Run) => "▸",
            _ => "→",
        }
    }

    /// The act in a few words, such as "wrote /tmp/a" or "tried to read /tmp/b".
    pub fn summary(&self) -> Message {
        let target = &self.target;
        match (self.deed, self.refused) {
            (Deed::Write, false) => msg!("sandbox-wrote", target = target),
            (Deed::Reach | Deed::Socket, false) => msg!("sandbox-reached", target = target),
            (Deed::Run, false) => msg!("sandbox-ran", target = target),
            (Deed::Read, _) => msg!("sandbox-tried-read", target = target),
            (Deed::Write, _) => msg!("sandbox-tried-write", target = target),
            (Deed::Reach | Deed::Socket, _) => msg!("sandbox-tried-reach", target = target),
            (Deed::Datagram, _) => msg!("sandbox-tried-datagram", target = target),
            (Deed::Listen, _) => msg!("sandbox-tried-listen", target = target),
            (Deed::Run, _) => msg!("sandbox-tried-run", target = target),
            (Deed::Signal, _) => msg!("sandbox-tried-signal", target = target),
            (Deed::Trace, _) => msg!("sandbox-tried-trace", target = target),
        }
    }

    /// For a refusal, the flag that would allow it.
    pub fn remedy(&self) -> Option<Message> {
        self.refused.then(|| match (&self.needs, self.caution) {
            (None, Some(Caution::Credential)) => msg!("sandbox-credential"),
            (None, _) => msg!("sandbox-never-allowed"),
            (Some(needs), Some(Caution::Credential)) => {
                msg!("sandbox-credential-needs", flag = needs.to_string())
            }
            (Some(needs), _) => msg!("sandbox-needs", flag = needs.to_string()),
        })
    }

    /// The summary, then the remedy.
    pub fn message(&self) -> Message {
        match self.remedy() {
            Some(remedy) => msg!("sandbox-refused", act = self.summary(), remedy = remedy),
            None => self.summary(),
        }
    }

    /// The allowance that one key press may grant. The server chose the target, so a risky allowance must be typed.
    pub fn offer(&self) -> Option<&Allowance> {
        (self.needs.as_ref()).filter(|needs| self.caution.is_none() && needs.is_plain())
    }
}

impl SandboxPart {
    /// Says that nothing was started, and why.
    pub fn refusal(self) -> Message {
        let part = match self {
            Self::System => msg!("sandbox-lacks-system"),
            Self::Files => msg!("sandbox-lacks-files"),
            Self::Network => msg!("sandbox-lacks-network"),
            Self::Devices => msg!("sandbox-lacks-devices"),
            Self::Signals => msg!("sandbox-lacks-signals"),
            Self::Filter => msg!("sandbox-lacks-filter"),
            Self::Privileges => msg!("sandbox-lacks-privileges"),
            Self::Observer => msg!("sandbox-lacks-observer"),
        };
        msg!("sandbox-unenforced", part = part)
    }
}

/// "confined", with what was allowed beside the defaults.
pub fn confinement_message(allowed: &[Allowance]) -> Message {
    let flags: Vec<_> = allowed.iter().map(Allowance::to_string).collect();
    match flags.is_empty() {
        true => msg!("sandbox-confined"),
        false => msg!("sandbox-confined-with", flags = flags.join(" ")),
    }
}
