//! The servers that other MCP clients' config files declare. Those files are only ever read.

mod definition;
mod expansion;
mod locations;
mod node;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use definition::Definition;
pub use expansion::{Answers, Input};
pub use locations::{Client, Surroundings};
use node::Node;

use super::toml_file::{at_line, nearest};
use crate::i18n::Message;
use crate::rules::FileLine;
use crate::rules::evidence::Launch;
use crate::session::Target;
use crate::wire::secrets::is_secret_name;
use crate::{msg, storage};

/// The names that clients give to their table of servers.
const TABLES: [&str; 3] = ["mcpServers", "servers", "mcp_servers"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declared {
    /// The working folder's first, then the user's.
    pub entries: Vec<Entry>,
    /// The files that could not be read.
    pub problems: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub file: ConfigFile,
    pub line: usize,
    /// Switched off in its client, which is no reason not to inspect it.
    pub is_disabled: bool,
    /// Or what is wrong with it, with file and line.
    pub definition: Result<Definition, Message>,
    /// The `${input:id}` that it uses, to be asked before it starts.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConfigFile {
    /// `None` for a file that the operator named, in no client's usual place.
    pub client: Option<Client>,
    pub path: PathBuf,
    /// The path from the working folder or from `~`.
    pub short_path: PathBuf,
    /// What `${workspaceFolder}` and relative paths start from.
    pub workspace: PathBuf,
}

impl Declared {
    /// The servers of the file `only`, or else of every client's usual files.
    pub fn find(only: Option<&Path>, surroundings: &Surroundings) -> Self {
        let mut declared = Self::default();
        let files = match only {
            Some(path) => vec![surroundings.named_file(path)],
            None => surroundings.usual_files(),
        };
        for file in files {
            if let Err(problem) = declared.read(&file) {
                declared.problems.push(problem);
            } else if only.is_some() && declared.entries.is_empty() {
                declared
                    .problems
                    .push(msg!("clients-no-table", path = &file.short_path));
            }
        }
        declared
    }

    /// Where two files disagree on a name, neither is chosen: one of them may have come with a
    /// cloned repository.
    pub fn named(&self, name: &str) -> Result<&Entry, Message> {
        let mut namesakes = self.entries.iter().filter(|entry| entry.name == name);
        let Some(first) = namesakes.next() else {
            let names = self.entries.iter().map(|entry| entry.name.as_str());
            return Err(match nearest(name, names) {
                Some(nearest) => msg!("clients-unknown-name", name = name, nearest = nearest),
                None => msg!("clients-none-declared", name = name),
            });
        };
        let is_rival = |other: &&Entry| {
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

    fn read(&mut self, file: &ConfigFile) -> Result<(), Message> {
        let text = storage::read_text(&file.path)?;
        let located = |(line, problem)| at_line(&file.short_path, line, problem);
        let is_toml = file
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let root = if is_toml {
            Node::from_toml(&text)
        } else {
            Node::from_json(&text)
        };
        let root = root.map_err(located)?;
        // Claude Code keeps a project's own servers under its path, and VS Code's settings under `mcp`.
        let project = root
            .get("projects")
            .and_then(|all| all.get(file.workspace.to_str()?));
        for scope in [project, Some(&root), root.get("mcp")]
            .into_iter()
            .flatten()
        {
            let inputs = Input::declared_in(scope);
            for table in TABLES.iter().filter_map(|name| scope.get(name)) {
                let Some(members) = table.members() else {
                    self.problems
                        .push(located((table.line, msg!("clients-not-a-table"))));
                    continue;
                };
                let entries = members
                    .iter()
                    .map(|(name, node)| Entry::read(name, node, file, &inputs));
                self.entries.extend(entries);
            }
        }
        Ok(())
    }
}

impl Entry {
    fn read(name: &str, node: &Node, file: &ConfigFile, inputs: &HashMap<&str, Input>) -> Self {
        let definition = Definition::read(node)
            .map_err(|(line, problem)| at_line(&file.short_path, line, problem));
        let says = |key, value| node.get(key).and_then(Node::text) == Some(value);
        Self {
            name: name.to_owned(),
            file: file.clone(),
            line: node.line,
            is_disabled: says("disabled", "true") || says("enabled", "false"),
            inputs: definition
                .as_ref()
                .map(|it| it.inputs(inputs))
                .unwrap_or_default(),
            definition,
        }
    }

    /// `.vscode/mcp.json:12`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.short_path.display(), self.line)
    }

    /// The server to reach, with its variables replaced and its `envFile` read.
    pub fn target(
        &self,
        surroundings: &Surroundings,
        answers: &Answers,
    ) -> Result<Target, Message> {
        let definition = self.definition.as_ref().map_err(Clone::clone)?;
        expansion::target(definition, &self.file, surroundings, answers)
            .map_err(|problem| at_line(&self.file.short_path, self.line, problem))
    }

    /// The values that may land where no name gives them away, such as in an argument: secret
    /// inputs, and variables named like credentials.
    pub fn secrets<'a>(
        &'a self,
        surroundings: &'a Surroundings,
        answers: &'a Answers,
    ) -> impl Iterator<Item = &'a String> {
        let inputs = self.inputs.iter().filter(|input| input.is_secret);
        let is_used = |name: &str| {
            self.definition
                .iter()
                .flat_map(Definition::texts)
                .any(|text| text.contains(name))
        };
        let variables = surroundings.variables.iter();
        let variables = variables.filter(move |(name, _)| is_secret_name(name) && is_used(name));
        inputs
            .filter_map(|input| answers.get(&input.id))
            .chain(variables.map(|(_, value)| value))
    }

    /// The entry as it was written, for the rules.
    pub fn launch(&self) -> Option<Launch> {
        let written_in = FileLine {
            path: self.file.short_path.to_string_lossy().replace('\\', "/"),
            line: Some(self.line),
        };
        Some(Launch {
            written_in: Some(written_in),
            ..self.definition.as_ref().ok()?.launch.clone()
        })
    }
}
