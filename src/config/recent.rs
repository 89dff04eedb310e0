//! The servers last opened on screen. No value of a variable or a header is kept, and a target
//! whose own words hold a credential is not kept at all.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use url::Url;

use super::clients::{Answers, Input};
use super::launch;
use crate::catalog::Transport;
use crate::i18n::Message;
use crate::msg;
use crate::rules::evidence::Launch;
use crate::session::{Command, Endpoint, Target};
use crate::storage::{self, Access, Home};
use crate::wire::MASK;

const FORMAT: u32 = 1;
const MOST_KEPT: usize = 10;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Recent {
    /// What the server called itself.
    pub name: String,
    #[serde(flatten)]
    pub way: Way,
    /// The variables or headers that it had, whose values are asked for again.
    #[serde(default)]
    pub asks_for: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Way {
    Command {
        command: Vec<String>,
        cwd: PathBuf,
    },
    Address {
        url: String,
        transport: Option<Transport>,
    },
}

#[derive(Deserialize, Serialize)]
struct File {
    format: u32,
    servers: Vec<Recent>,
}

impl Recent {
    /// `None` for a target that cannot be written down, or not without a credential.
    pub fn of(name: &str, target: &Target, folder: &Path) -> Option<Self> {
        let (way, settings) = match target {
            Target::Stdio(command) => {
                let words = [&command.program].into_iter().chain(&command.arguments);
                let way = Way::Command {
                    command: words
                        .map(|word| word.to_str().map(str::to_owned))
                        .collect::<Option<_>>()?,
                    cwd: command
                        .cwd
                        .as_ref()
                        .map_or(folder.to_owned(), |cwd| folder.join(cwd)),
                };
                (way, &command.env)
            }
            Target::Http(endpoint) => {
                let (url, transport) = (endpoint.url.to_string(), endpoint.transport);
                endpoint.url.username().is_empty().then_some(())?;
                (Way::Address { url, transport }, &endpoint.headers)
            }
        };
        let mut asks_for: Vec<_> = settings.iter().map(|(name, _)| name.clone()).collect();
        asks_for.sort();
        asks_for.dedup();
        let recent = Self {
            name: name.to_owned(),
            way,
            asks_for,
        };
        (!recent.label().contains(MASK)).then_some(recent)
    }

    pub fn label(&self) -> String {
        launch::label(&match self.way.clone() {
            Way::Command { command, .. } => Launch {
                command,
                ..Launch::default()
            },
            Way::Address { url, .. } => Launch {
                url: Some(url),
                ..Launch::default()
            },
        })
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.asks_for
            .iter()
            .map(|name| Input::undescribed(name))
            .collect()
    }

    /// A variable or a header with an empty answer is left out.
    pub fn target(&self, answers: &Answers) -> Result<Target, Message> {
        let answered = |name: &String| {
            let value = answers.get(name).filter(|value| !value.is_empty())?;
            Some((name.clone(), value.clone()))
        };
        let settings = self.asks_for.iter().filter_map(answered).collect();
        Ok(match &self.way {
            Way::Command { command, cwd } => Target::Stdio(Command {
                env: settings,
                cwd: Some(cwd.clone()),
                ..Command::new(command)
            }),
            Way::Address { url, transport } => {
                let url =
                    Url::parse(url).map_err(|_| msg!("clients-bad-url", address = self.label()))?;
                Endpoint {
                    headers: settings,
                    transport: *transport,
                    ..Endpoint::new(url)
                }
                .into()
            }
        })
    }
}

/// Newest first.
pub fn load(home: &Home) -> Result<Vec<Recent>, Message> {
    let path = path(home);
    if !path.exists() {
        return Ok(Vec::new());
    }
    match serde_json::from_str::<File>(&storage::read_text(&path)?) {
        Ok(file) if file.format == FORMAT => Ok(file.servers),
        _ => Err(msg!("clients-recent-unreadable", path = &path)),
    }
}

/// A file that cannot be read is left as it is.
pub fn remember(home: &Home, recent: Recent) -> Result<(), Message> {
    let mut servers = load(home)?;
    servers.retain(|other| other.way != recent.way);
    servers.insert(0, recent);
    servers.truncate(MOST_KEPT);
    save(home, servers)
}

pub fn forget(home: &Home, recent: &Recent) -> Result<(), Message> {
    let mut servers = load(home)?;
    servers.retain(|other| other.way != recent.way);
    save(home, servers)
}

fn save(home: &Home, servers: Vec<Recent>) -> Result<(), Message> {
    let path = path(home);
    let json = serde_json::to_vec_pretty(&File {
        format: FORMAT,
        servers,
    })
    .map_err(|error| msg!("file-unwritable", path = &path, cause = error.to_string()))?;
    storage::write_atomically(&path, &json, Access::Private)
}

fn path(home: &Home) -> PathBuf {
    home.state.join("recent.json")
}
