//! The served surface as a stable JSON file.
//!
//! Entries keep their served order, spelling and key order, since all three decide what they cost.
//! Nothing that varies between runs is kept: no time, address, cursor or page.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Catalog, Era, List, Listing, ListingEnd, Server, Tool, Transport};
use crate::base::i18n::Message;
use crate::base::text;
use crate::protocol::json::{Parsed, Served};
use crate::{msg, stored_enum};

pub const FORMAT: u32 = 1;

/// The kind of a stored file, which each of ours names at its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    Snapshot,
    Recording,
    /// A snapshot of each of a client's servers.
    Setup,
}

stored_enum!(StoredEra for Era {
    Legacy = "legacy",
    Modern = "modern",
});

stored_enum!(pub StoredTransport for Transport {
    Stdio = "stdio",
    Http = "http",
    Sse = "sse",
});

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot<'a> {
    format: u32,
    kind: FileKind,
    protocol: Cow<'a, str>,
    era: StoredEra,
    transport: StoredTransport,
    handshake: Served,
    tools: Vec<Served>,
    resources: Vec<Served>,
    resource_templates: Vec<Served>,
    prompts: Vec<Served>,
    /// The methods whose list did not come whole.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unfinished: Vec<Cow<'a, str>>,
}

impl<'a> Snapshot<'a> {
    pub fn text(&self) -> String {
        // Serializing fails only on a map whose keys are not strings, and a snapshot has none.
        let served = Served::of(self).unwrap_or_default();
        format!("{}\n", served.json().indented(text::inert_json))
    }

    pub fn of(catalog: &'a Catalog) -> Self {
        let entries =
            |listing: &Listing<Parsed>| listing.entries.iter().map(|it| it.served()).collect();
        let tools = catalog.tools.entries.iter();
        let unfinished = List::ALL
            .into_iter()
            .filter(|list| !catalog.is_whole(*list));
        Self {
            format: FORMAT,
            kind: FileKind::Snapshot,
            protocol: catalog.server.revision.as_str().into(),
            era: catalog.server.era.into(),
            transport: catalog.server.transport.into(),
            handshake: catalog.server.handshake.served(),
            tools: tools.map(|tool| tool.served()).collect(),
            resources: entries(&catalog.resources),
            resource_templates: entries(&catalog.templates),
            prompts: entries(&catalog.prompts),
            unfinished: unfinished.map(|list| list.method().into()).collect(),
        }
    }
}

/// The error is a clause that says what is wrong with the text.
pub fn parse(text: &str) -> Result<Catalog, Message> {
    let snapshot: Snapshot = serde_json::from_str(text).map_err(|error| damage(&error, 0))?;
    let server = Server {
        handshake: snapshot.handshake.into(),
        era: snapshot.era.into(),
        revision: snapshot.protocol.into_owned(),
        transport: snapshot.transport.into(),
        address: None,
    };
    let end = |list: List, is_empty: bool| {
        if snapshot.unfinished.iter().any(|it| it == list.method()) {
            ListingEnd::Failed(msg!("snapshot-list-unfinished"))
        } else if is_empty && server.capability(list.capability()).is_none() {
            ListingEnd::NotAsked
        } else {
            ListingEnd::Complete
        }
    };
    let listing = |list, entries: Vec<Served>| Listing {
        end: end(list, entries.is_empty()),
        ..Listing::complete(entries.into_iter().map(Parsed::from))
    };
    Ok(Catalog {
        tools: Listing {
            end: end(List::Tools, snapshot.tools.is_empty()),
            ..Listing::complete(snapshot.tools.into_iter().map(Tool::new))
        },
        resources: listing(List::Resources, snapshot.resources),
        templates: listing(List::Templates, snapshot.resource_templates),
        prompts: listing(List::Prompts, snapshot.prompts),
        server: Arc::new(server),
    })
}

/// Which of our files `text` is, going by its first JSON value.
pub fn kind_of(text: &str) -> Result<FileKind, Message> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<Value>,
        kind: Option<Value>,
    }
    let start = text.trim_start();
    if start.is_empty() {
        return Err(msg!("stored-empty"));
    }
    if !start.starts_with('{') {
        return Err(msg!("stored-foreign"));
    }
    let head = Head::deserialize(&mut serde_json::Deserializer::from_str(text));
    let head = head.map_err(|error| damage(&error, 0))?;
    let kind = head.kind.and_then(|kind| FileKind::deserialize(kind).ok());
    match (head.format.as_ref().and_then(Value::as_f64), kind) {
        (Some(format), _) if format > f64::from(FORMAT) => Err(msg!(
            "stored-newer",
            found = format.to_string(),
            known = FORMAT
        )),
        (Some(format), Some(kind)) if format == f64::from(FORMAT) => Ok(kind),
        _ => Err(msg!("stored-foreign")),
    }
}

/// Words a parse error in a stored file. `lines_before` is how far into the file the parsed text began.
pub fn damage(error: &serde_json::Error, lines_before: usize) -> Message {
    let line = (lines_before + error.line()).to_string();
    let words = error.to_string();
    let missing = words
        .strip_prefix("missing field `")
        .and_then(|rest| rest.split('`').next());
    match missing {
        Some(member) => msg!("stored-member-missing", line = line, member = member),
        None if error.is_eof() => msg!("stored-cut", line = line),
        None => msg!(
            "stored-damaged",
            line = line,
            column = error.column().to_string()
        ),
    }
}
