//! What Windows spells its own way, as far as another system can try it.

use std::collections::HashMap;

use mcp_inspect::system::config::clients::{DeclaredServers, Surroundings};
use mcp_inspect::tui::{Event, Input, Key, typed_paste};
use serde_json::json;

use crate::support::binary::Sandbox;

fn names_found(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let surroundings = Surroundings {
        folder: folder.into(),
        home: Some(sandbox.path().to_owned()),
        variables: HashMap::new(),
    };
    let declared = DeclaredServers::find(None, &surroundings);
    declared.entries.into_iter().map(|it| it.name).collect()
}

#[test]
fn a_project_is_found_under_either_spelling_of_its_drive() {
    let sandbox = Sandbox::new();
    let with = |name: &str| json!({"mcpServers": {name: {"command": "node"}}});
    let projects = json!({"C:/Code/shop": with("a"), "c:/Code/shop": with("b"), "C:/Code/other": with("c"), "/Shop": with("d")});
    sandbox.write(".claude.json", json!({"projects": projects}).to_string());
    assert_eq!(names_found(&sandbox, r"C:\Code\shop"), ["a", "b"]);
    assert_eq!(names_found(&sandbox, "/shop"), [""; 0]);
}

#[test]
fn the_config_of_claude_desktops_package_is_found() {
    let sandbox = Sandbox::new();
    let package = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming";
    let config = json!({"mcpServers": {"notes": {"command": "node"}}});
    sandbox.write(
        &format!("{package}/Claude/claude_desktop_config.json"),
        config.to_string(),
    );
    assert_eq!(names_found(&sandbox, "/nowhere"), ["notes"]);
}

#[test]
fn a_burst_of_keys_is_one_paste() {
    let gathered = |keys: &str| -> Vec<String> {
        let key = |name| Event::Input(Input::Key(Key::parse(name).unwrap()));
        let described = |event| match event {
            Event::Input(Input::Paste(text)) => text,
            _ => "key".to_owned(),
        };
        let burst = keys.split(' ').map(key).collect();
        typed_paste::gathered(burst)
            .into_iter()
            .map(described)
            .collect()
    };
    assert_eq!(gathered("A tab b enter c ctrl+s"), ["A\tb\nc", "key"]);
    assert_eq!(gathered("a enter"), ["key", "key"]);
}
