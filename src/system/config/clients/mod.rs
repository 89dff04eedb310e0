//! The servers that other MCP clients' config files declare. Only `wrapping` writes to those files.

mod client;
mod definition;
mod environment;
mod expansion;
mod inputs;
mod layout;
mod locations;
mod node;
pub mod parse;
mod references;
mod roster;
mod setup;
mod switch_list;
mod tap_address;
mod tap_prefix;
mod tool_lists;
mod wrapping;
mod yaml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use client::Client;
use client::{ConfigShape, Habit, Passes};
pub use definition::Definition;
pub use expansion::Resolved;
pub use inputs::{Answers, ConfigInput};
pub use locations::Surroundings;
pub use node::ConfigNode;
pub use roster::CLIENTS;
pub use setup::{DeclaredSetup, SetupScope};
pub use switch_list::{ListKind, ServerChoice, SwitchList};
use tap_address::TapAddress;
use tap_prefix::TapPrefix;
pub use tool_lists::ToolLists;
pub use wrapping::{EntryChange, Wrapping};

use super::toml_file::{at_line, nearest};
use crate::base::i18n::Message;
use crate::judge::cost::Costs;
use crate::judge::offered::Offered;
use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::system::storage;
use crate::system::taps::TappedServer;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeclaredServers {
    /// The entries of the working folder's files first, then those of the user's.
    pub entries: Vec<ConfigEntry>,
    /// The files that could not be read.
    pub problems: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConfigEntry {
    pub name: String,
    pub file: ConfigFile,
    pub line: usize,
    /// Switched off in its client, which is no reason not to inspect it.
    pub is_disabled: bool,
    /// The entry as it is written, or what is wrong with it, with file and line.
    pub definition: Result<Definition, Message>,
    /// The inputs that the entry uses, to be asked for before the server starts.
    pub inputs: Vec<ConfigInput>,
    /// The name of the tap that the entry is wrapped in. `definition` is then that of the server behind the tap.
    pub tap: Option<String>,
    /// For a wrapped address, the host and port at which its client expects the tap.
    pub tap_listens: Option<String>,
    /// The lists that say which of the server's tools the client offers the model.
    pub tool_lists: ToolLists,
    /// How many entries with the same name come before this one in the file.
    rank: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConfigFile {
    /// `None` for a file that the operator named, if neither its place nor its shape says whose it is.
    pub client: Option<&'static Client>,
    pub path: PathBuf,
    /// The path from the working folder or from `~`.
    pub short_path: PathBuf,
    /// What `${workspaceFolder}` and relative paths start from.
    pub workspace: PathBuf,
}

impl DeclaredServers {
    /// The servers of the file `only`, or else of every client's usual files.
    pub fn find(only: Option<&Path>, surroundings: &Surroundings) -> Self {
        let mut declared = Self::default();
        let files = match only {
            Some(path) => vec![surroundings.named_file(path)],
            None => surroundings.usual_files(),
        };
        for file in files {
            if let Err(problem) = declared.read(file.clone(), surroundings) {
                declared.problems.push(problem);
            } else if only.is_some() && declared.entries.is_empty() {
                declared
                    .problems
                    .push(msg!("clients-no-table", path = &file.short_path));
            }
        }
        declared
    }

    /// The entry with this name.
    /// If two files disagree on it, neither is chosen: one of them may have come with a cloned repository.
    pub fn named(&self, name: &str) -> Result<&ConfigEntry, Message> {
        let mut namesakes = self.entries.iter().filter(|entry| entry.name == name);
        let Some(first) = namesakes.next() else {
            let names = self.entries.iter().map(|entry| entry.name.as_str());
            return Err(match nearest(name, names) {
                Some(nearest) => msg!("clients-unknown-name", name = name, nearest = nearest),
                None => msg!("clients-none-declared", name = name),
            });
        };
        let is_rival = |other: &&ConfigEntry| {
            other.file.path != first.file.path && other.definition != first.definition
        };
        let rivals: Vec<_> = namesakes.filter(is_rival).collect();
        if rivals.is_empty() {
            return Ok(first);
        }
        let paths = [first]
            .into_iter()
            .chain(rivals)
            .map(|entry| &entry.file.short_path);
        Err(msg!(
            "clients-ambiguous",
            name = name,
            paths = paths.collect::<Vec<_>>()
        ))
    }

    /// A warning if another file has an entry with the name of `used` that resolves to a different server.
    pub fn read_otherwise(
        &self,
        used: &ConfigEntry,
        surroundings: &Surroundings,
        answers: &Answers,
    ) -> Option<Message> {
        let reading = |entry: &ConfigEntry| entry.resolve(surroundings, answers).ok();
        let differs = |other: &&ConfigEntry| match (reading(used), reading(other)) {
            (Some(own), Some(other)) => !own.has_the_words_of(&other),
            (own, other) => own.is_some() != other.is_some(),
        };
        let others = (self.entries.iter())
            .filter(|other| other.name == used.name && other.file.path != used.file.path)
            .filter(differs);
        let others: Vec<_> = others.map(|entry| &entry.file.short_path).collect();
        let (name, path) = (&used.name, &used.file.short_path);
        (!others.is_empty()).then(|| {
            msg!(
                "clients-read-otherwise",
                name = name,
                path = path,
                others = others
            )
        })
    }

    fn read(&mut self, mut file: ConfigFile, surroundings: &Surroundings) -> Result<(), Message> {
        let (text, root) = file.read()?;
        file.client = layout::client_of(&file, &text, &root);
        if file.rules().shape == ConfigShape::Manifest {
            file.workspace = file.package().to_owned();
        }
        let mut ranks = HashMap::new();
        for group in layout::groups(&file, &root, &surroundings.project_folders()) {
            match group {
                Ok(group) => {
                    for (name, node) in group.entries {
                        let mut entry = ConfigEntry::read(name, node, &file, &group.inputs);
                        entry.rank = *ranks.entry(name).and_modify(|rank| *rank += 1).or_default();
                        self.entries.push(entry);
                    }
                }
                Err((line, problem)) => {
                    self.problems.push(at_line(&file.short_path, line, problem))
                }
            }
        }
        Ok(())
    }
}

impl ConfigFile {
    fn rules(&self) -> &'static Client {
        self.client.unwrap_or(&roster::UNKNOWN)
    }

    /// The file's text, and the tree parsed from it.
    fn read(&self) -> Result<(String, ConfigNode), Message> {
        let text = storage::read_text(&self.path)?;
        let root = if self.has_extension("toml") {
            parse::toml(&text)
        } else if self.is_yaml() {
            parse::yaml(&text)
        } else if self.client.is_none() {
            parse::json_excerpt(&text)
        } else {
            parse::json(&text)
        };
        let root = root.map_err(|(line, problem)| at_line(&self.short_path, line, problem))?;
        Ok((text, root))
    }

    fn is_yaml(&self) -> bool {
        self.has_extension("yaml") || self.has_extension("yml")
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.path
            .extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    fn is_plugin_manifest(&self) -> bool {
        self.path
            .parent()
            .is_some_and(|folder| folder.ends_with(layout::PLUGIN_FOLDER))
    }

    /// The file's folder or, for a plugin's manifest, the plugin's folder.
    fn package(&self) -> &Path {
        let steps = if self.is_plugin_manifest() { 2 } else { 1 };
        self.path.ancestors().nth(steps).unwrap_or(&self.workspace)
    }
}

impl ConfigEntry {
    fn read(
        name: &str,
        node: &ConfigNode,
        file: &ConfigFile,
        inputs: &HashMap<&str, ConfigInput>,
    ) -> Self {
        let mut definition = Definition::read(node)
            .map_err(|(line, problem)| at_line(&file.short_path, line, problem));
        let tap_listens = (definition.as_mut().ok())
            .and_then(|it| look_past_listening_tap(it.launch.url.as_mut()?));
        Self {
            name: name.to_owned(),
            tap: (definition.as_mut().ok())
                .and_then(|it| look_past_tap(&mut it.launch.command, file))
                .or_else(|| tap_listens.as_ref().map(|_| name.to_owned())),
            tap_listens,
            tool_lists: ToolLists::of_entry(node, file.client),
            rank: 0,
            file: file.clone(),
            line: node.line,
            is_disabled: node.says("disabled", "true") || node.says("enabled", "false"),
            inputs: definition
                .as_ref()
                .map(|it| it.inputs(file.rules(), inputs))
                .unwrap_or_default(),
            definition,
        }
    }

    /// The entry's file and line, such as `.vscode/mcp.json:12`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.short_path.display(), self.line)
    }

    /// The server as its client would start or reach it.
    pub fn resolve(
        &self,
        surroundings: &Surroundings,
        answers: &Answers,
    ) -> Result<Resolved, Message> {
        let definition = self.definition.as_ref().map_err(Clone::clone)?;
        expansion::resolve(self, definition, surroundings, answers)
            .map_err(|problem| self.locate(problem))
    }

    /// Puts the entry's file and line in front of `message`.
    pub fn locate(&self, message: Message) -> Message {
        at_line(&self.file.short_path, self.line, message)
    }

    /// Whether the server is a process that gets only a few of our variables.
    pub fn inherits_little(&self) -> bool {
        let is_process = self
            .definition
            .as_ref()
            .is_ok_and(|definition| definition.launch.url.is_none());
        is_process && matches!(self.file.rules().passes, Passes::Only(_) | Passes::Unknown)
    }

    /// The entry's `envFile`, if its client reads that setting.
    pub fn env_file(&self) -> Option<&str> {
        let path = self.definition.as_ref().ok()?.env_file.as_deref();
        path.filter(|_| self.file.rules().has(Habit::ReadsEnvFile))
    }

    /// The name of the entry's tap recordings, which can still be found once the entry is unwrapped.
    pub fn tap_name(&self) -> &str {
        self.tap.as_ref().unwrap_or(&self.name)
    }

    /// The part of the served catalog that the entry's client offers the model.
    pub fn offered(&self, served: &Arc<Catalog>, costs: &Arc<Costs>) -> Offered {
        Offered::of(served, costs, &self.tool_lists.offered(&self.name, served))
    }

    /// The entry as it was written, for the rules.
    pub fn launch(&self) -> Option<Launch> {
        let written_in = FileLine {
            path: self.file.short_path.to_string_lossy().replace('\\', "/"),
            line: Some(self.line),
        };
        let launch = &self.definition.as_ref().ok()?.launch;
        // A tap that confines is still in the definition, and would hide the server's command from the rules.
        let server = TapPrefix::split(&launch.command).map(|(_, server)| server);
        Some(Launch {
            command: server.unwrap_or(&launch.command).to_vec(),
            written_in: Some(written_in),
            entry: Some(self.name.clone()),
            client: self.file.client.map(|client| client.id),
            ..launch.clone()
        })
    }
}

/// Takes a tap off the front of `words`, and gives its name. A tap that confines its server is left in `words`.
fn look_past_tap(words: &mut Vec<String>, file: &ConfigFile) -> Option<String> {
    let (prefix, server) = TapPrefix::split(words)?;
    let unnamed = TappedServer::Command {
        words: server.to_vec(),
        folder: Some(file.workspace.clone()),
        secret_variables: Vec::new(),
        sandbox: None,
    };
    let name = prefix
        .name()
        .map_or_else(|| unnamed.default_name(), str::to_owned);
    if !prefix.is_sandboxed() {
        *words = server.to_vec();
    }
    Some(name)
}

/// Puts the server's own address back, and gives the tap's.
fn look_past_listening_tap(address: &mut String) -> Option<String> {
    let wrapped = TapAddress::read(address)?;
    *address = wrapped.server;
    Some(wrapped.listen)
}
