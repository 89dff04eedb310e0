//! Every server that can be chosen with nothing typed: what the picker and `servers` list.

use std::path::Path;

use super::clients::{Answers, ConfigEntry, ConfigInput, DeclaredServers, Resolved, Surroundings};
use super::recent::{self, Recent};
use super::source;
use crate::base::i18n::Message;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::system::storage::Home;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KnownServers {
    pub servers: Vec<KnownServer>,
    /// The files that could not be read.
    pub problems: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum KnownServer {
    Recent(Recent),
    Declared(Box<ConfigEntry>),
    Demo,
}

impl KnownServers {
    /// The servers of the config file `only`, or else all known servers. Nothing is started.
    pub fn find(only: Option<&Path>, surroundings: &Surroundings, home: Option<&Home>) -> Self {
        let DeclaredServers {
            entries,
            mut problems,
        } = DeclaredServers::find(only, surroundings);
        let mut servers = Vec::new();
        match home.filter(|_| only.is_none()).map(recent::load) {
            Some(Ok(recent)) => servers.extend(recent.into_iter().map(KnownServer::Recent)),
            Some(Err(problem)) => problems.push(problem),
            None => {}
        }
        servers.extend(
            entries
                .into_iter()
                .map(|entry| KnownServer::Declared(entry.into())),
        );
        servers.extend(only.is_none().then_some(KnownServer::Demo));
        Self { servers, problems }
    }
}

impl KnownServer {
    pub fn name(&self) -> &str {
        match self {
            Self::Recent(recent) => &recent.name,
            Self::Declared(entry) => &entry.name,
            Self::Demo => "bookshop",
        }
    }

    /// The server's command line or address, with credentials masked, or else what is wrong with its entry.
    pub fn label(&self) -> Result<String, &Message> {
        match self {
            Self::Recent(recent) => Ok(recent.label()),
            Self::Declared(entry) => entry.definition.as_ref().map(|it| it.label()),
            Self::Demo => Ok("mcp-inspect --demo".to_owned()),
        }
    }

    /// Where the server is known from, such as a client and its config file.
    pub fn origin(&self) -> Message {
        match self {
            Self::Recent(_) => msg!("servers-recent"),
            Self::Declared(entry) => match entry.file.client {
                Some(client) => msg!(
                    "servers-in-client",
                    client = client.name,
                    path = &entry.file.short_path
                ),
                None => Message::verbatim(entry.file.short_path.to_string_lossy()),
            },
            Self::Demo => msg!("servers-built-in"),
        }
    }

    pub fn is_disabled(&self) -> bool {
        matches!(self, Self::Declared(entry) if entry.is_disabled)
    }

    /// The name of the tap that the server's entry is wrapped in.
    pub fn tap(&self) -> Option<&str> {
        match self {
            Self::Declared(entry) => entry.tap.as_deref(),
            _ => None,
        }
    }

    /// The values that the operator has to give before the server starts.
    pub fn inputs(&self) -> Vec<ConfigInput> {
        match self {
            Self::Recent(recent) => recent.inputs(),
            Self::Declared(entry) => entry.inputs.clone(),
            Self::Demo => Vec::new(),
        }
    }

    pub fn resolve(
        &self,
        surroundings: &Surroundings,
        answers: &Answers,
    ) -> Result<Resolved, Message> {
        match self {
            Self::Recent(recent) => recent.target(answers).map(Resolved::from),
            Self::Declared(entry) => entry.resolve(surroundings, answers),
            Self::Demo => source::demo().map(Resolved::from),
        }
    }

    /// Whether the server is a process that gets only a few of our variables.
    pub fn inherits_little(&self) -> bool {
        match self {
            Self::Recent(recent) => recent.clean_env,
            Self::Declared(entry) => entry.inherits_little(),
            Self::Demo => false,
        }
    }

    /// The server's entry as its config file has it, for the rules.
    pub fn launch(&self) -> Option<Launch> {
        match self {
            Self::Declared(entry) => entry.launch(),
            _ => None,
        }
    }
}
