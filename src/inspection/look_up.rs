//! What `--gate` looks up. The catalogue is an MCP server, so its search needs a session.

use std::time::Duration;

use serde_json::{Value, json};

use crate::judge::rules::evidence::{Gate, LookUp, Project};
use crate::msg;
use crate::protocol::content;
use crate::protocol::wire::WireLog;
use crate::sources::gate::{self, failure, url};
use crate::sources::session::{Connector, Options, Request, Session};
use crate::system::config::GateSettings;
use crate::system::config::gate::WebAddress;
use crate::system::target::Target;

const SEARCH: &str = "search_components";

/// Asks the registry, the CI service and the catalogue server, all at once.
pub async fn look_up(project: &Project, settings: &GateSettings, timeout: Duration) -> Gate {
    let catalogue = async {
        let address = settings.catalogue.as_ref()?;
        Some(search(address, &names(project), timeout).await)
    };
    gate::look_up(project, settings, timeout, catalogue).await
}

/// The names by which a catalogue may know the project: its manifest's and its package's.
fn names(project: &Project) -> Vec<&str> {
    let manifest = project.manifest().read().and_then(|it| it.text("name"));
    let package = project.package.read().and_then(|it| it.name.text());
    let mut names: Vec<_> = manifest.into_iter().chain(package).collect();
    names.dedup();
    names
}

/// The entry under the first of `names` that the catalogue knows.
async fn search(address: &WebAddress, names: &[&str], timeout: Duration) -> LookUp<Option<Value>> {
    if names.is_empty() {
        return Err(msg!("gate-no-name"));
    }
    let options = Options {
        connect_timeout: timeout,
        timeout,
        ..Options::default()
    };
    let (connector, _events) = Connector::new(Target::url(url(address)?), options, WireLog::new());
    let session = connector.connect().await;
    let session = session.map_err(|error| failure(address, error.failure.message()))?;
    let entry = first_entry(&session, names).await;
    session.close().await;
    entry.map_err(|cause| failure(address, cause))
}

async fn first_entry(session: &Session, names: &[&str]) -> LookUp<Option<Value>> {
    for name in names {
        let outcome = session
            .request(Request::call(SEARCH, json!({"query": name})))
            .await;
        let result = outcome.answer.into_result()?.to_value();
        let in_text = content::texts(&result).filter_map(content::json_in);
        let structured = result.get("structuredContent").cloned();
        let answers: Vec<_> = structured.into_iter().chain(in_text).collect();
        if content::is_error(&result) || answers.is_empty() {
            return Err(msg!("gate-unexpected"));
        }
        if let Some(entry) = answers.iter().find_map(|answer| named(answer, name)) {
            return Ok(Some(entry.clone()));
        }
    }
    Ok(None)
}

/// Finds the object with this name at any depth, since catalogues differ in what they wrap their entries in.
fn named<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    match value {
        _ if value["name"] == name => Some(value),
        Value::Array(items) => items.iter().find_map(|item| named(item, name)),
        Value::Object(members) => members.values().find_map(|member| named(member, name)),
        _ => None,
    }
}
