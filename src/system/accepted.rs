//! The definitions that the operator last accepted from each config entry, each as a snapshot.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::config::clients::Surroundings;
use super::storage::{self, Access, Home};
use crate::base::i18n::Message;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::snapshot::{self, Snapshot};

const LARGEST_FILE: usize = 1 << 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AcceptedFile(PathBuf);

impl AcceptedFile {
    /// `None` for a server that comes from no config. Its command is no part of the file's name:
    /// a new version of a package is the very change that should be shown.
    pub fn of(launch: &Launch, home: &Home, surroundings: &Surroundings) -> Option<Self> {
        let short = Path::new(&launch.written_in.as_ref()?.path);
        let config = match (short.strip_prefix("~"), &surroundings.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => surroundings.folder.join(short),
        };
        let digest = Sha256::digest(format!("{}\0{}", config.display(), launch.entry.as_ref()?));
        let name = format!("{:.32}.json", format!("{digest:x}"));
        Some(Self(home.state.join("accepted").join(name)))
    }

    /// `None` if the server was never opened.
    pub fn read(&self) -> Result<Option<Catalog>, Message> {
        if !self.0.exists() {
            return Ok(None);
        }
        let text = storage::read_text_within(&self.0, LARGEST_FILE)?;
        let catalog = snapshot::kind_of(&text).and_then(|_| snapshot::parse(&text));
        catalog
            .map(Some)
            .map_err(|cause| msg!("file-unreadable", path = &self.0, cause = cause))
    }

    /// `catalog` is already masked.
    pub fn write(&self, catalog: &Catalog) -> Result<(), Message> {
        storage::write_atomically(
            &self.0,
            Snapshot::of(catalog).text().as_bytes(),
            Access::Private,
        )
    }
}
