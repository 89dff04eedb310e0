//! From a recording's lines back to its frames, and from those to what was served.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde_json::Value;

use super::Replay;
use super::line::Entry;
use super::remarks::Remarks;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::snapshot::{FileKind, damage};
use crate::protocol::catalog::translation::ListedTranslations;
use crate::protocol::catalog::{
    Catalog, Era, List, Listing, ListingEnd, MODERN_REVISION, Pager, Server, Tool, Transport,
};
use crate::protocol::json::Parsed;
use crate::protocol::wire::{Direction, Frame, Kind, Origin, Pairing, WireLog};

const ACCEPT_LANGUAGE: &str = "io.modelcontextprotocol/acceptLanguage";

pub(super) fn replay(text: &str, log: WireLog) -> Result<Replay, Message> {
    let (mut served, mut cut_short) = (Served::default(), false);
    let mut remarks = Remarks::default();
    log.trim();
    // Numbers move where the recorder missed frames, or someone took lines out.
    let (mut numbers, mut connections) = (HashMap::new(), HashMap::new());
    let lines = text.lines().enumerate();
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
    let header = lines.next().map_or("", |(_, header)| header);
    serde_json::from_str::<Value>(header).map_err(|error| damage(&error, 0))?;
    while let Some((index, line)) = lines.next() {
        let is_last = lines.peek().is_none();
        // After a power cut, a file may end in zeros where its last bytes were to go.
        let mut line = match Entry::parse(line.trim_end_matches('\0')) {
            Ok(Entry::Frame(line)) => line,
            Ok(Entry::Remark(remark)) => {
                remarks.read(remark, &numbers, &log);
                continue;
            }
            Err(error) if is_last && error.is_eof() => {
                cut_short = true;
                break;
            }
            Err(error) => return Err(damage(&error, index)),
        };
        line.answers = line.answers.and_then(|pairing| {
            let request = *numbers.get(&pairing.request)?;
            Some(Pairing { request, ..pairing })
        });
        let number = line.number;
        let damaged = || {
            msg!(
                "stored-damaged",
                line = (index + 1).to_string(),
                column = "1"
            )
        };
        let mut frame = line.into_frame().ok_or_else(damaged)?;
        frame.connection = *connections
            .entry(frame.connection)
            .or_insert_with(|| log.next_connection());
        let frame = log.push_recorded(frame);
        numbers.insert(number, frame.number);
        served.observe(&frame);
    }
    let connection = served.finish();
    let after_frame = connection
        .as_ref()
        .map_or(0, |it| remarks.start_of(it.after_frame));
    let lost_a_run = remarks.lost_a_run;
    let (asks, probes) = remarks.since(after_frame);
    let (catalog, listed) = connection.and_then(Connection::finish).unzip();
    Ok(Replay {
        kind: FileKind::Recording,
        catalog,
        listed: listed.unwrap_or_default(),
        asks: asks.map(Arc::new),
        probes: probes.map(Arc::new),
        after_frame,
        log,
        cut_short,
        lost_a_run,
    })
}

/// What each connection brought back.
#[derive(Default)]
struct Served(BTreeMap<u32, Connection>);

impl Served {
    fn observe(&mut self, frame: &Frame) {
        let connection = self
            .0
            .entry(frame.connection)
            .or_insert_with(|| Connection::new(frame));
        let method = frame.method.as_deref().unwrap_or_default();
        let list = List::of_method(method);
        let is_handshake = matches!(method, "initialize" | "server/discover");
        let is_reply = frame.direction == Direction::Received && frame.is_reply();
        let is_request = frame.direction == Direction::Sent && frame.kind == Kind::Request;
        match (frame.origin, list) {
            (Origin::Operator, Some(list)) if is_request => connection.lists.ask(list, frame),
            (Origin::Operator, Some(list)) if is_reply => connection.listed(list, frame),
            (Origin::Operator, None) if is_handshake && is_reply && frame.kind == Kind::Result => {
                connection.server = Some(server(frame, frame.member("result").into()));
            }
            (Origin::Ask, _) if is_request && (list.is_some() || is_handshake) => {
                connection.asked_in_a_language(list, frame);
            }
            (Origin::Ask, _) if is_reply => connection.translated(list, frame),
            _ => {}
        }
    }

    /// The last that listed its tools: a restart that failed leaves the last good list, as it does
    /// on screen.
    fn finish(self) -> Option<Connection> {
        let greeted = self.0.into_values().filter(|it| it.server.is_some());
        greeted.max_by_key(|it| it.lists.tools.ended.is_some())
    }
}

