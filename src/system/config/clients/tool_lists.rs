//! The lists by which a client's config keeps some of a server's tools from the model.

use globset::{Glob, GlobMatcher};

use super::{Client, ConfigNode};
use crate::judge::views::RealClient;
use crate::protocol::catalog::Catalog;

/// For each client, the keys of an entry's allow list and of its deny list. A deny list wins.
const ENTRY_LISTS: [(&str, Option<&str>, Option<&str>); 5] = [
    ("codex", Some("enabled_tools"), Some("disabled_tools")),
    ("gemini-cli", Some("includeTools"), Some("excludeTools")),
    ("copilot-cli", Some("tools"), None),
    ("goose", Some("available_tools"), None),
    ("windsurf", None, Some("disabledTools")),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolLists {
    allowed: Option<Vec<String>>,
    denied: Vec<String>,
    /// Patterns from the client's settings. The last one that matches decides.
    patterns: Vec<NamePattern>,
}

/// A glob over the names that a client gives to tools.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct NamePattern {
    client: RealClient,
    glob: String,
    is_on: bool,
}

impl ToolLists {
    /// A file that is no known client's may have the lists of any.
    pub(super) fn of_entry(entry: &ConfigNode, client: Option<&Client>) -> Self {
        let mut lists = Self::default();
        let known = ENTRY_LISTS
            .iter()
            .filter(|(id, ..)| client.is_none_or(|it| it.id == *id));
        for (id, allow, deny) in known {
            let allowed = allow.and_then(|key| texts(entry.get(key)?));
            // Copilot CLI writes "all" as a star, and Goose as an empty list.
            let is_all = |it: &Vec<String>| {
                it.iter().any(|it| it == "*") || (*id == "goose" && it.is_empty())
            };
            lists.allowed = lists.allowed.or(allowed.filter(|it| !is_all(it)));
            lists.denied.extend(
                deny.and_then(|key| texts(entry.get(key)?))
                    .unwrap_or_default(),
            );
        }
        lists
    }

    pub(super) fn add_patterns(&mut self, patterns: &[NamePattern]) {
        self.patterns.extend_from_slice(patterns);
    }

    /// For each served tool, whether the client offers it. `entry` is the server's name there.
    pub fn offered(&self, entry: &str, catalog: &Catalog) -> Vec<bool> {
        let compile = |it: &NamePattern| {
            Some((
                Glob::new(&it.glob).ok()?.compile_matcher(),
                it.client,
                it.is_on,
            ))
        };
        let patterns: Vec<_> = self.patterns.iter().filter_map(compile).collect();
        let is_offered = |name: &str| {
            // Gemini CLI also takes `name(arguments)`.
            let is_it = |it: &String| {
                it.strip_prefix(name)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
            };
            let matches = |(glob, client, _): &&(GlobMatcher, RealClient, bool)| {
                glob.is_match(client.tool_name(entry, name))
            };
            self.allowed
                .as_ref()
                .is_none_or(|allowed| allowed.iter().any(is_it))
                && !self.denied.iter().any(|denied| denied == name)
                && patterns
                    .iter()
                    .rfind(matches)
                    .is_none_or(|(.., is_on)| *is_on)
        };
        catalog
            .tools
            .entries
            .iter()
            .map(|tool| tool.name().is_none_or(is_offered))
            .collect()
    }
}

impl NamePattern {
    /// Claude Code's `permissions.deny`, where `mcp__notes` stands for every tool of that server.
    pub fn of_claude_code(settings: &ConfigNode) -> Vec<Self> {
        let denied = settings
            .get("permissions")
            .and_then(|it| texts(it.get("deny")?));
        let pattern = |rule: String| {
            let is_server = rule
                .strip_prefix("mcp__")
                .is_some_and(|rest| !rest.contains("__") && !rest.contains('*'));
            let glob = if is_server {
                format!("{rule}__*")
            } else {
                rule
            };
            Self {
                client: RealClient::ClaudeCode,
                glob,
                is_on: false,
            }
        };
        denied.into_iter().flatten().map(pattern).collect()
    }

    /// opencode's `tools`.
    pub fn of_opencode(settings: &ConfigNode) -> Vec<Self> {
        let tools = settings.get("tools").and_then(ConfigNode::members);
        let pattern = |(glob, value): &(String, ConfigNode)| Self {
            client: RealClient::Opencode,
            glob: glob.clone(),
            is_on: value.text() != Some("false"),
        };
        tools.into_iter().flatten().map(pattern).collect()
    }
}

pub(super) fn texts(list: &ConfigNode) -> Option<Vec<String>> {
    let texts = list.items()?.iter().filter_map(ConfigNode::text);
    Some(texts.map(str::to_owned).collect())
}
