//! All that the launcher and the observer are told.

use std::ffi::{OsStr, OsString};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use nix::unistd::{Uid, User};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::super::Unstartable;
use super::{caches, credentials, roots};
use crate::msg;
use crate::protocol::wire::sandbox::Allowance;
use crate::protocol::wire::stored::StoredAllowances;
use crate::system::storage::Home;
use crate::system::target::Command;

/// Every path here has its links followed, but for the program's.
#[derive(Debug, Serialize, Deserialize)]
pub struct SandboxPlan {
    pub program: PathBuf,
    /// The program as it was named, then its arguments.
    pub words: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    pub allowed: StoredAllowances,
    /// The folder that holds the server's `home` and `tmp`.
    pub private: PathBuf,
    pub readable: Vec<ReadableRoot>,
    /// The folders whose names may be listed, though their files are not all readable.
    pub listable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// The operator's home folders.
    pub homes: Vec<PathBuf>,
    /// The credentials that exist, and our own folders of settings, logins and history.
    pub secrets: Vec<PathBuf>,
    /// The folders of packages and runtimes, in which their tools try to leave locks and logs.
    pub caches: Vec<PathBuf>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReadableRoot {
    pub path: PathBuf,
    pub except: Vec<PathBuf>,
}

pub fn private_folder() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new()
        .prefix("mcp-inspect-sandbox-")
        .rand_bytes(12)
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(env::temp_dir().canonicalize()?)?;
    fs::create_dir(folder.path().join("home"))?;
    fs::create_dir(folder.path().join("tmp"))?;
    Ok(folder)
}

impl SandboxPlan {
    pub fn new(
        server: &Command,
        allowed: &[Allowance],
        private: &Path,
    ) -> Result<Self, Unstartable> {
        let folder = server.cwd.as_deref().unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(Unstartable::Io)?;
        let home = private.join("home");
        let homes = homes();
        let lent = caches::lend(server, &homes, &home);
        let mut variables: Vec<_> = server.inheritance.variables().collect();
        let temporary = private.join("tmp");
        let own = [
            ("JAVA_TOOL_OPTIONS", java_options(&home, &temporary).into()),
            ("HOME", home.into_os_string()),
            ("TMPDIR", temporary.into_os_string()),
            // Names are looked up over TCP, where the observer answers.
            ("RES_OPTIONS", "use-vc".into()),
            ("GIT_OPTIONAL_LOCKS", "0".into()),
        ];
        variables.extend(
            own.into_iter()
                .chain(lent.variables)
                .map(|(name, it)| (name.into(), it)),
        );
        variables.extend(server.env.iter().map(|(name, it)| (name.into(), it.into())));
        let search = variables.iter().rfind(|(name, _)| name == "PATH");
        let search = search.map_or(OsStr::new("/bin:/usr/bin"), |(_, it)| it);
        let program =
            roots::find_program(&server.program, search, &folder).map_err(Unstartable::Io)?;

        let mut secrets = credentials::existing(&homes);
        secrets.extend(
            Home::locate()
                .into_iter()
                .flat_map(|it| [it.state, it.config])
                .map(|it| real_path(&it)),
        );
        let mut plan = Self {
            words: [&server.program]
                .into_iter()
                .chain(&server.arguments)
                .cloned()
                .collect(),
            program,
            variables,
            allowed: allowed.to_vec().into(),
            private: private.to_owned(),
            readable: Vec::new(),
            listable: Vec::new(),
            writable: Vec::new(),
            homes,
            secrets,
            caches: lent.folders,
        };
        let mut defaults = roots::of_the_system();
        let scripts = roots::scripts(&plan.program, &server.arguments, &folder);
        defaults.extend(roots::of_the_code(&plan.program, &scripts, &plan.homes));
        let searched = roots::searched_by_python(&scripts);
        plan.listable = searched.filter(|it| plan.may_be_default(it)).collect();
        defaults.extend(plan.caches.clone());
        defaults.extend((!server.has_foreign_cwd).then_some(folder));
        defaults.iter().for_each(|path| plan.open_by_default(path));
        plan.open(private.to_owned(), true);
        for allowance in allowed.iter().filter(|it| !matches!(it, Allowance::Net(_))) {
            let path = Path::new(allowance.value())
                .canonicalize()
                .map_err(|error| {
                    let flag = allowance.to_string();
                    Unstartable::Unconfined(msg!("sandbox-no-path", flag = flag, cause = &error))
                })?;
            plan.open(path, matches!(allowance, Allowance::Write(_)));
        }
        Ok(plan)
    }

