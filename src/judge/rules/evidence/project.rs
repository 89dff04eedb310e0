//! What was read in a server's source folder. Paths are relative to it, with `/` between parts.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::eval::Suite;
use crate::judge::rules::{FileLine, Lead};
use crate::msg;
use crate::protocol::schema::pointer;

/// The hooks that an extension may export.
pub const LIFECYCLE: [&str; 5] = ["init", "before_call", "after_call", "on_error", "shutdown"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The folder as the operator named it.
    pub root: PathBuf,
    /// Every file that git does not ignore.
    pub files: BTreeSet<String>,
    /// Why `files` is incomplete, in which case a file's absence proves nothing.
    pub cut_short: Option<Message>,
    /// Why some source file was not read, in which case a pattern's absence proves nothing.
    pub unread_source: Option<Message>,
    pub package: ExpectedFile<Package>,
    /// `mcp.json`.
    pub server_manifest: ExpectedFile<JsonFile>,
    /// The position of each tool by name, where the `tools` of `mcp.json` is a list.
    pub tool_positions: HashMap<String, usize>,
    /// `extension.json`.
    pub extension_manifest: ExpectedFile<JsonFile>,
    /// The other manifests and client configs, where a credential may be written.
    pub other_configs: Vec<ExpectedFile<JsonFile>>,
    pub evals: ExpectedFile<Suite>,
    pub readme: ExpectedFile<Prose>,
    pub french_readme: ExpectedFile<Prose>,
    pub changelog: ExpectedFile<Prose>,
    /// Whether there is a lock file here, or in the workspace that holds the project.
    pub has_lock_file: bool,
    /// The files under `src/i18n/` and `src/ui/i18n/` that are named after a language.
    pub translations: Vec<Translation>,
    /// Where the source spells out a list of locales.
    pub locale_lists: Vec<FileLine>,
    /// The lifecycle hooks that the source exports, by their name in `extension.json`.
    pub hooks: BTreeMap<&'static str, FileLine>,
    /// Every name-like word in the files of `tests/unit/`, and in their paths.
    pub unit_test_words: HashSet<String>,
    /// The Python files that define or import `register_tools`.
    pub tool_registrars: BTreeSet<String>,
    /// The test and coverage figures that the READMEs and the changelog quote.
    pub quoted_figures: Vec<QuotedFigure>,
    /// The places for a reviewer to look at, by rule id.
    pub leads: HashMap<&'static str, Vec<Lead>>,
}

