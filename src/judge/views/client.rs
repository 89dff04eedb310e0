use super::alteration::Alteration;
use super::profile::{Clash, Profile};
use super::rewrite::Treatment;
use super::{claude_code, codex, gemini_cli, opencode, vs_code};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;

/// A client whose view is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum RealClient {
    ClaudeCode,
    Codex,
    GeminiCli,
    Opencode,
    VsCode,
}

/// How many tools a client can use, all servers together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolLimit {
    pub most: usize,
    /// A sentence on who refuses more tools than `most`, and how that is known.
    pub reason: Message,
}

impl RealClient {
    pub const ALL: [Self; 5] = [
        Self::ClaudeCode,
        Self::Codex,
        Self::GeminiCli,
        Self::Opencode,
        Self::VsCode,
    ];
    pub const MEASURED: [Self; 4] = [
        Self::ClaudeCode,
        Self::Codex,
        Self::GeminiCli,
        Self::Opencode,
    ];

    pub(super) fn profile(self) -> &'static Profile {
        match self {
            Self::ClaudeCode => &claude_code::PROFILE,
            Self::Codex => &codex::PROFILE,
            Self::GeminiCli => &gemini_cli::PROFILE,
            Self::Opencode => &opencode::PROFILE,
            Self::VsCode => &vs_code::PROFILE,
        }
    }

    /// The client's id, which is also the one used for its config files.
    pub fn id(self) -> &'static str {
        self.profile().id
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|client| client.id() == id)
    }

    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub fn version(self) -> &'static str {
        self.profile().version
    }

    /// Whether the view was measured on the running client. If not, it was read from the client's source.
    pub fn is_measured(self) -> bool {
        Self::MEASURED.contains(&self)
    }

    /// The client's name and version.
    pub fn label(self) -> String {
        [self.name(), " ", self.version()].concat()
    }

    /// Whether the client sends only names at first, and a definition once the model asks for it.
    pub fn defers(self) -> bool {
        self == Self::ClaudeCode
    }

    /// Whether the client gives a distinct suffix to each tool that would share a name.
    pub fn keeps_names_distinct(self) -> bool {
        self.profile().clash == Clash::Hashed
    }

    /// The whole name by which the model calls a tool, unless another tool has the same.
    pub fn tool_name(self, server: &str, tool: &str) -> String {
        (self.profile().tool_name)(server, tool)
    }

    /// What the client does to a definition, wherever that is listed and whatever the server's name.
    pub fn treat(self, tool: &Tool) -> Treatment {
        (self.profile().treat)(tool)
    }

    /// What the client changes in the instructions of a server that it could list.
    pub fn instruction_changes(self, instructions: &str) -> Vec<Alteration> {
        let mut changes = Vec::new();
        (self.profile().instructions)(instructions, &mut changes);
        changes
    }

    /// No measured client has a limit of its own, but its provider's API may.
    pub fn tool_limit(self) -> Option<ToolLimit> {
        let (most, reason) = match self {
            Self::VsCode => (128, msg!("view-limit-vs-code")),
            Self::GeminiCli => (512, msg!("view-limit-gemini")),
            Self::ClaudeCode | Self::Codex | Self::Opencode => return None,
        };
        Some(ToolLimit { most, reason })
    }
}
