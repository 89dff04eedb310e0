//! From an entry as written to a target: `${…}`, `~` and `envFile`.

use std::collections::{HashMap, HashSet};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use url::Url;

use super::node::Node;
use super::{Client, ConfigFile, Definition, Surroundings};
use crate::config::env_file;
use crate::i18n::Message;
use crate::session::{Command, Endpoint, OAuthClient, Target};
use crate::wire::mask_address;
use crate::wire::secrets::is_secret_name;
use crate::{msg, pattern};

/// What the operator gave for each input, by id.
pub type Answers = HashMap<String, String>;

/// A value that a file leaves for the operator to give.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub id: String,
    pub description: Option<String>,
    pub is_secret: bool,
    pub default: Option<String>,
    /// The values that the file suggests.
    pub choices: Vec<String>,
}

impl Input {
    /// One that no file describes is hidden as it is typed, in case it is a secret.
    pub fn undescribed(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            is_secret: true,
            ..Self::default()
        }
    }

    /// The variable that answers it with nothing asked: `MCP_INSPECT_INPUT_API_KEY` for `api-key`.
    pub fn variable(&self) -> String {
        let name = self
            .id
            .replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        format!("MCP_INSPECT_INPUT_{}", name.to_ascii_uppercase())
    }

    pub fn preset(&self, surroundings: &Surroundings) -> Option<String> {
        surroundings.variable(&self.variable()).map(str::to_owned)
    }

    pub(super) fn declared_in<'a>(scope: &'a Node) -> HashMap<&'a str, Self> {
        let described = |node: &'a Node| {
            let text = |key| node.get(key).and_then(Node::text);
            let choice =
                |option: &Node| Some(option.get("value").unwrap_or(option).text()?.to_owned());
            let options = node
                .get("options")
                .and_then(Node::items)
                .unwrap_or_default();
            let id = text("id")?;
            let input = Self {
                id: id.to_owned(),
                description: text("description").map(str::to_owned),
                is_secret: text("password") == Some("true") || is_secret_name(id),
                default: text("default").map(str::to_owned),
                choices: options.iter().filter_map(choice).collect(),
            };
            Some((id, input))
        };
        let nodes = scope
            .get("inputs")
            .and_then(Node::items)
            .unwrap_or_default();
        nodes.iter().filter_map(described).collect()
    }
}

impl Definition {
    pub(super) fn inputs(&self, declared: &HashMap<&str, Input>) -> Vec<Input> {
        let mut seen = HashSet::new();
        (self.texts().flat_map(|text| text.split("${input:").skip(1)))
            .filter_map(|rest| Some(rest.split_once('}')?.0))
            .filter(|id| seen.insert(*id))
            .map(|id| {
                declared
                    .get(id)
                    .cloned()
                    .unwrap_or_else(|| Input::undescribed(id))
            })
            .collect()
    }
}

struct Expansion<'a> {
    file: &'a ConfigFile,
    surroundings: &'a Surroundings,
    answers: &'a Answers,
    from_env_file: Vec<(String, String)>,
    /// Variables that the entry sets for the server, which may replace them in its own arguments.
    left_to_the_server: HashSet<&'a str>,
}

pub fn target(
    definition: &Definition,
    file: &ConfigFile,
    surroundings: &Surroundings,
    answers: &Answers,
) -> Result<Target, Message> {
    let mut expansion = Expansion {
        file,
        surroundings,
        answers,
        from_env_file: Vec::new(),
        left_to_the_server: HashSet::new(),
    };
    if let Some(path) = &definition.env_file {
        expansion.from_env_file = env_file::read(&expansion.path(path)?)?;
    }
    match &definition.launch.url {
        Some(address) => Ok(expansion.endpoint(address, definition)?.into()),
        None => expansion.command(definition).map(Target::Stdio),
    }
}

impl<'a> Expansion<'a> {
    fn command(mut self, definition: &'a Definition) -> Result<Command, Message> {
        let launch = &definition.launch;
        let env = [self.from_env_file.clone(), self.pairs(&launch.env)?].concat();
        let cwd = definition
            .cwd
            .as_ref()
            .map(|path| self.path(path))
            .transpose()?;
        let cwd = cwd.unwrap_or_else(|| self.file.workspace.clone());
        self.left_to_the_server = launch.env.iter().map(|(name, _)| name.as_str()).collect();
        let words = launch.command.iter().map(|word| self.text(word));
        let mut words = words.collect::<Result<Vec<_>, _>>()?;
        // Some clients take the whole command line in `command`.
        if let [line] = words.as_slice()
            && line.contains(' ')
            && !line.contains('\\')
            && !cwd.join(self.under_home(line)).exists()
            && let Ok(split) = shell_words::split(line)
        {
            words = split;
        }
        let mut command = Command::new(&words);
        command.program = self
            .under_home(words.first().map_or("", String::as_str))
            .into();
        command.cwd = (cwd != self.surroundings.folder).then_some(cwd);
        command.env = env;
        Ok(command)
    }

