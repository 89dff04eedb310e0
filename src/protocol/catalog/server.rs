use serde::Serialize;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::Lookup;
use crate::protocol::json::Parsed;

pub const MODERN_REVISION: &str = "2026-07-28";
pub(super) const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";

/// The server that answered the handshake, and how we talk to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Server {
    /// The result of `server/discover` or `initialize`, as served.
    pub handshake: Parsed,
    pub era: Era,
    /// The protocol revision in use.
    pub revision: String,
    pub transport: Transport,
    /// Over HTTP, the address without its credentials.
    pub address: Option<url::Url>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Era {
    /// The revisions that open with `initialize`.
    #[default]
    Legacy,
    /// 2026-07-28 and later.
    Modern,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transport {
    #[default]
    Stdio,
    /// Streamable HTTP.
    Http,
    /// The deprecated HTTP+SSE.
    Sse,
}

impl Transport {
    pub fn id(self) -> &'static str {
        match self {
            Self::Stdio => "stdio",
            Self::Http => "http",
            Self::Sse => "sse",
        }
    }
}

/// The `server` member of the commands' JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ServerIdentity {
    pub name: Option<String>,
    pub version: Option<String>,
    pub protocol: String,
    pub transport: &'static str,
}

impl Server {
    pub fn identity(&self) -> ServerIdentity {
        ServerIdentity {
            name: self.name().map(str::to_owned),
            version: self.version().map(str::to_owned),
            protocol: self.revision.clone(),
            transport: self.transport.id(),
        }
    }

    /// The name and version to show, such as `bookshop 1.4.0`.
    pub fn title(&self) -> Message {
        match (self.name(), self.version()) {
            (Some(name), Some(version)) => Message::verbatim(format!("{name} {version}")),
            (Some(name), None) => Message::verbatim(name),
            (None, _) => msg!("catalog-unnamed-server"),
        }
    }

    /// `serverInfo`, wherever the era puts it.
    pub fn info(&self) -> Option<&Value> {
        let modern = || self.handshake.member("_meta")?.member(SERVER_INFO);
        modern().or_else(|| self.handshake.member("serverInfo"))
    }

    pub fn name(&self) -> Option<&str> {
        self.info()?.member("name")?.as_str()
    }

    pub fn version(&self) -> Option<&str> {
        self.info()?.member("version")?.as_str()
    }

    pub fn description(&self) -> Option<&str> {
        self.info()?.member("description")?.as_str()
    }

    pub fn instructions(&self) -> Option<&str> {
        self.handshake.member("instructions")?.as_str()
    }

    /// Whether its requests carry `MCP-Protocol-Version`.
    pub fn has_version_header(&self) -> bool {
        self.transport == Transport::Http && self.revision.as_str() >= "2025-06-18"
    }

    /// A declared capability, such as `tools` or `logging`.
    pub fn capability(&self, name: &str) -> Option<&Value> {
        let declared = self.handshake.member("capabilities")?.get(name)?;
        (!matches!(declared, Value::Null | Value::Bool(false))).then_some(declared)
    }
}