    pub fn may_read(&self, path: &Path) -> bool {
        (self.readable.iter())
            .any(|root| path.starts_with(&root.path) && !is_within(path, &root.except))
    }

    pub fn may_write(&self, path: &Path) -> bool {
        is_within(path, &self.writable)
    }

    pub fn is_home_or_above(&self, path: &Path) -> bool {
        roots::is_home_or_above(path, &self.homes)
    }

    /// A folder that holds a secret is opened one entry at a time, so an entry made there since the start is not readable.
    pub fn may_be_too_new(&self, path: &Path) -> bool {
        let is_split =
            |root: &ReadableRoot| !root.except.is_empty() && path.starts_with(&root.path);
        self.may_write(path) && self.readable.iter().any(is_split)
    }

    /// If `path` is a credential, the programs that read it routinely.
    pub fn credential(&self, path: &Path) -> Option<&'static [&'static str]> {
        let private = self.private.join("home");
        let mut homes = self.homes.iter().chain([&private]);
        let readers = homes.find_map(|home| credentials::readers_of(path, home));
        readers.or_else(|| is_within(path, &self.secrets).then_some(&[]))
    }

    /// No default opens a home folder or a secret. `path` has its links followed.
    fn may_be_default(&self, path: &Path) -> bool {
        path.to_str().is_some() && !self.is_home_or_above(path) && !is_within(path, &self.secrets)
    }

    fn open_by_default(&mut self, path: &Path) {
        let path = path.canonicalize().ok();
        if let Some(path) = path.filter(|it| self.may_be_default(it) && !self.may_read(it)) {
            self.open(path, false);
        }
    }

    /// Lets the server into `path`. A secret inside it stays shut, unless `path` is that very secret.
    fn open(&mut self, path: PathBuf, is_writable: bool) {
        let is_inside = |secret: &&PathBuf| secret.starts_with(&path) && **secret != path;
        let except = self.secrets.iter().filter(is_inside).cloned().collect();
        self.writable.extend(is_writable.then(|| path.clone()));
        self.readable.push(ReadableRoot { path, except });
    }
}

pub fn is_within(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

/// Java reads neither `HOME` nor `TMPDIR`, and keeps its performance counters in `/tmp` whatever it is told.
fn java_options(home: &Path, temporary: &Path) -> String {
    let (home, temporary) = (home.display(), temporary.display());
    format!(r#"-Duser.home="{home}" -Djava.io.tmpdir="{temporary}" -XX:-UsePerfData"#)
}

/// Both `HOME` and the account's own folder, which is still private when `HOME` points elsewhere.
fn homes() -> Vec<PathBuf> {
    let account = User::from_uid(Uid::current())
        .ok()
        .flatten()
        .map(|it| it.dir);
    let homes = etcetera::home_dir().into_iter().chain(account);
    let mut homes: Vec<_> = homes.filter_map(|it| it.canonicalize().ok()).collect();
    // Some service accounts have a folder of the system for a home.
    let system = roots::of_the_system();
    homes
        .retain(|home| !system.contains(home) && !home.ends_with("bin") && !home.ends_with("sbin"));
    homes.dedup();
    homes
}

/// An absolute path, with links followed as far as the path exists.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|start| {
        let rest = path.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.join(rest).components().collect())
    });
    real.unwrap_or(path)
}