/// A file that the standard expects.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ExpectedFile<T> {
    #[default]
    Missing,
    Broken(Broken),
    Read(T),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Broken {
    pub at: FileLine,
    /// What is wrong, in a message that names the file.
    pub cause: Message,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JsonFile {
    pub file: String,
    pub value: Value,
    /// The line of each member, by its pointer.
    pub lines: HashMap<String, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ecosystem {
    Npm,
    Python,
    Rust,
}

/// `package.json`, `pyproject.toml` or `Cargo.toml`.
#[derive(Clone, Debug, PartialEq)]
pub struct Package {
    pub ecosystem: Ecosystem,
    pub name: ManifestField,
    pub version: ManifestField,
    pub description: ManifestField,
    pub keywords: ManifestField,
    pub license: ManifestField,
    pub repository: ManifestField,
    /// The registry that the package file names, if that is not the ecosystem's public one.
    pub other_registry: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ManifestField {
    #[default]
    Missing,
    /// Left to the build: Python's `dynamic`, or a Cargo workspace that could not be read.
    Computed,
    Given {
        text: String,
        line: Option<usize>,
    },
}

/// A Markdown file and its outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    pub file: String,
    pub text: String,
    pub sections: Vec<MarkdownSection>,
    pub code: Vec<Code>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkdownSection {
    /// The heading's level: 1 for `#`.
    pub depth: usize,
    pub title: String,
    pub line: usize,
    /// The list items, table rows or bold questions right under the heading.
    pub entries: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub text: String,
    /// A block rather than a span within a sentence.
    pub is_block: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    pub file: String,
    /// The `i18n` folder that holds the file.
    pub folder: String,
    /// The locale as the path spells it, such as `fr` or `en-US`.
    pub locale: String,
    pub keys: Result<BTreeSet<String>, Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QuotedFigure {
    pub at: FileLine,
    /// The figure as written, such as `42/42 tests`.
    pub text: String,
    /// The coverage in tenths of a percent, if the figure is one.
    pub coverage: Option<u32>,
    /// The run named in the same paragraph.
    pub run: Option<CiRun>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CiRun {
    pub id: String,
    pub service: CiService,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CiService {
    /// A link to GitHub Actions, with the address of its repository.
    Actions(String),
    /// A bare id, which belongs to the package's repository.
    OwnRepository,
    /// A link to a service that we cannot ask.
    Other,
}

impl Project {
    pub fn is_extension(&self) -> bool {
        !matches!(self.extension_manifest, ExpectedFile::Missing)
    }

    /// An extension is judged on `extension.json`, never on an `mcp.json` beside it.
    pub fn manifest(&self) -> &ExpectedFile<JsonFile> {
        if self.is_extension() {
            &self.extension_manifest
        } else {
            &self.server_manifest
        }
    }

    pub fn manifest_file(&self) -> &'static str {
        if self.is_extension() {
            "extension.json"
        } else {
            "mcp.json"
        }
    }

    pub fn mcp_json(&self) -> Option<&Value> {
        self.server_manifest.read().map(|manifest| &manifest.value)
    }

    pub fn readable_package(&self) -> Result<&Package, Message> {
        match &self.package {
            ExpectedFile::Read(package) => Ok(package),
            ExpectedFile::Broken(broken) => Err(broken.cause.clone()),
            ExpectedFile::Missing => {
                Err(self.cut_short.clone().unwrap_or(msg!("project-no-package")))
            }
        }
    }

    /// The package's version, or the manifest's where the build computes it.
    pub fn version(&self) -> Option<&str> {
        let package = self.package.read().and_then(|it| it.version.text());
        package.or_else(|| self.manifest().read()?.text("version"))
    }

    /// A tool's entry in `mcp.json`.
    pub fn tool_entry(&self, name: &str) -> Option<&Value> {
        let tools = self.mcp_json()?.get("tools")?;
        let listed = || tools.get(*self.tool_positions.get(name)?);
        tools.get(name).or_else(listed)
    }

    /// The files whose path starts with `prefix`.
    pub fn files_under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let from = self.files.range(prefix.to_owned()..).map(String::as_str);
        from.take_while(move |file| file.starts_with(prefix))
    }

    /// `src/`, and for Python each package right under it.
    pub fn source_roots(&self) -> Vec<&str> {
        let packages = self.files_under("src/").filter_map(|file| {
            let folder = file.strip_suffix("__init__.py")?;
            (folder.ends_with('/') && folder.matches('/').count() == 2).then_some(folder)
        });
        std::iter::once("src/").chain(packages).collect()
    }

    /// The READMEs and the changelog, as far as they could be read.
    pub fn prose(&self) -> impl Iterator<Item = &Prose> {
        let documents = [&self.readme, &self.french_readme, &self.changelog];
        documents.into_iter().filter_map(ExpectedFile::read)
    }

    /// Where a reviewer of this rule should look.
    pub fn leads(&self, rule_id: &str) -> Vec<Lead> {
        self.leads.get(rule_id).cloned().unwrap_or_default()
    }
}

impl<T> ExpectedFile<T> {
    pub fn broken(&self) -> Option<&Broken> {
        match self {
            Self::Broken(broken) => Some(broken),
            Self::Missing | Self::Read(_) => None,
        }
    }

    pub fn read(&self) -> Option<&T> {
        match self {
            Self::Read(content) => Some(content),
            Self::Missing | Self::Broken(_) => None,
        }
    }
}

impl JsonFile {
    /// Where the member at this pointer is, or else its nearest ancestor.
    pub fn locate(&self, at: &str) -> FileLine {
        let mut lineage = std::iter::successors(Some(at), |it| Some(pointer::split(it)?.0));
        let line = lineage.find_map(|it| self.lines.get(it));
        FileLine::new(&self.file, line.copied())
    }

    /// A top-level member that holds some text.
    pub fn text(&self, key: &str) -> Option<&str> {
        let text = self.value.get(key)?.as_str()?;
        (!text.trim().is_empty()).then_some(text)
    }
}

impl Ecosystem {
    pub const ALL: [Self; 3] = [Self::Npm, Self::Python, Self::Rust];

    pub fn package_file(self) -> &'static str {
        match self {
            Self::Npm => "package.json",
            Self::Python => "pyproject.toml",
            Self::Rust => "Cargo.toml",
        }
    }

    pub fn registry(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Python => "PyPI",
            Self::Rust => "crates.io",
        }
    }
}

impl Package {
    /// Why a field that is missing or computed cannot be used.
    pub fn unwritten(&self, field: &str) -> Message {
        msg!(
            "project-field-not-written",
            file = self.ecosystem.package_file(),
            field = field
        )
    }

    pub fn locate(&self, field: &ManifestField) -> FileLine {
        let line = match field {
            ManifestField::Given { line, .. } => *line,
            ManifestField::Missing | ManifestField::Computed => None,
        };
        FileLine::new(self.ecosystem.package_file(), line)
    }
}

impl ManifestField {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Given { text, .. } => Some(text),
            Self::Missing | Self::Computed => None,
        }
    }
}
