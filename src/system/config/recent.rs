//! The servers last opened on screen. No value of a variable or a header is kept, nor a secret
//! among a target's own words: they are asked for again.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use url::Url;

use super::clients::{Answers, ConfigInput};
use super::launch;
use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::protocol::catalog::snapshot::StoredTransport;
use crate::protocol::wire::Masker;
use crate::protocol::wire::stored::StoredAllowances;
use crate::system::storage::{self, Access, Home};
use crate::system::target::{Command, Endpoint, Inheritance, Target};

const FORMAT: u32 = 1;
const MOST_KEPT: usize = 10;
/// The characters to escape in an answer that is put into an address, where they would end its part early.
const DELIMITERS: &AsciiSet = &CONTROLS.add(b'/').add(b'?').add(b'#').add(b'&').add(b'@');

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Recent {
    /// What the server called itself.
    pub name: String,
    #[serde(flatten)]
    pub way: Way,
    /// The names of the server's variables or headers, whose values are asked for again.
    #[serde(default)]
    pub asks_for: Vec<String>,
    /// Whether the server was started with `--clean-env`, and so must not get all our variables the next time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clean_env: bool,
    /// What the sandbox allowed, if the server was confined. It is confined in the same way the next time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<StoredAllowances>,
    /// Whether a file of the working folder chose a `cwd` outside it, which the sandbox then does not open.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub foreign_cwd: bool,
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
        transport: Option<StoredTransport>,
    },
}

#[derive(Deserialize, Serialize)]
struct RecentFile {
    format: u32,
    servers: Vec<Recent>,
}

impl Recent {
    /// `None` for a target that cannot be written down.
    pub fn of(name: &str, target: &Target, folder: &Path, masker: &Masker) -> Option<Self> {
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
                let (url, transport) =
                    (endpoint.url.to_string(), endpoint.transport.map(Into::into));
                (Way::Address { url, transport }, &endpoint.headers)
            }
        };
        let mut asks_for: Vec<_> = settings.iter().map(|(name, _)| name.clone()).collect();
        asks_for.sort();
        asks_for.dedup();
        Some(Self {
            name: masker.credentials(name).into_owned(),
            way: way.masked(masker),
            asks_for,
            clean_env: matches!(target, Target::Stdio(command) if command.inheritance.is_limited()),
            foreign_cwd: matches!(target, Target::Stdio(it) if it.has_foreign_cwd && it.sandbox.is_some()),
            sandbox: match target {
                Target::Stdio(command) => command.sandbox.clone().map(Into::into),
                Target::Http(_) => None,
            },
        })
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

    pub fn inputs(&self) -> Vec<ConfigInput> {
        let settings = self
            .asks_for
            .iter()
            .map(|name| ConfigInput::undescribed(name));
        self.withheld().into_iter().chain(settings).collect()
    }

    /// One input for each mask in the command or the address, in order.
    pub fn withheld(&self) -> Vec<ConfigInput> {
        let line = match &self.way {
            Way::Command { command, .. } => command.join(" "),
            Way::Address { url, .. } => url.clone(),
        };
        let masks = line.match_indices(MASK).enumerate();
        let inputs = masks.map(|(index, (start, _))| ConfigInput {
            description: Some(format!("{}{MASK}", lead(&line[..start]))),
            ..ConfigInput::undescribed(&format!("#{}", index + 1))
        });
        inputs.collect()
    }

    /// A variable or a header with an empty answer is left out.
    pub fn target(&self, answers: &Answers) -> Result<Target, Message> {
        let answered = |name: &String| {
            let value = answers.get(name).filter(|value| !value.is_empty())?;
            Some((name.clone(), value.clone()))
        };
        let settings = self.asks_for.iter().filter_map(answered).collect();
        let withheld = self.withheld().into_iter().map(|input| {
            let missing = || {
                msg!(
                    "clients-recent-incomplete",
                    place = input.description.unwrap_or_default()
                )
            };
            answered(&input.id)
                .map(|(_, value)| value)
                .ok_or_else(missing)
        });
        let way = self.way.filled(withheld.collect::<Result<_, _>>()?);
        Ok(match &way {
            Way::Command { command, cwd } => Target::Stdio(Command {
                env: settings,
                cwd: Some(cwd.clone()),
                sandbox: self.sandbox.clone().map(Into::into),
                has_foreign_cwd: self.foreign_cwd,
                inheritance: self
                    .clean_env
                    .then(Inheritance::short_list)
                    .unwrap_or_default(),
                ..Command::new(command)
            }),
            Way::Address { url, transport } => {
                let url =
                    Url::parse(url).map_err(|_| msg!("clients-bad-url", address = self.label()))?;
                Endpoint {
                    headers: settings,
                    transport: transport.clone().map(Into::into),
                    ..Endpoint::new(url)
                }
                .into()
            }
        })
    }
}

