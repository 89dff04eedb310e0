//! Where a config file keeps its entries, and which client that layout points to.

use std::collections::HashMap;
use std::path::Path;

use super::client::{Client, ConfigShape};
use super::definition::has_destination;
use super::node::{ConfigNode, Problem};
use super::roster::{BUNDLE, CLAUDE_CODE, CLAUDE_PLUGIN, CLIENTS, CODEX, OPENCODE_EXCERPT};
use super::{ConfigFile, ConfigInput};
use crate::msg;

/// The names that several clients give to their table of servers.
const SHARED_TABLES: [&str; 3] = ["mcpServers", "servers", "mcp_servers"];
pub(super) const PLUGIN_FOLDER: &str = ".claude-plugin";

/// Entries by name, with the inputs that are described beside them.
pub(super) struct EntryGroup<'a> {
    pub entries: Vec<(&'a str, &'a ConfigNode)>,
    pub inputs: HashMap<&'a str, ConfigInput>,
}

/// The client that a file is for, where its contents say more than its place does.
pub(super) fn client_of(
    file: &ConfigFile,
    text: &str,
    root: &ConfigNode,
) -> Option<&'static Client> {
    let is_plugin =
        text.contains("${CLAUDE_PLUGIN_") || file.package().join(PLUGIN_FOLDER).is_dir();
    let has_own_table = |client: &&Client| matches!(client.shape, ConfigShape::Table(name) if !servers_in(root.get(name)).is_empty());
    match file.client {
        Some(client) if client.id == CLAUDE_CODE.id && is_plugin => Some(&CLAUDE_PLUGIN),
        Some(client) => Some(client),
        None if bundled(root).is_some() => Some(&BUNDLE),
        None if root.get("mcp_servers").is_some() && file.has_extension("toml") => Some(&CODEX),
        None if text.contains("${CLAUDE_PLUGIN_") => Some(&CLAUDE_PLUGIN),
        None if SHARED_TABLES.iter().any(|name| root.get(name).is_some()) => None,
        None if is_opencode_excerpt(root) => Some(&OPENCODE_EXCERPT),
        None => CLIENTS.iter().copied().find(has_own_table),
    }
}

/// Whether the entries are opencode's. Copilot CLI also says `local`, but its command is not a list.
fn is_opencode_excerpt(root: &ConfigNode) -> bool {
    let is_entry = |node: &ConfigNode| {
        (node.says("type", "local") && node.get("command").and_then(ConfigNode::items).is_some())
            || (node.says("type", "remote") && node.get("url").is_some())
    };
    is_entry(root) || named(root.members().unwrap_or_default()).any(|(_, node)| is_entry(node))
}

/// `folders` are those of the project, the nearest first.
pub(super) fn groups<'a>(
    file: &'a ConfigFile,
    root: &'a ConfigNode,
    folders: &[&Path],
) -> Vec<Result<EntryGroup<'a>, Problem>> {
    let group = |scope, entries| {
        Ok(EntryGroup {
            entries,
            inputs: ConfigInput::declared_in(scope),
        })
    };
    let own_name = || {
        let stem = file.path.file_stem().and_then(|stem| stem.to_str());
        root.get("name")
            .and_then(ConfigNode::text)
            .or(stem)
            .unwrap_or_default()
    };
    // Claude Code keeps a project's own servers under its path, and VS Code's settings have them under `mcp`.
    let known = root
        .get("projects")
        .and_then(ConfigNode::members)
        .unwrap_or_default();
    let projects = folders.iter().flat_map(|folder| {
        let own = known.iter().filter(|(key, _)| is_key_of(key, folder));
        own.map(|(_, project)| project)
    });
    let shape = file.rules().shape;
    let settings = root
        .get("mcp")
        .filter(|_| shape != ConfigShape::Table("mcp"));
    let mut groups = Vec::new();
    for scope in projects.chain([root]).chain(settings) {
        for table in SHARED_TABLES.iter().filter_map(|name| scope.get(name)) {
            match table.members() {
                Some(members) => groups.push(group(scope, named(members).collect())),
                // A plugin's manifest may give the paths of other files here.
                None if file.is_plugin_manifest() => {}
                None => groups.push(Err((table.line, msg!("clients-not-a-table")))),
            }
        }
    }
    let own = match shape {
        ConfigShape::Shared => Vec::new(),
        ConfigShape::Table(name) => servers_in(root.get(name)),
        ConfigShape::Manifest => Vec::from_iter(bundled(root).map(|entry| (own_name(), entry))),
        ConfigShape::Unwrapped if !groups.is_empty() || file.is_plugin_manifest() => Vec::new(),
        ConfigShape::Unwrapped if has_destination(root) => vec![(own_name(), root)],
        ConfigShape::Unwrapped if holds_only_tables(root) => servers_in(Some(root)),
        ConfigShape::Unwrapped => Vec::new(),
    };
    groups.push(group(root, own));
    groups
}

/// This tells unwrapped entries from a file such as `package.json`, where some table has a `url` by chance.
fn holds_only_tables(root: &ConfigNode) -> bool {
    named(root.members().unwrap_or_default())
        .all(|(name, node)| name == "$schema" || node.members().is_some())
}

fn bundled(root: &ConfigNode) -> Option<&ConfigNode> {
    root.get("server")?.get("mcp_config")
}

fn named(members: &[(String, ConfigNode)]) -> impl Iterator<Item = (&str, &ConfigNode)> {
    members.iter().map(|(name, node)| (name.as_str(), node))
}

/// Leaves out what is not meant as a server, such as a client's built-in extensions.
fn servers_in(table: Option<&ConfigNode>) -> Vec<(&str, &ConfigNode)> {
    let is_server = |node: &ConfigNode| {
        let kind = node.get("type").and_then(ConfigNode::text);
        let has_server_type = matches!(
            kind,
            Some("stdio" | "local" | "remote" | "http" | "sse" | "streamable_http")
        );
        has_destination(node) || has_server_type || node.get("args").is_some()
    };
    let members = table.and_then(ConfigNode::members).unwrap_or_default();
    named(members).filter(|(_, node)| is_server(node)).collect()
}

/// On Windows, Claude Code writes `C:/…` or `c:/…` for the folder `C:\…`.
fn is_key_of(key: &str, folder: &Path) -> bool {
    let folder = folder.to_string_lossy();
    let spelled_alike = |path: &str| path.replace('\\', "/").to_lowercase();
    match key.as_bytes() {
        [_, b':', ..] => spelled_alike(key) == spelled_alike(&folder),
        _ => key == folder,
    }
}
