//! What the operator has switched off, written as their client's own list.

use serde_json::{Map, Value, json};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use crate::judge::views::RealClient;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ListKind {
    #[default]
    Deny,
    Allow,
}

#[derive(Clone, Debug, Default)]
pub struct ServerChoice {
    pub entry: String,
    pub is_on: bool,
    pub kept: Vec<String>,
    pub dropped: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwitchList {
    /// The file that the client reads this list from.
    pub file: &'static str,
    pub text: String,
}

impl SwitchList {
    /// `None` where the client has no list of that kind.
    pub fn of(client: RealClient, kind: ListKind, choices: &[ServerChoice]) -> Option<Self> {
        let pretty = |json: Value| format!("{json:#}\n");
        let (file, text) = match (client, kind) {
            (RealClient::Codex, _) => ("config.toml", codex(kind, choices)),
            (RealClient::GeminiCli, _) => {
                (".gemini/settings.json", pretty(gemini_cli(kind, choices)))
            }
            (RealClient::ClaudeCode, ListKind::Deny) => {
                (".claude/settings.json", pretty(claude_code(choices)))
            }
            (RealClient::Opencode, ListKind::Deny) => ("opencode.json", pretty(opencode(choices))),
            _ => return None,
        };
        Some(Self { file, text })
    }
}

impl ServerChoice {
    /// `None` where the server needs no list.
    fn list(&self, kind: ListKind) -> Option<&[String]> {
        let names = match kind {
            ListKind::Deny => &self.dropped,
            ListKind::Allow => &self.kept,
        };
        (self.is_on && !self.dropped.is_empty()).then_some(names)
    }

    fn denied_names(&self, client: RealClient) -> impl Iterator<Item = String> {
        let denied = self.list(ListKind::Deny).into_iter().flatten();
        denied.map(move |tool| client.tool_name(&self.entry, tool))
    }
}

fn claude_code(choices: &[ServerChoice]) -> Value {
    let client = RealClient::ClaudeCode;
    let mut denied = Vec::new();
    for choice in choices {
        let prefix = client.tool_name(&choice.entry, "");
        denied.extend(
            prefix
                .strip_suffix("__")
                .filter(|_| !choice.is_on)
                .map(str::to_owned),
        );
        denied.extend(choice.denied_names(client));
    }
    json!({"permissions": {"deny": denied}})
}

fn codex(kind: ListKind, choices: &[ServerChoice]) -> String {
    let key = match kind {
        ListKind::Deny => "disabled_tools",
        ListKind::Allow => "enabled_tools",
    };
    let mut servers = Table::new();
    servers.set_implicit(true);
    for choice in choices {
        let (key, setting) = match choice.list(kind) {
            Some(names) => (key, value(Array::from_iter(names))),
            None if choice.is_on => continue,
            None => ("enabled", value(false)),
        };
        servers.insert(
            &choice.entry,
            Item::Table(Table::from_iter([(key, setting)])),
        );
    }
    let mut document = DocumentMut::new();
    document.insert("mcp_servers", Item::Table(servers));
    document.to_string()
}

fn gemini_cli(kind: ListKind, choices: &[ServerChoice]) -> Value {
    let key = match kind {
        ListKind::Deny => "excludeTools",
        ListKind::Allow => "includeTools",
    };
    let list = |it: &ServerChoice| Some((it.entry.clone(), json!({key: it.list(kind)?})));
    let excluded: Vec<_> = switched_off(choices).collect();
    let excluded = (!excluded.is_empty()).then(|| ("excluded".to_owned(), json!(excluded)));
    without_empty([
        ("mcp", excluded.into_iter().collect()),
        ("mcpServers", choices.iter().filter_map(list).collect()),
    ])
}

fn opencode(choices: &[ServerChoice]) -> Value {
    let servers = switched_off(choices).map(|entry| (entry.clone(), json!({"enabled": false})));
    let tools = choices
        .iter()
        .flat_map(|it| it.denied_names(RealClient::Opencode));
    without_empty([
        ("mcp", servers.collect()),
        ("tools", tools.map(|name| (name, json!(false))).collect()),
    ])
}

fn switched_off(choices: &[ServerChoice]) -> impl Iterator<Item = &String> {
    choices.iter().filter(|it| !it.is_on).map(|it| &it.entry)
}

fn without_empty(tables: [(&str, Map<String, Value>); 2]) -> Value {
    tables
        .into_iter()
        .filter(|(_, table)| !table.is_empty())
        .collect()
}
