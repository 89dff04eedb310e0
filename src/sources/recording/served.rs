//! From a recording's frames to what each of its connections was served.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde_json::Value;

use super::pages::{RecordedLists, UnfinishedList};
use crate::judge::rules::evidence::TappedClient;
use crate::protocol::catalog::translation::ListedTranslations;
use crate::protocol::catalog::{
    Catalog, Era, List, ListingEnd, MODERN_REVISION, Server, Transport,
};
use crate::protocol::json::Parsed;
use crate::protocol::wire::{Direction, Frame, Kind, Origin};

const ACCEPT_LANGUAGE: &str = "io.modelcontextprotocol/acceptLanguage";
const REVISION: &str = "io.modelcontextprotocol/protocolVersion";
const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
/// The errors by which a server says that the request itself was wrong: not JSON, not JSON-RPC,
/// bad parameters, mismatched headers, a missing capability, and an unsupported revision.
const BAD_REQUEST: [i64; 6] = [-32700, -32600, -32602, -32020, -32021, -32022];
const MOST_CONNECTIONS: usize = 256;

/// What one connection was served, so far.
#[derive(Clone, Debug, PartialEq)]
pub struct ServedSoFar {
    pub catalog: Arc<Catalog>,
    /// The lists that the server gave when asked again in another language.
    pub listed: Arc<ListedTranslations>,
    /// The frames up to this one belong to earlier connections.
    pub after_frame: u64,
    pub saw_handshake: bool,
}

impl ServedSoFar {
    pub fn of_snapshot(catalog: Catalog) -> Self {
        Self {
            catalog: Arc::new(catalog),
            listed: Arc::default(),
            after_frame: 0,
            saw_handshake: true,
        }
    }
}

#[derive(Default)]
pub(super) struct RecordedConnections {
    /// Whether the connections were made by a client other than ours, through a tap.
    is_tapped: bool,
    connections: BTreeMap<u32, RecordedConnection>,
    /// The last client that named itself.
    pub client: Option<TappedClient>,
}

#[derive(Default)]
struct RecordedConnection {
    after_frame: u64,
    server: Option<Arc<Server>>,
    saw_handshake: bool,
    /// The revision that the client's requests name, for want of a handshake.
    revision_named: Option<String>,
    lists: RecordedLists,
    /// What was asked for again, by language: the lists, and the result of `server/discover`.
    translations: HashMap<String, (RecordedLists, Parsed)>,
    /// The language that each open request asked for, by the number of its frame.
    languages: HashMap<u64, String>,
}

impl RecordedConnections {
    pub fn new(is_tapped: bool) -> Self {
        Self {
            is_tapped,
            ..Self::default()
        }
    }

    /// Takes note of a frame. True if what was served may have changed.
    pub fn observe(&mut self, frame: &Frame) -> bool {
        if self.connections.len() > MOST_CONNECTIONS {
            let chosen = self.chosen().map(|(number, _)| *number);
            let mut numbers = self.connections.keys().copied();
            let oldest = numbers.find(|number| Some(*number) != chosen);
            oldest.and_then(|number| self.connections.remove(&number));
        }
        let connection = self.connections.entry(frame.connection);
        let connection = connection.or_insert_with(|| RecordedConnection {
            after_frame: frame.number.saturating_sub(1),
            ..RecordedConnection::default()
        });
        let method = frame.method.as_deref().unwrap_or_default();
        let list = List::of_method(method);
        let is_handshake = matches!(method, "initialize" | "server/discover");
        let is_reply = frame.direction == Direction::Received && frame.is_reply();
        let is_request = frame.direction == Direction::Sent && frame.kind == Kind::Request;
        let was_greeted = connection.server.is_some();
        match frame.origin {
            Origin::Operator if is_request => {
                if is_handshake || !was_greeted {
                    let params = frame.member("params").to_value();
                    connection.revision_named = revision_named(frame, &params);
                    self.client = client_named(frame, &params).or(self.client.take());
                }
                list.inspect(|list| connection.lists.ask(*list, frame));
            }
            Origin::Operator if is_reply => connection.answered(frame, list, self.is_tapped),
            Origin::Ask if is_request && (list.is_some() || is_handshake) => {
                connection.asked_in_a_language(list, frame);
            }
            Origin::Ask if is_reply => connection.translated(list, frame),
            _ => {}
        }
        list.is_some() || is_handshake || was_greeted != connection.server.is_some()
    }

    pub fn era_of(&self, connection: u32) -> Option<Era> {
        Some(self.connections.get(&connection)?.server.as_ref()?.era)
    }