    fn endpoint(&self, address: &str, definition: &Definition) -> Result<Endpoint, Message> {
        let url = Url::parse(&self.text(address)?).ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| msg!("clients-bad-url", address = mask_address(address)))?;
        let optional =
            |text: &Option<String>| text.as_ref().map(|text| self.text(text)).transpose();
        let mut headers = self.pairs(&definition.launch.headers)?;
        headers.retain(|(_, value)| !value.is_empty());
        Ok(Endpoint {
            headers,
            transport: definition.transport,
            oauth: OAuthClient {
                client_id: optional(&definition.client_id)?,
                client_secret: optional(&definition.client_secret)?,
                metadata_url: None,
                scopes: definition.scopes.clone(),
                callback_port: definition.callback_port,
            },
            ..Endpoint::new(url)
        })
    }

    fn pairs(&self, pairs: &[(String, String)]) -> Result<Vec<(String, String)>, Message> {
        let expand = |(name, value): &(String, String)| Ok((name.clone(), self.text(value)?));
        pairs.iter().map(expand).collect()
    }

    fn path(&self, written: &str) -> Result<PathBuf, Message> {
        Ok(self
            .file
            .workspace
            .join(self.under_home(&self.text(written)?)))
    }

    fn under_home(&self, path: &str) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.surroundings.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }

    /// A value is never expanded in its turn.
    fn text(&self, written: &str) -> Result<String, Message> {
        let references = pattern!(r"\$\{((?:[^{}]|\{[^{}]*\})*)\}|\$([A-Za-z_][A-Za-z0-9_]*)");
        let mut text = String::new();
        let mut done = 0;
        for groups in references.captures_iter(written) {
            let value = match (groups.get(1), groups.get(2)) {
                (Some(braced), _) => self.value(braced.as_str())?,
                (_, Some(bare)) if self.file.client == Some(Client::GeminiCli) => {
                    self.variable(bare.as_str())
                }
                _ => None,
            };
            if let Some(value) = value {
                text.push_str(&written[done..groups.get_match().start()]);
                text.push_str(&value);
                done = groups.get_match().end();
            }
        }
        Ok(text + &written[done..])
    }

    /// `None` leaves the reference as it is: it may be a shell's, or the server's own.
    fn value(&self, reference: &str) -> Result<Option<String>, Message> {
        let path = |path: &Path| Ok(Some(path.to_string_lossy().into_owned()));
        let workspace = &self.file.workspace;
        match reference {
            "workspaceFolder" | "workspaceRoot" | "cwd" => return path(workspace),
            "workspaceFolderBasename" => {
                return path(workspace.file_name().unwrap_or_default().as_ref());
            }
            "userHome" => return path(&self.under_home("~")),
            "pathSeparator" | "/" => return Ok(Some(MAIN_SEPARATOR_STR.to_owned())),
            _ => {}
        }
        if let Some(id) = reference.strip_prefix("input:") {
            let variable = Input::undescribed(id).variable();
            let missing = || msg!("clients-input-needed", id = id, variable = variable);
            return self.answers.get(id).cloned().map(Some).ok_or_else(missing);
        }
        if ["config:", "command:", "workspaceFolder:"]
            .iter()
            .any(|kind| reference.starts_with(kind))
        {
            return Err(msg!(
                "clients-editor-only",
                reference = format!("${{{reference}}}")
            ));
        }
        let reference = reference.strip_prefix("env:").unwrap_or(reference);
        let (name, fallback) = match reference.split_once(":-") {
            Some((name, fallback)) => (name, Some(fallback)),
            None => (reference, None),
        };
        let is_name = !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_name {
            return Ok(None);
        }
        match (self.variable(name), fallback) {
            (Some(value), Some(fallback)) if value.is_empty() => self.text(fallback).map(Some),
            (None, Some(fallback)) => self.text(fallback).map(Some),
            (Some(value), _) => Ok(Some(value)),
            (None, None) if self.left_to_the_server.contains(name) => Ok(None),
            (None, None) if name == "CLAUDE_PROJECT_DIR" => path(workspace),
            (None, None) => Err(msg!("clients-unset-variable", name = name)),
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        let from_file = self.from_env_file.iter().rfind(|(known, _)| known == name);
        let from_file = from_file.map(|(_, value)| value.as_str());
        self.surroundings
            .variable(name)
            .or(from_file)
            .map(str::to_owned)
    }
}