impl Way {
    fn masked(&self, masker: &Masker) -> Self {
        let mut way = self.clone();
        match &mut way {
            Self::Command { command, .. } => *command = masker.command(command),
            Self::Address { url, .. } => *url = masker.given_address(url),
        }
        way
    }

    /// A copy with one of `values` in place of each mask.
    fn filled(&self, values: Vec<String>) -> Self {
        let mut values = values.into_iter();
        let mut fill = |word: &mut String| {
            let mut pieces = word.split(MASK);
            let mut filled = pieces.next().unwrap_or_default().to_owned();
            for (piece, value) in pieces.zip(&mut values) {
                match filled.contains("://") && !filled.contains(' ') {
                    true => filled.extend(utf8_percent_encode(&value, DELIMITERS)),
                    false => filled += &value,
                }
                filled += piece;
            }
            *word = filled;
        };
        let mut way = self.clone();
        match &mut way {
            Self::Command { command, .. } => command.iter_mut().for_each(fill),
            Self::Address { url, .. } => fill(url),
        }
        way
    }
}

/// The end of what comes before a mask, which is how the operator tells which value is meant.
fn lead(before: &str) -> &str {
    let start = before.trim_end().rfind([' ', '?', '&']);
    before[start.unwrap_or(0)..].trim_start()
}

/// The recent servers, newest first.
pub fn load(home: &Home) -> Result<Vec<Recent>, Message> {
    let path = path(home);
    if !path.exists() {
        return Ok(Vec::new());
    }
    match serde_json::from_str::<RecentFile>(&storage::read_text(&path)?) {
        Ok(file) if file.format == FORMAT => Ok(file.servers),
        _ => Err(msg!("clients-recent-unreadable", path = &path)),
    }
}

/// Puts a server at the top of the list. A file that cannot be read is left as it is.
pub fn remember(home: &Home, recent: Recent) -> Result<(), Message> {
    let _lock = storage::lock_for_update(&path(home))?;
    let mut servers = load(home)?;
    // An earlier version may have stored the same server with a secret in clear.
    let masker = Masker::default();
    servers.retain(|other| other.way != recent.way && other.way.masked(&masker) != recent.way);
    servers.insert(0, recent);
    servers.truncate(MOST_KEPT);
    save(home, servers)
}

pub fn forget(home: &Home, recent: &Recent) -> Result<(), Message> {
    let _lock = storage::lock_for_update(&path(home))?;
    let mut servers = load(home)?;
    servers.retain(|other| other.way != recent.way);
    save(home, servers)
}

fn save(home: &Home, servers: Vec<Recent>) -> Result<(), Message> {
    let path = path(home);
    let json = serde_json::to_vec_pretty(&RecentFile {
        format: FORMAT,
        servers,
    })
    .map_err(|error| msg!("file-unwritable", path = &path, cause = error.to_string()))?;
    storage::write_atomically(&path, &json, Access::Private)
}

fn path(home: &Home) -> PathBuf {
    home.state.join("recent.json")
}