    pub fn served(&self) -> Option<ServedSoFar> {
        let (_, connection) = self.chosen()?;
        let unfinished = match self.is_tapped {
            true => UnfinishedList::ClientsChoice,
            false => UnfinishedList::Failure,
        };
        let server = connection.server.clone()?;
        let mut catalog = connection.lists.catalog(server, unfinished);
        let is_declared = catalog.server.capability("tools").is_some();
        if !is_declared && catalog.tools.end.is_unknown_method() {
            catalog.tools.end = ListingEnd::NotAsked;
        }
        let mut listed = ListedTranslations::default();
        for (language, (lists, handshake)) in &connection.translations {
            let server = Server {
                handshake: handshake.clone(),
                ..Server::default()
            };
            listed.insert(
                language,
                &lists.catalog(server.into(), unfinished),
                &catalog,
            );
        }
        Some(ServedSoFar {
            catalog: Arc::new(catalog),
            listed: Arc::new(listed),
            after_frame: connection.after_frame,
            saw_handshake: connection.saw_handshake,
        })
    }

    /// The last connection that listed its tools:
    /// a restart that failed leaves the last good list, as it does on screen.
    fn chosen(&self) -> Option<(&u32, &RecordedConnection)> {
        let greeted = (self.connections.iter()).filter(|(_, it)| it.server.is_some());
        greeted.max_by_key(|(_, it)| it.lists.has_tools())
    }
}

impl RecordedConnection {
    fn answered(&mut self, reply: &Frame, list: Option<List>, is_tapped: bool) {
        if is_tapped && self.is_clients_fault(reply) {
            return;
        }
        match (reply.method.as_deref(), &reply.kind) {
            (Some("initialize" | "server/discover"), Kind::Result) => {
                self.server = Some(greeted_server(reply).into());
                self.saw_handshake = true;
            }
            // A modern server is usable without discovery, so a refusal still counts as a handshake:
            // the fault is the server's.
            (Some("server/discover"), _) => self.saw_handshake = true,
            (Some(_), kind) if list.is_some() || (is_tapped && *kind == Kind::Result) => {
                if self.server.is_none() {
                    let named = self.revision_named.as_deref();
                    let assumed = if is_tapped { "" } else { MODERN_REVISION };
                    let server = server_of(reply, named.unwrap_or(assumed), Parsed::default());
                    self.saw_handshake &= server.era == Era::Modern;
                    self.server = Some(server.into());
                }
                list.inspect(|list| self.lists.take(*list, reply));
            }
            _ => {}
        }
    }

    /// Whether the server refused a request that was wrong, or came too early.
    fn is_clients_fault(&self, reply: &Frame) -> bool {
        let code = reply.look(|message| message.pointer("/error/code")?.as_i64());
        let is_unknown_method = code == Some(-32601);
        let is_early = self.server.is_none() && self.revision_named.is_none();
        let is_turned_away = matches!(reply.status(), Some(400..500)) && !is_unknown_method;
        reply.kind == Kind::Error
            && (is_early || is_turned_away || code.is_some_and(|it| BAD_REQUEST.contains(&it)))
    }

    fn asked_in_a_language(&mut self, list: Option<List>, request: &Frame) {
        let params = request.member("params").to_value();
        if let Some(language) = params["_meta"][ACCEPT_LANGUAGE].as_str() {
            let (lists, _) = self.translations.entry(language.to_owned()).or_default();
            list.into_iter().for_each(|list| lists.ask(list, request));
            self.languages.insert(request.number, language.to_owned());
        }
    }

    fn translated(&mut self, list: Option<List>, reply: &Frame) {
        let language = (reply.answers).and_then(|it| self.languages.remove(&it.request));
        match (language.and_then(|it| self.translations.get_mut(&it)), list) {
            (Some((lists, _)), Some(list)) => lists.take(list, reply),
            (Some((_, handshake)), None) => *handshake = reply.member("result").into(),
            (None, _) => {}
        }
    }
}

fn revision_named(request: &Frame, params: &Value) -> Option<String> {
    let in_header = || request.http.as_ref()?.header("mcp-protocol-version");
    let named = params["_meta"][REVISION].as_str().or_else(in_header);
    named.map(str::to_owned)
}

fn client_named(request: &Frame, params: &Value) -> Option<TappedClient> {
    let info = (params.get("clientInfo")).unwrap_or(&params["_meta"][CLIENT_INFO]);
    let agent = || request.http.as_ref()?.header("user-agent");
    Some(TappedClient {
        name: info["name"].as_str().or_else(agent)?.to_owned(),
        version: info["version"].as_str().map(str::to_owned),
    })
}

fn greeted_server(reply: &Frame) -> Server {
    let handshake: Parsed = reply.member("result").into();
    let revision = match reply.method.as_deref() {
        Some("initialize") => handshake["protocolVersion"].as_str().unwrap_or_default(),
        _ => MODERN_REVISION,
    };
    server_of(reply, revision, handshake.clone())
}

fn server_of(reply: &Frame, revision: &str, handshake: Parsed) -> Server {
    Server {
        era: match revision < MODERN_REVISION {
            true => Era::Legacy,
            false => Era::Modern,
        },
        revision: revision.to_owned(),
        transport: match reply.http.as_deref() {
            None => Transport::Stdio,
            // HTTP+SSE answers on the stream that it was opened with.
            Some(http) if http.method == "GET" => Transport::Sse,
            Some(_) => Transport::Http,
        },
        address: reply.http.as_ref().and_then(|http| http.url.parse().ok()),
        handshake,
    }
}
