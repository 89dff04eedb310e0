//! A scratch project, most often the reference one with a single thing changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mcp_inspect::judge::rules::evidence::Project;
use mcp_inspect::sources;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::rules::{Case, Findings, tool};

pub struct Folder(TempDir);

pub fn reference_path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/reference_server")
}

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn reference() -> Self {
        let files = sources::project::read(&reference_path()).unwrap().files;
        files.iter().fold(Self::empty(), |folder, file| {
            folder.write(file, fs::read(reference_path().join(file)).unwrap())
        })
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(self, file: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn touch(self, files: &[&str]) -> Self {
        files
            .iter()
            .fold(self, |folder, file| folder.write(file, ""))
    }

    pub fn json(self, file: &str, value: Value) -> Self {
        self.write(file, format!("{value:#}"))
    }

    pub fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    #[track_caller]
    pub fn replace(self, file: &str, old: &str, new: &str) -> Self {
        let text = self.text(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, text.replace(old, new))
    }

    pub fn append(self, file: &str, more: &str) -> Self {
        let text = self.text(file);
        self.write(file, format!("{text}\n{more}\n"))
    }

    pub fn remove(self, entry: &str) -> Self {
        let path = self.path().join(entry);
        fs::remove_file(&path)
            .or_else(|_| fs::remove_dir_all(&path))
            .unwrap();
        self
    }

    pub fn read(&self) -> Project {
        sources::project::read(self.path()).unwrap()
    }

    /// With a server at version 1.0.0 that has the reference's two tools.
    pub fn case(&self) -> Case {
        let by_id = json!({"inputSchema": {"type": "object", "required": ["id"]}});
        Case::tools([tool(by_id), tool(json!({"name": "list_books"}))])
            .with(|evidence| evidence.project = Some(Arc::new(self.read())))
    }
}

/// The `file:line` of each finding.
pub fn places(findings: Findings) -> Vec<String> {
    let files = findings.0.iter().filter_map(|found| found.file.as_ref());
    files.map(ToString::to_string).collect()
}
