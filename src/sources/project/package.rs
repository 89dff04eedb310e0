//! The package file of each ecosystem, read into one shape.

use serde_json::Value;
use toml_edit::Item;

use super::json;
use super::tree::{LineNumbers, Tree};
use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{Broken, Ecosystem, ExpectedFile, ManifestField, Package};
use crate::msg;
use crate::system::storage;

/// The labels of a project URL that mean its source, as PEP 753 normalizes them, best first.
const SOURCE_LABELS: [&str; 8] = [
    "repository",
    "source",
    "sourcecode",
    "github",
    "gitlab",
    "code",
    "repo",
    "git",
];
const PUBLIC_NPM: [&str; 2] = ["registry.npmjs.org", "registry.yarnpkg.com"];

/// A Python or Rust project often keeps a `package.json` for its tooling, and a Python one a
/// `Cargo.toml` for a native module: the package file is the one whose language fills `src/`.
pub fn read(tree: &Tree) -> ExpectedFile<Package> {
    let candidates = Ecosystem::ALL.into_iter().rev();
    let ecosystem = candidates
        .filter(|it| tree.files.contains(it.package_file()))
        .max_by_key(|it| source_count(tree, *it));
    let Some(ecosystem) = ecosystem else {
        return ExpectedFile::Missing;
    };
    tree.document(&[ecosystem.package_file()], |file, text| match ecosystem {
        Ecosystem::Npm => npm(file, text),
        Ecosystem::Python => Toml::parse(file, text).map(|toml| python(&toml)),
        Ecosystem::Rust => Toml::parse(file, text).map(|toml| rust(&toml, tree)),
    })
}

fn source_count(tree: &Tree, ecosystem: Ecosystem) -> usize {
    let endings: &[&str] = match ecosystem {
        Ecosystem::Npm => &[".ts", ".js", ".mts", ".mjs"],
        Ecosystem::Python => &[".py"],
        Ecosystem::Rust => &[".rs"],
    };
    let sources = tree.files.iter().filter(|file| !file.contains("/ui/"));
    sources
        .filter(|file| endings.iter().any(|ending| file.ends_with(ending)))
        .count()
}

fn npm(file: &str, text: &str) -> Result<Package, Broken> {
    let json = json::parse(file, text)?;
    let field = |pointers: &[&str]| {
        let given = pointers.iter().find_map(|pointer| {
            let text = match json.value.pointer(pointer)? {
                Value::Array(items) => items.first()?.as_str()?,
                other => other.as_str()?,
            };
            given(text, json.locate(pointer).line)
        });
        given.unwrap_or_default()
    };
    // Only the host is kept, since the address may hold a password.
    let registry = json.value["publishConfig"]["registry"].as_str();
    let registry = registry.and_then(|it| Some(url::Url::parse(it).ok()?.host_str()?.to_owned()));
    Ok(Package {
        ecosystem: Ecosystem::Npm,
        other_registry: registry.filter(|host| !PUBLIC_NPM.contains(&host.as_str())),
        name: field(&["/name"]),
        version: field(&["/version"]),
        description: field(&["/description"]),
        keywords: field(&["/keywords"]),
        license: field(&["/license", "/license/type"]),
        repository: field(&["/repository", "/repository/url"]),
    })
}

fn python(toml: &Toml) -> Package {
    let is_dynamic = |key: &str| {
        let dynamic = toml.item("project.dynamic").and_then(Item::as_array);
        dynamic.is_some_and(|keys| keys.iter().any(|it| it.as_str() == Some(key)))
    };
    let field = |key: &str, others: &[&str]| {
        let own = toml.field(&format!("project.{key}"));
        own.or_else(|| toml.field(&format!("tool.poetry.{key}")))
            .or_else(|| others.iter().find_map(|path| toml.field(path)))
            .or_else(|| is_dynamic(key).then_some(ManifestField::Computed))
            .unwrap_or_default()
    };
    let licenses = [
        "project.license.text",
        "project.license.file",
        "project.license-files",
    ];
    Package {
        ecosystem: Ecosystem::Python,
        name: field("name", &[]),
        version: field("version", &[]),
        description: field("description", &[]),
        keywords: field("keywords", &[]),
        license: field("license", &licenses),
        repository: source_url(toml).unwrap_or_else(|| field("repository", &[])),
        other_registry: None,
    }
}