struct Connection {
    after_frame: u64,
    server: Option<Server>,
    lists: Lists,
    /// What was asked for again, by language: the lists, and the result of `server/discover`.
    translations: HashMap<String, (Lists, Parsed)>,
    /// The language that each open request asked for, by the number of its frame.
    languages: HashMap<u64, String>,
}

impl Connection {
    fn new(first: &Frame) -> Self {
        Self {
            after_frame: first.number.saturating_sub(1),
            server: None,
            lists: Lists::default(),
            translations: HashMap::new(),
            languages: HashMap::new(),
        }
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
        let language = reply
            .answers
            .and_then(|it| self.languages.remove(&it.request));
        match (language.and_then(|it| self.translations.get_mut(&it)), list) {
            (Some((lists, _)), Some(list)) => lists.take(list, reply),
            (Some((_, handshake)), None) => *handshake = reply.member("result").into(),
            (None, _) => {}
        }
    }

    fn listed(&mut self, list: List, reply: &Frame) {
        // Only a modern server can be listed with no handshake.
        self.server
            .get_or_insert_with(|| server(reply, Parsed::default()));
        self.lists.take(list, reply);
    }

    fn finish(self) -> Option<(Catalog, ListedTranslations)> {
        let mut catalog = self.lists.finish(self.server?);
        let is_declared = catalog
            .server
            .capability(List::Tools.capability())
            .is_some();
        if !is_declared && catalog.tools.end.is_unknown_method() {
            catalog.tools.end = ListingEnd::NotAsked;
        }
        let mut listed = ListedTranslations::default();
        for (language, (lists, handshake)) in self.translations {
            let server = Server {
                handshake,
                ..Server::default()
            };
            listed.insert(&language, &lists.finish(server), &catalog);
        }
        Some((catalog, listed))
    }
}

#[derive(Default)]
struct Lists {
    tools: Pages<Tool>,
    others: HashMap<List, Pages<Parsed>>,
}

impl Lists {
    fn ask(&mut self, list: List, request: &Frame) {
        match list {
            List::Tools => self.tools.ask(request, Pager::new(list, Tool::new)),
            _ => self
                .others
                .entry(list)
                .or_default()
                .ask(request, Pager::new(list, Parsed::from)),
        }
    }

    fn take(&mut self, list: List, reply: &Frame) {
        match list {
            List::Tools => self.tools.take(reply),
            _ => self.others.entry(list).or_default().take(reply),
        }
    }

    fn finish(mut self, server: Server) -> Catalog {
        let mut other = |list| self.others.remove(&list).unwrap_or_default().finish();
        Catalog {
            resources: other(List::Resources),
            templates: other(List::Templates),
            prompts: other(List::Prompts),
            tools: self.tools.finish(),
            server: Arc::new(server),
        }
    }
}

struct Pages<T> {
    ended: Option<Listing<T>>,
    under_way: Option<Pager<T>>,
}

// Deriving it would demand it of `T`.
impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self {
            ended: None,
            under_way: None,
        }
    }
}

impl<T: PartialEq> Pages<T> {
    fn ask(&mut self, request: &Frame, fresh: Pager<T>) {
        if request.member("params").to_value()["cursor"].is_null() {
            self.under_way = Some(fresh);
        }
    }

    fn take(&mut self, reply: &Frame) {
        let Some(mut pager) = self.under_way.take() else {
            return;
        };
        let end = match reply.kind {
            Kind::Error => Some(ListingEnd::Refused(reply.member("error").to_value())),
            _ => pager.take(&reply.member("result"), reply.bytes.len()),
        };
        match end {
            Some(end) => self.ended = Some(pager.finish(end)),
            None => self.under_way = Some(pager),
        }
    }

    fn finish(self) -> Listing<T> {
        let unfinished = ListingEnd::Failed(msg!("recording-list-unfinished"));
        let partial = self.under_way.map(|pager| pager.finish(unfinished));
        self.ended.or(partial).unwrap_or_default()
    }
}

fn server(reply: &Frame, handshake: Parsed) -> Server {
    let agreed = handshake["protocolVersion"].as_str();
    let is_legacy = reply.method.as_deref() == Some("initialize");
    let revision = if is_legacy {
        agreed.unwrap_or_default()
    } else {
        MODERN_REVISION
    };
    Server {
        era: if is_legacy && revision < MODERN_REVISION {
            Era::Legacy
        } else {
            Era::Modern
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
