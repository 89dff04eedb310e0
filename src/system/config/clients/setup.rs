//! A set-up: all the servers of one config file or one client, as that client would use them.

use std::path::PathBuf;
use std::sync::Arc;

use super::tool_lists::{NamePattern, texts};
use super::{CLIENTS, Client, ConfigEntry, ConfigFile, ConfigNode, DeclaredServers, Surroundings};
use crate::base::i18n::Message;
use crate::judge::rules::evidence::Launch;
use crate::judge::views::RealClient;
use crate::msg;
use crate::protocol::wire::Masker;

/// Each server costs a process, a thread and a log.
const MOST_SERVERS: usize = 100;

/// Which servers make the set-up: a file's or a client's. With both, the file is read as that client's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SetupScope {
    pub file: Option<PathBuf>,
    pub client: Option<&'static Client>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeclaredSetup {
    pub client: Option<&'static Client>,
    /// The entries that the client starts. No two have the same name.
    pub members: Vec<ConfigEntry>,
    pub disabled: Vec<ConfigEntry>,
    /// The entries that the client does not use, since a nearer entry has the same name.
    pub shadowed: Vec<ConfigEntry>,
}

impl Client {
    pub fn find(id: &str) -> Option<&'static Self> {
        CLIENTS.iter().copied().find(|client| client.id == id)
    }
}

impl DeclaredSetup {
    /// Reads the set-up and starts nothing. An unreadable file is an error, since totals without it would mislead.
    pub fn find(scope: &SetupScope, surroundings: &Surroundings) -> Result<Self, Message> {
        let files = scope.files(surroundings)?;
        let mut declared = DeclaredServers::default();
        for file in &files {
            declared.read(file.clone(), surroundings)?;
        }
        if let Some(problem) = declared.problems.pop() {
            return Err(problem);
        }
        let client = scope
            .client
            .or(declared.entries.first().and_then(|it| it.file.client));
        let settings = ClientSettings::read(client, scope, &files, surroundings)?;
        // Claude Code prefers what the user's file declares for this project to the project's file.
        declared
            .entries
            .sort_by_key(|entry| !settings.is_for_this_project(entry));
        let mut setup = Self {
            client,
            ..Self::default()
        };
        let patterns = settings.patterns();
        for mut entry in declared.entries {
            entry.tool_lists.add_patterns(&patterns);
            if setup
                .members
                .iter()
                .chain(&setup.disabled)
                .any(|it| it.name == entry.name)
            {
                setup.shadowed.push(entry);
            } else if entry.is_disabled || settings.disables(&entry.name) {
                setup.disabled.push(entry);
            } else if setup.members.len() < MOST_SERVERS {
                setup.members.push(entry);
            } else {
                return Err(msg!("setup-too-many", limit = MOST_SERVERS));
            }
        }
        match (setup.members.len(), setup.disabled.len()) {
            (0, 0) => Err(msg!("setup-none-declared", place = scope.label())),
            (0, _) => Err(msg!("setup-all-disabled", place = scope.label())),
            _ => Ok(setup),
        }
    }

    /// The set-up's client, if we know how it presents tools to the model.
    pub fn real_client(&self) -> Option<RealClient> {
        RealClient::from_id(self.client?.id)
    }

    /// The config files that the set-up's members come from.
    pub fn files(&self) -> Vec<String> {
        let mut files: Vec<String> = Vec::new();
        for path in self
            .members
            .iter()
            .map(|it| it.file.short_path.display().to_string())
        {
            if !files.contains(&path) {
                files.push(path);
            }
        }
        files
    }

    /// A warning that names the members reached by address, which no sandbox can confine. `None` if there are none.
    pub fn beyond_a_sandbox(&self) -> Option<Message> {
        let is_address = |entry: &&ConfigEntry| entry.launch().is_some_and(|it| it.url.is_some());
        let addresses = self.members.iter().filter(is_address);
        let servers: Vec<_> = addresses.map(|it| &it.name).collect();
        (!servers.is_empty()).then(|| msg!("setup-addresses-unconfined", servers = servers))
    }

    /// The name of the set-up's client, or else the paths of its files.
    pub fn title(&self) -> String {
        (self.client).map_or_else(|| self.files().join(", "), |client| client.name.to_owned())
    }

    /// A masker that knows the secrets written in any entry, even one that is never started.
    pub fn masker(&self) -> Masker {
        let masker = Masker::default();
        let entries = self
            .members
            .iter()
            .chain(&self.disabled)
            .chain(&self.shadowed);
        for launch in entries.filter_map(ConfigEntry::launch) {
            masker.remember_command(&launch.command);
            launch
                .url
                .iter()
                .for_each(|address| masker.remember_address(address));
            launch
                .env
                .iter()
                .for_each(|(name, value)| masker.remember_variable(name, value));
            launch
                .headers
                .iter()
                .for_each(|(name, value)| masker.remember_header(name, value));
        }
        masker
    }

    pub fn shadowed_launches(&self) -> Vec<Arc<Launch>> {
        self.shadowed
            .iter()
            .filter_map(ConfigEntry::launch)
            .map(Arc::new)
            .collect()
    }
}