fn source_url(toml: &Toml) -> Option<ManifestField> {
    let tables = ["project.urls", "tool.poetry.urls"].map(|path| toml.item(path)?.as_table_like());
    let urls = || tables.into_iter().flatten().flat_map(|table| table.iter());
    let normalized = |label: &str| {
        label
            .to_lowercase()
            .replace(|it: char| !it.is_alphanumeric(), "")
    };
    let labelled = |wanted| urls().find(|(label, _)| normalized(label) == wanted);
    toml.field_of(SOURCE_LABELS.into_iter().find_map(labelled)?.1)
}

fn rust(toml: &Toml, tree: &Tree) -> Package {
    let workspace = tree.workspaces().find_map(|folder| {
        let text = storage::read_text(&folder.join("Cargo.toml")).ok()?;
        let parent = Toml::parse("", &text).ok()?;
        parent.item("workspace").is_some().then_some(parent)
    });
    let inherited = |key: &str| {
        toml.item(&format!("package.{key}.workspace"))?;
        let path = format!("workspace.package.{key}");
        let above = || given(workspace.as_ref()?.field(&path)?.text()?, None);
        Some(
            toml.field(&path)
                .or_else(above)
                .unwrap_or(ManifestField::Computed),
        )
    };
    let field = |key: &str| {
        let own = toml.field(&format!("package.{key}"));
        own.or_else(|| inherited(key))
    };
    let registries = toml.item("package.publish").and_then(Item::as_array);
    let license = field("license").or_else(|| field("license-file"));
    Package {
        ecosystem: Ecosystem::Rust,
        name: field("name").unwrap_or_default(),
        version: field("version").unwrap_or_default(),
        description: field("description").unwrap_or_default(),
        keywords: field("keywords").unwrap_or_default(),
        license: license.unwrap_or_default(),
        repository: field("repository").unwrap_or_default(),
        other_registry: registries
            .filter(|names| names.iter().all(|name| name.as_str() != Some("crates-io")))
            .and_then(|names| Some(names.get(0)?.as_str()?.to_owned())),
    }
}

fn given(text: &str, line: Option<usize>) -> Option<ManifestField> {
    (!text.trim().is_empty()).then(|| ManifestField::Given {
        text: text.to_owned(),
        line,
    })
}

struct Toml {
    document: toml_edit::Document<String>,
    lines: LineNumbers,
}

impl Toml {
    fn parse(file: &str, text: &str) -> Result<Self, Broken> {
        let lines = LineNumbers::of(text);
        match toml_edit::Document::parse(text.to_owned()) {
            Ok(document) => Ok(Self { document, lines }),
            Err(error) => {
                let line = lines.at(error.span().map_or(0, |span| span.start));
                Err(Broken {
                    at: FileLine::new(file, Some(line)),
                    cause: msg!("project-toml-bad", file = file, line = line.to_string()),
                })
            }
        }
    }

    fn item(&self, path: &str) -> Option<&Item> {
        let mut keys = path.split('.');
        keys.try_fold(self.document.as_item(), |item, key| item.get(key))
    }

    fn field(&self, path: &str) -> Option<ManifestField> {
        self.field_of(self.item(path)?)
    }

    /// A string, or the first of a list.
    fn field_of(&self, item: &Item) -> Option<ManifestField> {
        let text = item
            .as_str()
            .or_else(|| item.as_array()?.get(0)?.as_str())?;
        given(text, item.span().map(|span| self.lines.at(span.start)))
    }
}
