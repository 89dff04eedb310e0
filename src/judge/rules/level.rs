//! How grave a finding is.

use serde::{Deserialize, Serialize};

use crate::base::i18n::Message;
use crate::msg;

/// Ordered by severity: `Error` is the greatest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Convention,
    Warning,
    Error,
}

impl Level {
    /// Gravest first.
    pub const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Convention];

    pub fn id(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Convention => "convention",
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Error => "✗",
            Self::Warning => "▲",
            Self::Convention => "◇",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Error => msg!("verdict-level-error"),
            Self::Warning => msg!("verdict-level-warning"),
            Self::Convention => msg!("verdict-level-convention"),
        }
    }
}
