//! Which files an output may not replace: those that the run depends on, and those of another kind.

mod kind;
mod server_files;

use std::path::{Path, PathBuf};

use crate::base::i18n::Message;
use crate::msg;
use crate::system::config::settings::{FOLDER_FILE, USER_FILE};
use crate::system::storage::{self, Home};
use crate::system::target::Target;
pub use kind::{BYTES_READ, ProtectedKind, check_kind};

/// The files that a run depends on, besides those that it has read so far.
#[derive(Clone, Debug, Default)]
pub struct Protected {
    /// Settings and state. A folder stands for all that it holds.
    own: Vec<PathBuf>,
    named: Vec<PathBuf>,
    server: Option<Target>,
    may_be_read: bool,
}

impl Protected {
    pub fn new(home: Option<&Home>) -> Self {
        let mut own = vec![PathBuf::from(FOLDER_FILE)];
        if let Some(home) = home {
            own.extend([USER_FILE, "themes", "i18n"].map(|name| home.config.join(name)));
            own.extend(
                ["recent.json", "history", "logins", "accepted"].map(|name| home.state.join(name)),
            );
        }
        Self {
            own,
            ..Self::default()
        }
    }

    /// Adds files that the command line names.
    #[must_use]
    pub fn with_named(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.named.extend(paths);
        self
    }

    #[must_use]
    pub fn with_server(&self, target: Option<&Target>) -> Self {
        Self {
            server: target.cloned(),
            ..self.clone()
        }
    }

    /// Allows an output to replace a file that this run has read, for a command that reads it and then adds to it.
    #[must_use]
    pub fn updating(self, may_be_read: bool) -> Self {
        Self {
            may_be_read,
            ..self
        }
    }

    pub fn check(&self, path: &Path) -> Result<(), Message> {
        let is_among = |paths: &[PathBuf]| paths.iter().any(|it| storage::is_same_file(path, it));
        let is_inside = |folder: &PathBuf| {
            let (path, folder) = (storage::real_path(path), storage::real_path(folder));
            path.is_ok_and(|path| folder.is_ok_and(|folder| path.starts_with(folder)))
        };
        let is_of_server = |target| path.is_file() && is_among(&server_files::of(target));
        let cause = if is_among(&self.own) || self.own.iter().any(is_inside) {
            msg!("overwrite-own")
        } else if is_among(&self.named) {
            msg!("overwrite-named")
        } else if self.server.as_ref().is_some_and(is_of_server) {
            msg!("overwrite-server")
        } else if !self.may_be_read && storage::was_read(path) && !kind::is_html_report(path) {
            // An HTML report is exempt, since `--project` reads every HTML file, the report of an earlier run included.
            msg!("overwrite-read")
        } else {
            return Ok(());
        };
        Err(msg!("overwrite-refused", path = path, cause = cause))
    }

    /// Runs [`Self::check`], and refuses to replace a protected file of another kind than `bytes`.
    pub fn check_saving(&self, path: &Path, bytes: &[u8]) -> Result<(), Message> {
        self.check(path)?;
        check_kind(path, |found| ProtectedKind::of(path, bytes) == Some(found))
    }
}
