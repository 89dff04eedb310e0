//! Where each client keeps its servers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Serialize;

use super::ConfigFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    VsCode,
    GeminiCli,
    Codex,
    Inspector,
}

const IN_A_PROJECT: [(Client, &str); 5] = [
    (Client::ClaudeCode, ".mcp.json"),
    (Client::Cursor, ".cursor/mcp.json"),
    (Client::VsCode, ".vscode/mcp.json"),
    (Client::GeminiCli, ".gemini/settings.json"),
    (Client::Codex, ".codex/config.toml"),
];

/// The folders and the variables that config files are found and read with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    pub folder: PathBuf,
    pub home: Option<PathBuf>,
    pub variables: HashMap<String, String>,
}

impl Client {
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Cursor => "Cursor",
            Self::VsCode => "VS Code",
            Self::GeminiCli => "Gemini CLI",
            Self::Codex => "Codex",
            Self::Inspector => "MCP Inspector",
        }
    }
}

impl Surroundings {
    pub fn of_this_process() -> Self {
        let variables = env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        Self {
            folder: env::current_dir().unwrap_or_default(),
            home: etcetera::home_dir().ok(),
            variables: variables.collect(),
        }
    }

    /// Windows ignores the case of a variable's name.
    pub(super) fn variable(&self, name: &str) -> Option<&str> {
        let in_any_case = || {
            let mut all = self.variables.iter().filter(|_| cfg!(windows));
            all.find(|(known, _)| known.eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        self.variables
            .get(name)
            .or_else(in_any_case)
            .map(String::as_str)
    }

    /// The usual files that exist, each once.
    pub(super) fn usual_files(&self) -> Vec<ConfigFile> {
        let in_project = IN_A_PROJECT.map(|(client, name)| (client, self.folder.join(name)));
        let mut seen = HashSet::new();
        (in_project.into_iter().chain(self.users_files()))
            // A pipe or a device by that name would never end.
            .filter(|(_, path)| path.is_file() && seen.insert(fs::canonicalize(path).ok()))
            .map(|(client, path)| self.file(Some(client), path, self.folder.clone()))
            .collect()
    }

    pub(super) fn named_file(&self, path: &Path) -> ConfigFile {
        let path: PathBuf = self.folder.join(path).components().collect();
        if let Some((client, _)) = self.users_files().iter().find(|(_, usual)| *usual == path) {
            return self.file(Some(*client), path, self.folder.clone());
        }
        let usual = IN_A_PROJECT.iter().find(|(_, name)| path.ends_with(name));
        let project = usual.and_then(|(_, name)| path.ancestors().nth(name.split('/').count()));
        let workspace = project.unwrap_or(&self.folder).to_owned();
        self.file(usual.map(|(client, _)| *client), path, workspace)
    }

    /// A path from the working folder or from `~`, where it is in either.
    pub fn shorten(&self, path: &Path) -> PathBuf {
        let within = |base: &Path| {
            let rest = path
                .strip_prefix(base)
                .ok()
                .filter(|_| base.parent().is_some());
            rest.map(Path::to_owned)
        };
        let from_home = || Some(Path::new("~").join(within(self.home.as_ref()?)?));
        let from_folder = within(&self.folder).filter(|_| Some(&self.folder) != self.home.as_ref());
        from_folder
            .or_else(from_home)
            .unwrap_or_else(|| path.to_owned())
    }

    fn file(&self, client: Option<Client>, path: PathBuf, workspace: PathBuf) -> ConfigFile {
        ConfigFile {
            client,
            short_path: self.shorten(&path),
            path,
            workspace,
        }
    }

    fn users_files(&self) -> Vec<(Client, PathBuf)> {
        let Some(home) = &self.home else {
            return Vec::new();
        };
        let moved = |name, usual: &str| {
            let given = self.variable(name).filter(|path| !path.is_empty());
            given.map_or_else(|| home.join(usual), PathBuf::from)
        };
        let applications = if cfg!(windows) {
            moved("APPDATA", "AppData/Roaming")
        } else if cfg!(target_os = "macos") {
            home.join("Library/Application Support")
        } else {
            moved("XDG_CONFIG_HOME", ".config")
        };
        vec![
            (
                Client::ClaudeCode,
                moved("CLAUDE_CONFIG_DIR", "").join(".claude.json"),
            ),
            (
                Client::ClaudeDesktop,
                applications.join("Claude/claude_desktop_config.json"),
            ),
            (Client::Cursor, home.join(".cursor/mcp.json")),
            (Client::VsCode, applications.join("Code/User/mcp.json")),
            (Client::VsCode, applications.join("Code/User/settings.json")),
            (
                Client::VsCode,
                applications.join("Code - Insiders/User/mcp.json"),
            ),
            (Client::GeminiCli, home.join(".gemini/settings.json")),
            (
                Client::Codex,
                moved("CODEX_HOME", ".codex").join("config.toml"),
            ),
            (
                Client::Inspector,
                moved("MCP_CATALOG_PATH", ".mcp-inspector/mcp.json"),
            ),
        ]
    }
}