impl SetupScope {
    fn label(&self) -> String {
        let file = self.file.as_ref().map(|path| path.display().to_string());
        file.or(self.client.map(|it| it.name.to_owned()))
            .unwrap_or_default()
    }

    /// The config files in scope, the nearest first.
    fn files(&self, surroundings: &Surroundings) -> Result<Vec<ConfigFile>, Message> {
        if let Some(path) = &self.file {
            let mut file = surroundings.named_file(path);
            file.client = self.client.or(file.client);
            return Ok(vec![file]);
        }
        let mut files = surroundings.usual_files();
        let Some(client) = self.client else {
            let has_file = |client: &&&Client| files.iter().any(|it| it.client == Some(**client));
            let found: Vec<_> = CLIENTS.iter().filter(has_file).map(|it| it.id).collect();
            return Err(match found.is_empty() {
                true => msg!("setup-needs-scope"),
                false => msg!("setup-needs-scope-among", clients = found),
            });
        };
        files.retain(|file| file.client.is_some_and(|it| it.id == client.id));
        Ok(files)
    }
}

/// What a client's files say beside their entries.
struct ClientSettings<'a> {
    client: Option<&'static Client>,
    /// Each file's path and contents, the nearest first.
    roots: Vec<(PathBuf, ConfigNode)>,
    surroundings: &'a Surroundings,
}

impl<'a> ClientSettings<'a> {
    fn read(
        client: Option<&'static Client>,
        scope: &SetupScope,
        files: &[ConfigFile],
        surroundings: &'a Surroundings,
    ) -> Result<Self, Message> {
        let mut files = files.to_vec();
        if client.is_some_and(|it| it.id == RealClient::ClaudeCode.id()) {
            let mut folders: Vec<_> = files
                .iter()
                .map(|it| it.workspace.join(".claude"))
                .collect();
            // The user's settings are not read for a named file, so that it gives the same figures on every machine.
            if scope.file.is_none() {
                let moved = surroundings
                    .variable("CLAUDE_CONFIG_DIR")
                    .filter(|it| !it.is_empty());
                let usual = surroundings.home.as_ref().map(|home| home.join(".claude"));
                folders.extend(moved.map(PathBuf::from).or(usual));
            }
            folders.dedup();
            let paths = folders
                .iter()
                .flat_map(|it| ["settings.local.json", "settings.json"].map(|name| it.join(name)));
            files.extend(
                paths
                    .filter(|path| path.is_file())
                    .map(|path| surroundings.named_file(&path)),
            );
        }
        let read = |file: ConfigFile| file.read().map(|(_, root)| (file.path, root));
        let roots = files.into_iter().map(read).collect::<Result<_, _>>()?;
        Ok(Self {
            client,
            roots,
            surroundings,
        })
    }

    /// The files to read as settings of `client`. A file that is no known client's may have the settings of any.
    fn of(&self, client: RealClient) -> impl DoubleEndedIterator<Item = &ConfigNode> {
        let applies = self.client.is_none_or(|it| it.id == client.id());
        self.roots
            .iter()
            .map(|(_, root)| root)
            .filter(move |_| applies)
    }

    /// The tables in which Claude Code keeps what is for this project alone.
    fn projects<'n>(&self, root: &'n ConfigNode) -> Vec<&'n ConfigNode> {
        let folders = self.surroundings.project_folders().into_iter();
        folders
            .filter_map(|folder| root.get("projects")?.get(folder.to_str()?))
            .collect()
    }

    fn is_for_this_project(&self, entry: &ConfigEntry) -> bool {
        let own = self
            .roots
            .iter()
            .filter(|(path, _)| *path == entry.file.path);
        let projects = own.flat_map(|(_, root)| self.projects(root));
        let mut nodes = projects.filter_map(|project| project.get("mcpServers")?.get(&entry.name));
        entry.rank == 0 && nodes.next().is_some()
    }

    fn patterns(&self) -> Vec<NamePattern> {
        let denied = self
            .of(RealClient::ClaudeCode)
            .flat_map(NamePattern::of_claude_code);
        let switched = self
            .of(RealClient::Opencode)
            .rev()
            .flat_map(NamePattern::of_opencode);
        switched.chain(denied).collect()
    }

    fn disables(&self, name: &str) -> bool {
        let lists = |table: &ConfigNode, key: &str| {
            Some(texts(table.get(key)?)?.iter().any(|it| it == name))
        };
        let in_claude_code = (self.of(RealClient::ClaudeCode))
            .flat_map(|root| self.projects(root).into_iter().chain([root]))
            .flat_map(|table| {
                ["disabledMcpjsonServers", "disabledMcpServers"].map(|key| lists(table, key))
            });
        let in_gemini_cli = (self
            .of(RealClient::GeminiCli)
            .filter_map(|root| root.get("mcp")))
        .flat_map(|table| {
            [
                lists(table, "excluded"),
                lists(table, "allowed").map(|it| !it),
            ]
        });
        in_claude_code
            .chain(in_gemini_cli)
            .any(|it| it == Some(true))
    }
}
