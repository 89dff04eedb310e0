//! The system's events only say when to look. What changed is told by comparing two walks of the
//! tree, so it is the same for an editor that renames, a checkout and a new `.gitignore`.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use ignore::WalkBuilder;
use notify::event::{EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use crate::base::i18n::Message;
use crate::msg;

/// How long the files must be quiet before we look, since one save is often several writes.
const QUIET: Duration = Duration::from_millis(120);
/// The longest wait for quiet: a file that is written without pause must not hold back the others.
const LONGEST_DELAY: Duration = Duration::from_secs(1);
/// These folders never hold source, and are often not in a `.gitignore` yet.
const SKIPPED_FOLDERS: [&str; 6] = [".git", ".hg", ".jj", "node_modules", "__pycache__", ".venv"];

pub struct Watcher {
    signals: Arc<ChangeSignal>,
    tree: Arc<Mutex<WatchedTree>>,
}

#[derive(Default)]
struct ChangeSignal {
    signal: Notify,
    /// A folder that was removed or renamed has lost its watch, even if it is there again.
    replaced: Mutex<HashSet<PathBuf>>,
}

impl Watcher {
    /// `own` are the files and folders that this program writes.
    pub fn start(paths: &[PathBuf], own: &[PathBuf]) -> Result<Self, Message> {
        let root = |path: &PathBuf| {
            path.canonicalize()
                .map_err(|error| unwatchable(path, (&error).into()))
        };
        let roots = paths.iter().map(root).collect::<Result<Vec<_>, _>>()?;
        let own: Vec<_> = own.iter().filter_map(|path| resolved(path)).collect();
        let signals = Arc::new(ChangeSignal::default());
        let listener = {
            let (signals, roots, own) = (Arc::clone(&signals), roots.clone(), own.clone());
            move |event| signals.hear(event, &roots, &own)
        };
        let system = notify::recommended_watcher(listener);
        let mut tree = WatchedTree {
            system: system.map_err(|error| unwatchable(Path::new("."), cause(&error)))?,
            roots,
            own,
            watched: HashSet::new(),
            stamps: BTreeMap::new(),
        };
        tree.walk()?;
        let tree = Arc::new(Mutex::new(tree));
        Ok(Self { signals, tree })
    }

    /// Waits for a save, and answers with the files that were written, added or removed.
    pub async fn saved(&self) -> Result<Vec<PathBuf>, Message> {
        loop {
            self.signals.signal.notified().await;
            let latest = Instant::now() + LONGEST_DELAY;
            let signal = || self.signals.signal.notified();
            while Instant::now() < latest
                && timeout_at(Instant::now() + QUIET, signal()).await.is_ok()
            {}
            let changed = self.changed().await?;
            if !changed.is_empty() {
                return Ok(changed);
            }
        }
    }

    async fn changed(&self) -> Result<Vec<PathBuf>, Message> {
        let (tree, signals) = (Arc::clone(&self.tree), Arc::clone(&self.signals));
        let walk = move || {
            let replaced = std::mem::take(
                &mut *signals
                    .replaced
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner),
            );
            let mut tree = tree.lock().unwrap_or_else(PoisonError::into_inner);
            tree.watched
                .retain(|folder| !folder.ancestors().any(|it| replaced.contains(it)));
            tree.walk()
        };
        tokio::task::spawn_blocking(walk)
            .await
            .unwrap_or(Ok(Vec::new()))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Watcher")
    }
}

impl ChangeSignal {
    fn hear(&self, event: notify::Result<notify::Event>, roots: &[PathBuf], own: &[PathBuf]) {
        // After an error or an overflow, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            return self.signal.notify_one();
        };
        let matters = |path: &PathBuf| is_under(path, roots) && !is_under(path, own);
        // Our own walk reads the folders, and must not wake itself.
        if event.kind.is_access() || !event.paths.iter().any(matters) {
            return;
        }
        if matches!(
            event.kind,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        ) {
            let mut replaced = self.replaced.lock().unwrap_or_else(PoisonError::into_inner);
            replaced.extend(event.paths);
        }
        self.signal.notify_one();
    }
}

