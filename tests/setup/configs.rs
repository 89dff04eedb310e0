//! Which servers and tools each client's files leave on, and the lists that switch them off.

use mcp_inspect::judge::views::RealClient;
use mcp_inspect::protocol::catalog::{Catalog, Listing, Tool};
use mcp_inspect::system::config::clients::{
    Client, DeclaredSetup, ListKind, ServerChoice, SetupScope, SwitchList,
};
use serde_json::{Map, Value, json};

use crate::harness::surroundings;
use crate::support::binary::Sandbox;
use crate::support::english;

const TOOLS: [&str; 3] = ["get.one", "get_all", "put"];

fn find(sandbox: &Sandbox, client: &str) -> Result<DeclaredSetup, String> {
    let scope = SetupScope {
        file: None,
        client: Client::find(client),
    };
    DeclaredSetup::find(&scope, &surroundings(sandbox)).map_err(|it| english().say(&it))
}

/// `a: get_all put`, for each server that is started.
fn offered(client: &str, files: &[(&str, String)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    let tools = Listing::complete(TOOLS.map(|name| Tool::new(json!({"name": name}))));
    let catalog = Catalog {
        tools,
        ..Catalog::default()
    };
    let members = find(&sandbox, client).unwrap().members.into_iter();
    let lines = members.map(|entry| {
        let flags = entry.tool_lists.offered(&entry.name, &catalog);
        let names: Vec<_> = TOOLS
            .into_iter()
            .zip(flags)
            .filter(|it| it.1)
            .map(|it| it.0)
            .collect();
        format!("{}: {}", entry.name, names.join(" "))
    });
    lines.collect()
}

fn servers(names: &[&str]) -> Value {
    let entries: Map<_, _> = names
        .iter()
        .map(|name| (name.to_string(), json!({"command": "x"})))
        .collect();
    entries.into()
}

#[test]
fn claude_code_denies_by_name_server_or_glob_in_any_of_its_settings() {
    let deny = |rules: &[&str]| json!({"permissions": {"deny": rules}}).to_string();
    let files = [
        (
            "project/.mcp.json",
            json!({"mcpServers": servers(&["a", "ab", "c", "d"])}).to_string(),
        ),
        (
            "project/.claude/settings.json",
            deny(&["Bash(rm:*)", "mcp__ab__get_one"]),
        ),
        (
            "project/.claude/settings.local.json",
            json!({"disabledMcpjsonServers": ["d"]}).to_string(),
        ),
        (".claude/settings.json", deny(&["mcp__a", "mcp__c__get*"])),
    ];
    assert_eq!(
        offered("claude-code", &files),
        ["a: ", "ab: get_all put", "c: put"]
    );
}

#[test]
fn a_deny_list_wins_in_codex_and_gemini_cli() {
    let codex = "[mcp_servers.a]\ncommand = 'x'\nenabled_tools = ['put', 'get_all']\ndisabled_tools = ['put']\n\
                 [mcp_servers.b]\ncommand = 'x'\nenabled = false";
    assert_eq!(
        offered("codex", &[(".codex/config.toml", codex.into())]),
        ["a: get_all"]
    );
    let a = json!({"command": "x", "includeTools": ["put(x)", "get", "get_all"], "excludeTools": ["get_all"]});
    let gemini = json!({"mcp": {"excluded": ["b"]}, "mcpServers": {"a": a, "b": {"command": "x"}}});
    assert_eq!(
        offered(
            "gemini-cli",
            &[(".gemini/settings.json", gemini.to_string())]
        ),
        ["a: put"]
    );
}

#[test]
fn in_opencode_the_last_match_wins_and_the_project_comes_last() {
    let user = json!({"mcp": {"a": {"type": "local", "command": ["x"]}}, "tools": {"a_*": false, "a_put": true}});
    let files = [
        (".config/opencode/opencode.json", user.to_string()),
        (
            "project/opencode.json",
            json!({"tools": {"a_get_one": true}}).to_string(),
        ),
    ];
    assert_eq!(offered("opencode", &files), ["a: get.one put"]);
}

#[test]
fn a_client_ignores_the_lists_of_another() {
    let config = json!({"mcpServers": {"a": {"command": "x", "excludeTools": ["put"]}}});
    assert_eq!(
        offered("cursor", &[(".cursor/mcp.json", config.to_string())]),
        ["a: get.one get_all put"]
    );
}

#[test]
fn the_nearest_entry_of_a_name_is_used() {
    let sandbox = Sandbox::new();
    let project = sandbox.path().join("project").display().to_string();
    sandbox.write(
        "project/.mcp.json",
        json!({"mcpServers": servers(&["a", "b"])}).to_string(),
    );
    let user = json!({"mcpServers": servers(&["a", "b"]), "projects": {project: {"mcpServers": servers(&["b"])}}});
    sandbox.write(".claude.json", user.to_string());
    let setup = find(&sandbox, "claude-code").unwrap();
    let used: Vec<_> = setup
        .members
        .iter()
        .map(|it| format!("{} {}", it.name, it.place()))
        .collect();
    assert_eq!(used, ["b ~/.claude.json:1", "a .mcp.json:1"]);
    assert_eq!(setup.shadowed.len(), 3);
}

#[test]
fn a_set_up_that_is_not_known_whole_is_refused() {
    let sandbox = Sandbox::new();
    assert!(
        find(&sandbox, "cursor")
            .unwrap_err()
            .starts_with("Cursor declares no server")
    );
    sandbox.write(
        ".cursor/mcp.json",
        json!({"mcpServers": servers(&["a"])}).to_string(),
    );
    sandbox.write("project/.mcp.json", "{");
    assert_eq!(find(&sandbox, "cursor").unwrap().members.len(), 1);
    sandbox.write("project/.cursor/mcp.json", "{");
    assert!(
        find(&sandbox, "cursor")
            .unwrap_err()
            .starts_with(".cursor/mcp.json:1")
    );
    let many: Map<_, _> = (0..101)
        .map(|it| (it.to_string(), json!({"command": "x"})))
        .collect();
    sandbox.write(
        "project/.cursor/mcp.json",
        json!({"mcpServers": many}).to_string(),
    );
    assert!(find(&sandbox, "cursor").unwrap_err().contains("up to 100"));
}

fn merge(into: &mut Value, from: Value) {
    match (into, from) {
        (Value::Object(into), Value::Object(from)) => {
            for (key, value) in from {
                merge(into.entry(key).or_insert(Value::Null), value);
            }
        }
        (into, from) => *into = from,
    }
}

#[test]
fn a_list_merged_into_its_clients_config_gives_what_was_ticked() {
    let choice = |entry: &str, is_on, dropped: usize| ServerChoice {
        entry: entry.to_owned(),
        is_on,
        dropped: TOOLS[..dropped].iter().map(ToString::to_string).collect(),
        kept: TOOLS[dropped..].iter().map(ToString::to_string).collect(),
    };
    let choices = [
        choice("my.a", true, 1),
        choice("b", false, 0),
        choice("b_c", true, 0),
    ];
    let entries = servers(&["my.a", "b", "b_c"]);
    let lists = [
        (
            RealClient::ClaudeCode,
            ListKind::Deny,
            ".claude.json",
            "mcpServers",
        ),
        (
            RealClient::Opencode,
            ListKind::Deny,
            "project/opencode.json",
            "mcp",
        ),
        (
            RealClient::GeminiCli,
            ListKind::Deny,
            ".gemini/settings.json",
            "mcpServers",
        ),
        (
            RealClient::GeminiCli,
            ListKind::Allow,
            ".gemini/settings.json",
            "mcpServers",
        ),
        (
            RealClient::Codex,
            ListKind::Deny,
            ".codex/config.toml",
            "mcp_servers",
        ),
        (
            RealClient::Codex,
            ListKind::Allow,
            ".codex/config.toml",
            "mcp_servers",
        ),
    ];
    for (client, kind, file, table) in lists {
        let list = SwitchList::of(client, kind, &choices).unwrap().text;
        let mut config = json!({table: entries});
        let text = if client == RealClient::Codex {
            merge(&mut config, toml::from_str(&list).unwrap());
            toml::to_string(&config).unwrap()
        } else {
            merge(&mut config, serde_json::from_str(&list).unwrap());
            config.to_string()
        };
        let mut offered = offered(client.id(), &[(file, text)]);
        // Claude Code still starts a server whose tools are all denied.
        offered.retain(|line| line != "b: ");
        offered.sort();
        assert_eq!(
            offered,
            ["b_c: get.one get_all put", "my.a: get_all put"],
            "{list}"
        );
    }
    assert_eq!(
        SwitchList::of(RealClient::ClaudeCode, ListKind::Allow, &choices),
        None
    );
}
