//! Reads a server's source folder. Nothing in it is ever run, and no fault in it stops the reading:
//! what is missing or malformed is recorded for the rules to report.

mod figures;
mod json;
mod leads;
mod of_server;
mod package;
mod prose;
mod server_file;
mod sources;
mod translations;
mod tree;

use std::collections::HashMap;
use std::path::Path;

use crate::base::i18n::Message;
use crate::judge::eval;
use crate::judge::rules::evidence::Project;
use tree::Tree;

pub use of_server::of_server;
pub use server_file::server_file;

const LOCK_FILES: [&str; 12] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "yarn.lock",
    "bun.lock",
    "bun.lockb",
    "deno.lock",
    "uv.lock",
    "poetry.lock",
    "pdm.lock",
    "pylock.toml",
    "Cargo.lock",
];

const OTHER_CONFIGS: [&str; 7] = [
    "server.json",
    "manifest.json",
    ".mcp.json",
    ".cursor/mcp.json",
    ".vscode/mcp.json",
    ".gemini/settings.json",
    "claude_desktop_config.json",
];

/// Fails only where `root` is not a folder that can be opened.
pub fn read(root: &Path) -> Result<Project, Message> {
    let tree = Tree::walk(root)?;
    let other_configs = OTHER_CONFIGS.map(|it| tree.document(&[it], json::parse_with_comments));
    let mut project = Project {
        root: root.to_owned(),
        files: tree.files.clone(),
        cut_short: tree.cut_short.clone(),
        package: package::read(&tree),
        server_manifest: tree.document(&["mcp.json"], json::parse),
        extension_manifest: tree.document(&["extension.json"], json::parse),
        other_configs: other_configs.into(),
        evals: tree.document(&[eval::DEFAULT_PATH], json::parse_evals),
        readme: tree.document(&["README.md"], prose::parse),
        french_readme: tree.document(&["README.fr.md", "docs/README.fr.md"], prose::parse),
        changelog: tree.document(&["CHANGELOG.md"], prose::parse),
        has_lock_file: has_lock_file(&tree),
        ..Project::default()
    };
    project.tool_positions = tool_positions(&project).unwrap_or_default();
    project.quoted_figures = project.prose().flat_map(figures::find).collect();
    project.translations = translations::read(&tree, &project.source_roots());
    sources::scan(&tree, &mut project);
    Ok(project)
}

fn tool_positions(project: &Project) -> Option<HashMap<String, usize>> {
    let tools = project.server_manifest.read()?.value["tools"].as_array()?;
    let named = tools.iter().enumerate().rev();
    let named = named.filter_map(|(at, tool)| Some((tool["name"].as_str()?.to_owned(), at)));
    Some(named.collect())
}

fn has_lock_file(tree: &Tree) -> bool {
    // A workspace keeps one lock file for all its members.
    let in_workspace = |name| tree.workspaces().any(|folder| folder.join(name).is_file());
    let mut names = LOCK_FILES.into_iter();
    names.any(|name| tree.files.contains(name) || in_workspace(name))
}
