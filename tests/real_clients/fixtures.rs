//! Reads what `harness/measure` wrote. `harness/fixtures.py` describes the files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use mcp_inspect::judge::views::RealClient;
use mcp_inspect::protocol::catalog::{Catalog, ListPage, Server, Tool};
use mcp_inspect::protocol::json::pointer;
use regex::{Captures, Regex};
use serde_json::{Value, json};

pub struct ServedServer {
    pub name: String,
    pub catalog: Catalog,
    /// By the tool's name.
    pub results: BTreeMap<String, Value>,
}

pub static SERVERS: LazyLock<Vec<ServedServer>> = LazyLock::new(|| {
    let lines = lines("served");
    let groups = lines.chunk_by(|_, next| next.get("server").is_none());
    groups.map(|group| server(&group[0], &group[1..])).collect()
});

fn server(settings: &Value, entries: &[Value]) -> ServedServer {
    let mut catalog = Catalog {
        server: Arc::new(Server {
            handshake: json!({"instructions": settings["instructions"]}).into(),
            ..Server::default()
        }),
        ..Catalog::default()
    };
    catalog.tools.entries = entries
        .iter()
        .map(|it| Arc::new(Tool::new(it["tool"].clone())))
        .collect();
    let size = settings["page"]
        .as_u64()
        .map_or(usize::MAX, |it| it as usize);
    let page = |entries: &[Value]| ListPage {
        entry_count: entries.len(),
        ..ListPage::default()
    };
    catalog.tools.pages = entries.chunks(size).map(page).collect();
    if let (Some(last), Some(rest)) = (
        catalog.tools.pages.last_mut(),
        settings["lastPage"].as_object(),
    ) {
        last.rest = rest.clone();
    }
    let result =
        |entry: &Value| Some((text(&entry["tool"]["name"])?, entry.get("result")?.clone()));
    ServedServer {
        name: text(&settings["server"]).unwrap(),
        catalog,
        results: entries.iter().filter_map(result).collect(),
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn lines(name: &str) -> Vec<Value> {
    let own = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/real_clients/fixtures");
    let folder = std::env::var_os("MCP_INSPECT_FIXTURES").map_or_else(own, PathBuf::from);
    let file = std::fs::read_to_string(folder.join(format!("{name}.jsonl"))).unwrap();
    let repetition = Regex::new("⟦([0-9]+)×(.*?)⟧").unwrap();
    let unfolded = repetition.replace_all(&file, |found: &Captures| {
        found[2].repeat(found[1].parse().unwrap())
    });
    unfolded
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The lines about one kind of thing, by the name of each.
pub fn measured(client: RealClient, kind: &str) -> BTreeMap<String, Value> {
    let lines = lines(client.id()).into_iter();
    lines
        .filter_map(|line| Some((text(&line[kind])?, line)))
        .collect()
}

/// The description and the schema of each tool that the client sent, by its whole name.
pub fn sent_tools(client: RealClient) -> BTreeMap<String, Value> {
    let usual: Vec<Value> = lines(client.id())
        .iter()
        .filter_map(|line| line.get("edit").cloned())
        .collect();
    let mut tools = measured(client, "tool");
    for line in tools.values_mut() {
        let mut tool = line["like"].as_str().map_or(json!({}), served);
        for edit in line["edits"].as_array().unwrap() {
            apply(
                &mut tool,
                edit.as_u64().map_or(edit, |index| &usual[index as usize]),
            );
        }
        *line = tool;
    }
    tools
}

fn served(path: &str) -> Value {
    // Either name may hold a slash.
    let named =
        |it: &'static ServedServer| Some((it, path.strip_prefix(&it.name)?.strip_prefix('/')?));
    let (server, name) = SERVERS.iter().find_map(named).unwrap();
    let mut members = server
        .catalog
        .tool_named(name)
        .unwrap()
        .1
        .definition()
        .as_object()
        .unwrap()
        .clone();
    members.retain(|key, _| key == "description" || key == "inputSchema");
    members.into()
}

fn apply(tool: &mut Value, edit: &Value) {
    let (parent, key) = pointer::split(edit[0].as_str().unwrap()).unwrap();
    match (tool.pointer_mut(parent).unwrap(), edit.get(1)) {
        (Value::Array(items), value) => {
            items[key.parse::<usize>().unwrap()] = value.unwrap().clone()
        }
        (object, Some(value)) => object[&*key] = value.clone(),
        (object, None) => drop(object.as_object_mut().unwrap().shift_remove(&*key)),
    }
}
