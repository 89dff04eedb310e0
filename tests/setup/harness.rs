//! Configs that declare mocks.

use mcp_inspect::system::config::clients::{DeclaredSetup, SetupScope, Surroundings};
use mcp_inspect::tui::Event;
use mcp_inspect::tui::screens::setup;
use serde_json::{Map, Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::Mock;
use crate::support::screen::Inspector;

pub const CONFIG: &str = "servers.json";

pub fn tool(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object"}})
}

pub fn server(name: &str, tools: &[(&str, &str)]) -> Mock {
    let tools = tools
        .iter()
        .map(|(name, description)| tool(name, description));
    Mock::new()
        .tools(tools)
        .with(|it| it.server_info = Some(json!({"name": name, "version": "1.0.0"})))
}

pub fn notes() -> Mock {
    server(
        "notes",
        &[
            ("add_note", "Writes a new note."),
            ("burn_notes", "Deletes every note for good."),
        ],
    )
}

pub fn atlas() -> Mock {
    server(
        "atlas",
        &[("find_city", "Gives the coordinates of a city.")],
    )
}

pub fn entry(mock: &Mock) -> Value {
    let command = mock.command();
    json!({"command": command[0], "args": command[1..]})
}

pub fn config(servers: &[(&str, &Mock)]) -> Value {
    let entries: Map<_, _> = servers
        .iter()
        .map(|(name, mock)| (name.to_string(), entry(mock)))
        .collect();
    json!({"mcpServers": entries})
}

/// Runs `words` on the whole of `config`.
pub fn run_all(sandbox: &Sandbox, config: &Value, words: &str) -> Ran {
    sandbox.write(CONFIG, format!("{config:#}"));
    sandbox.run(words.split(' ').chain(["--all", "--config", CONFIG]))
}

pub fn surroundings(sandbox: &Sandbox) -> Surroundings {
    Surroundings {
        folder: sandbox.path().join("project"),
        home: Some(sandbox.path().to_owned()),
        ..Surroundings::default()
    }
}

/// At the question. `sandbox` holds the config and the user's state, and may outlive the screen.
pub fn proposed(sandbox: &Sandbox, config: &Value) -> Inspector {
    let file = sandbox.write(CONFIG, format!("{config:#}"));
    let home = mcp_inspect::system::storage::Home::at(sandbox.home());
    let mut inspector = Inspector::start(None, |start, _| start.home = Some(home));
    let scope = SetupScope {
        file: Some(file),
        client: None,
    };
    let declared = DeclaredSetup::find(&scope, &surroundings(sandbox)).unwrap();
    inspector.state.picker.surroundings = surroundings(sandbox).into();
    setup::propose(&mut inspector.state, declared);
    inspector.send(Event::Redraw);
    inspector
}

/// The first line of the screen that holds `text`.
#[track_caller]
pub fn line_with(inspector: &Inspector, text: &str) -> String {
    let (_, row) = inspector.find(text);
    inspector.text().lines().nth(row.into()).unwrap().to_owned()
}

/// Until `count` servers are judged.
pub fn settle(inspector: &mut Inspector, count: usize) -> &mut Inspector {
    inspector.wait_until(|it| it.state.inspections().filter(|it| it.is_settled()).count() == count)
}
