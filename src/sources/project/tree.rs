//! The files of a project, and the only way that they are opened.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::base::i18n::Message;
use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{Broken, ExpectedFile};
use crate::msg;
use crate::system::storage;

const MOST_ENTRIES: usize = 100_000;
const LARGEST_DOCUMENT: usize = 32 << 20;

/// Other people's code and build output, skipped even where no `.gitignore` says so.
const SKIPPED_ANYWHERE: [&str; 4] = [".git", "node_modules", "__pycache__", ".venv"];
const SKIPPED_AT_TOP: [&str; 4] = ["target", "venv", "dist", "build"];

pub struct Tree {
    /// The project's folder as the operator named it, which is the spelling that errors use.
    folder: PathBuf,
    root: PathBuf,
    /// The repository that holds the project, or else the project itself.
    boundary: PathBuf,
    pub files: BTreeSet<String>,
    pub cut_short: Option<Message>,
}

impl Tree {
    pub fn walk(folder: &Path) -> Result<Self, Message> {
        let root = fs::read_dir(folder)
            .and_then(|_| fs::canonicalize(folder))
            .map_err(|error| msg!("project-unreadable", path = folder, cause = &error))?;
        let repository = root.ancestors().find(|it| it.join(".git").exists());
        // Outside a repository, only the project's own ignore files count. The user's global one
        // never does: a verdict must not depend on whose machine gives it.
        let walk = WalkBuilder::new(&root)
            .hidden(false)
            .ignore(false)
            .git_global(false)
            .require_git(repository.is_some())
            .parents(repository.is_some())
            .filter_entry(|entry| !is_skipped(entry))
            .build();
        let mut tree = Self {
            boundary: repository.unwrap_or(&root).to_owned(),
            folder: folder.to_owned(),
            root: root.clone(),
            files: BTreeSet::new(),
            cut_short: None,
        };
        for (seen, entry) in walk.enumerate() {
            if seen > MOST_ENTRIES {
                tree.cut_short = Some(msg!("project-too-many-files", limit = MOST_ENTRIES));
                break;
            }
            match entry {
                Ok(entry) => tree.add(entry.path()),
                // Other errors are bad lines in an ignore file, which git passes over too.
                Err(error) => {
                    let cause = error.io_error();
                    let cause = cause.map(|cause| msg!("project-walk-failed", cause = cause));
                    tree.cut_short = tree.cut_short.take().or(cause);
                }
            }
        }
        Ok(tree)
    }

    fn add(&mut self, path: &Path) {
        // This leaves out pipes and devices, which could block a reader for ever.
        if let (true, Ok(relative)) = (path.is_file(), path.strip_prefix(&self.root)) {
            let parts: Vec<_> = relative.iter().map(|it| it.to_string_lossy()).collect();
            self.files.insert(parts.join("/"));
        }
    }

    /// The folders above the project, as far as the root of its repository.
    pub fn workspaces(&self) -> impl Iterator<Item = &Path> {
        let above = self.root.ancestors().skip(1);
        above.take_while(|folder| folder.starts_with(&self.boundary))
    }

    pub fn text(&self, file: &str, limit: usize) -> Result<String, Message> {
        let path = self.folder.join(file);
        // A link must not bring one of the operator's own files into a report.
        if fs::canonicalize(&path).is_ok_and(|target| !target.starts_with(&self.boundary)) {
            return Err(msg!("project-link-outside", file = file));
        }
        storage::read_text_within(&path, limit)
    }

    /// The first of `names` that exists, parsed.
    pub fn document<T>(
        &self,
        names: &[&str],
        parse: impl Fn(&str, &str) -> Result<T, Broken>,
    ) -> ExpectedFile<T> {
        let Some(file) = names.iter().find(|name| self.files.contains(**name)) else {
            return ExpectedFile::Missing;
        };
        let text = self.text(file, LARGEST_DOCUMENT).map_err(|cause| Broken {
            at: FileLine::new(*file, None),
            cause,
        });
        let parsed = text.and_then(|text| parse(file, &with_line_feeds(text)));
        parsed.map_or_else(ExpectedFile::Broken, ExpectedFile::Read)
    }
}

fn is_skipped(entry: &DirEntry) -> bool {
    let is_named = |names: &[&str]| names.iter().any(|name| entry.file_name() == *name);
    is_named(&SKIPPED_ANYWHERE) || (entry.depth() == 1 && is_named(&SKIPPED_AT_TOP))
}

fn with_line_feeds(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// Turns byte offsets into line numbers.
pub struct LineNumbers(Vec<usize>);

impl LineNumbers {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    pub fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|line_feed| *line_feed < offset) + 1
    }
}