struct WatchedTree {
    system: RecommendedWatcher,
    roots: Vec<PathBuf>,
    own: Vec<PathBuf>,
    /// Folders are watched one by one, so that an ignored folder of any size costs no watch.
    watched: HashSet<PathBuf>,
    stamps: BTreeMap<PathBuf, (Option<SystemTime>, u64)>,
}

impl WatchedTree {
    fn walk(&mut self) -> Result<Vec<PathBuf>, Message> {
        let mut stamps = BTreeMap::new();
        for root in self.roots.clone() {
            // The root itself may be replaced, which only its parent hears.
            if let Some(parent) = root.parent() {
                self.watch(parent)?;
            }
            let own = self.own.clone();
            let is_source = move |entry: &ignore::DirEntry| {
                !is_scratch(entry.file_name()) && !is_under(entry.path(), &own)
            };
            let mut walk = WalkBuilder::new(&root);
            walk.hidden(false)
                .require_git(false)
                .filter_entry(is_source);
            for entry in walk.build().flatten() {
                match entry.metadata() {
                    Ok(found) if found.is_dir() => self.watch(entry.path())?,
                    Ok(found) => {
                        stamps.insert(entry.into_path(), (found.modified().ok(), found.len()));
                    }
                    Err(_) => {}
                }
            }
        }
        let before = std::mem::replace(&mut self.stamps, stamps);
        let written = self
            .stamps
            .iter()
            .filter(|(path, stamp)| before.get(*path) != Some(stamp));
        let removed = before
            .iter()
            .filter(|(path, _)| !self.stamps.contains_key(*path));
        Ok(written
            .chain(removed)
            .map(|(path, _)| path.clone())
            .collect())
    }

    fn watch(&mut self, folder: &Path) -> Result<(), Message> {
        if self.watched.contains(folder) {
            return Ok(());
        }
        match self.system.watch(folder, RecursiveMode::NonRecursive) {
            Ok(()) => drop(self.watched.insert(folder.to_owned())),
            Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                return Err(unwatchable(folder, cause(&error)));
            }
            // The folder is gone already, or is not ours to read.
            Err(_) => {}
        }
        Ok(())
    }
}

/// Folders that hold no source, logs, and what editors leave beside a file.
fn is_scratch(name: &OsStr) -> bool {
    const VIM_WRITE_TEST: &str = "4913";
    let name = name.to_string_lossy();
    let endings = [
        "~",
        ".log",
        ".swp",
        ".swx",
        ".swo",
        "___jb_tmp___",
        "___jb_old___",
        ".DS_Store",
    ];
    SKIPPED_FOLDERS.contains(&&*name)
        || name == VIM_WRITE_TEST
        || endings.iter().any(|ending| name.ends_with(ending))
        || [".#", "#", ".mcp-inspect-"]
            .iter()
            .any(|start| name.starts_with(start))
}

fn is_under(path: &Path, ancestors: &[PathBuf]) -> bool {
    ancestors.iter().any(|ancestor| path.starts_with(ancestor))
}

/// The real place of a file that may not exist yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|ancestor| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(
            ancestor
                .canonicalize()
                .ok()?
                .components()
                .chain(rest.components())
                .collect(),
        )
    })
}

fn cause(error: &notify::Error) -> Message {
    match &error.kind {
        notify::ErrorKind::MaxFilesWatch => msg!("watch-too-many-folders"),
        notify::ErrorKind::Io(error) => error.into(),
        _ => Message::verbatim(error.to_string()),
    }
}

fn unwatchable(path: &Path, cause: Message) -> Message {
    msg!("watch-unwatchable", path = path, cause = cause)
}
