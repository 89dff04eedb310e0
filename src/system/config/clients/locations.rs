//! Where each client keeps its servers.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::client::Base;
use super::{CLIENTS, Client, ConfigFile};

/// The folders and the variables that config files are found and read with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    pub folder: PathBuf,
    pub home: Option<PathBuf>,
    pub variables: HashMap<String, String>,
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

    /// The working folder and, inside a repository, those above it up to the repository's root.
    pub(super) fn project_folders(&self) -> Vec<&Path> {
        // A home folder that is kept in git is not a project.
        let above = self.folder.ancestors().skip(1);
        let above = above.take_while(|folder| Some(*folder) != self.home.as_deref());
        let mut folders: Vec<_> = [self.folder.as_path()].into_iter().chain(above).collect();
        let root = folders
            .iter()
            .position(|folder| folder.join(".git").exists());
        folders.truncate(root.unwrap_or(0) + 1);
        folders
    }

    /// The usual files that exist, each once.
    pub(super) fn usual_files(&self) -> Vec<ConfigFile> {
        let folders = self.project_folders().into_iter();
        let in_project = folders.flat_map(|folder| {
            project_files().map(move |(client, name)| (client, folder.join(name), folder))
        });
        let users = self
            .users_files()
            .into_iter()
            .map(|(client, path)| (client, path, self.folder.as_path()));
        let mut seen = HashSet::new();
        (in_project.chain(users))
            // A pipe or a device by that name would never end.
            .filter(|(_, path, _)| path.is_file() && seen.insert(fs::canonicalize(path).ok()))
            .map(|(client, path, workspace)| self.file(Some(client), path, workspace.to_owned()))
            .collect()
    }

    pub(super) fn named_file(&self, path: &Path) -> ConfigFile {
        let path: PathBuf = self.folder.join(path).components().collect();
        if let Some((client, _)) = self
            .users_files()
            .iter()
            .find(|(_, usual)| is_same_file(usual, &path))
        {
            return self.file(Some(*client), path, self.folder.clone());
        }
        let usual = project_files().filter(|(_, name)| path.ends_with(name));
        let usual = usual.max_by_key(|(_, name)| name.len());
        let project = usual.and_then(|(_, name)| path.ancestors().nth(name.split('/').count()));
        let workspace = project.unwrap_or(&self.folder).to_owned();
        self.file(usual.map(|(client, _)| client), path, workspace)
    }

    pub(super) fn is_users_file(&self, path: &Path) -> bool {
        self.users_files()
            .iter()
            .any(|(_, usual)| is_same_file(usual, path))
    }

    /// Whether a file is right in the home folder, or beside one of the user's own config files.
    pub(super) fn is_in_home_itself(&self, path: &Path) -> bool {
        path.parent() == self.home.as_deref()
            || self
                .users_files()
                .iter()
                .any(|(_, usual)| usual.parent() == path.parent())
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

    fn file(
        &self,
        client: Option<&'static Client>,
        path: PathBuf,
        workspace: PathBuf,
    ) -> ConfigFile {
        ConfigFile {
            client,
            short_path: self.shorten(&path),
            path,
            workspace,
        }
    }

    fn users_files(&self) -> Vec<(&'static Client, PathBuf)> {
        let Some(home) = &self.home else {
            return Vec::new();
        };
        let moved = |name: &str, usual: &str| {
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
        let locate = |(base, name): &(Base, &str)| -> PathBuf {
            let base = match *base {
                Base::Home => home.clone(),
                Base::Moved(variable, usual) => moved(variable, usual),
                Base::Applications => applications.clone(),
                Base::Xdg => moved("XDG_CONFIG_HOME", ".config"),
            };
            base.join(name).components().collect()
        };
        let files = |client: &&'static Client| {
            let client = *client;
            client.user_files.iter().map(move |file| (client, file))
        };
        CLIENTS
            .iter()
            .flat_map(files)
            .map(|(client, file)| (client, locate(file)))
            .collect()
    }
}

fn project_files() -> impl Iterator<Item = (&'static Client, &'static str)> {
    CLIENTS.iter().flat_map(|client| {
        client
            .project_files
            .iter()
            .map(move |name| (*client, *name))
    })
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || fs::canonicalize(one)
            .is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
