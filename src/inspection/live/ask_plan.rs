//! Which asks a server gets, by its era, its transport and what it declares.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::judge::rules::evidence::{
    Ask, Authentication, BAD_CURSOR, OLDEST_EXPECTED_REVISION, UNKNOWN_NAME, UNKNOWN_REVISION,
};
use crate::judge::rules::scope::ui_link;
use crate::protocol::catalog::{Catalog, Era, MODERN_REVISION, Server, Transport};
use crate::sources::session::{Connector, Protocol, Request};

pub const MADE_UP_TOKEN: &str = "mcp-inspect-made-up-token";
/// The `.invalid` domain is reserved, so this origin can never be anyone's.
const FOREIGN_ORIGIN: &str = "https://mcp-inspect.invalid";
const BAD_VERSION: &str = "1999-01-01";
const VERSION_HEADER: &str = "mcp-protocol-version";
const MOST_COMPLETIONS: usize = 5;
const TOOLS_LIST: &str = "tools/list";

#[derive(Clone, Debug, PartialEq)]
pub struct PlannedAsk {
    pub ask: Ask,
    pub route: Route,
    /// `None` for an ask that is not an MCP request.
    pub request: Option<Request>,
}

/// How an ask is sent. Routes that cannot overlap run in this order, so what may kill a server comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    /// The operator's own connection, for the requests that any client would send.
    Session,
    /// Nothing is sent: the answer comes from this machine's table of sockets.
    System,
    /// Connections without the operator's credentials.
    Stranger,
    /// Plain GETs, each made only if an earlier answer calls for it.
    Documents,
    /// A connection opened for this one request.
    Alone,
    /// A second connection, one ask at a time, so that a death has one cause.
    Side,
}

/// Plans only the asks that a wanted rule would read. `is_wanted` is given a rule's id.
pub fn plan_asks(
    catalog: &Catalog,
    connector: &Connector,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<PlannedAsk> {
    let mut plan = AskPlanner {
        catalog,
        server: &catalog.server,
        asks: Vec::new(),
    };
    plan.relist();
    if plan.server.transport != Transport::Stdio {
        plan.guards(connector);
    }
    plan.handshakes(connector);
    plan.ordinary();
    plan.wrong(super::exchange::authentication(connector));

    let mut asks = plan.asks;
    asks.retain(|planned| planned.ask.rules().iter().any(|rule| is_wanted(rule)));
    // The side connection needs its handshake even where no rule reads it.
    let opening = Ask::Handshake(catalog.server.revision.clone());
    let needs_side = |it: &PlannedAsk| it.route == Route::Side || it.ask == Ask::NewSession;
    let uses_side = asks.iter().any(needs_side) || is_wanted("E-2");
    if uses_side && asks.iter().all(|it| it.ask != opening) {
        let request = Some(handshake(&catalog.server.revision));
        asks.insert(
            0,
            PlannedAsk {
                ask: opening,
                route: Route::Side,
                request,
            },
        );
    }
    asks.sort_by_key(|planned| planned.route);
    asks
}

impl PlannedAsk {
    /// The request on one line, without what every request carries.
    pub fn spelled(&self) -> Option<String> {
        let request = self.request.as_ref()?;
        let mut params = request.params.clone();
        params.retain(|key, _| !["capabilities", "clientInfo", "context"].contains(&key.as_str()));
        let params = (!params.is_empty()).then(|| Value::Object(params).to_string());
        let headers = request.headers.iter();
        let headers =
            headers.filter_map(|(name, value)| Some(format!("{name}: {}", value.as_ref()?)));
        let words = [request.method.clone()]
            .into_iter()
            .chain(headers)
            .chain(params);
        Some(words.collect::<Vec<_>>().join("  "))
    }
}

pub fn handshake(revision: &str) -> Request {
    if revision == MODERN_REVISION {
        return Request::ask("server/discover", Value::Null);
    }
    let params = json!({
        "protocolVersion": revision,
        "capabilities": {},
        "clientInfo": {"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")},
    });
    Request {
        envelope: false,
        ..Request::ask("initialize", params)
    }
}

pub fn list_tools() -> Request {
    Request::ask(TOOLS_LIST, Value::Null)
}

struct AskPlanner<'a> {
    catalog: &'a Catalog,
    server: &'a Server,
    asks: Vec<PlannedAsk>,
}

impl AskPlanner<'_> {
    fn add(&mut self, route: Route, ask: Ask, request: impl Into<Option<Request>>) {
        let mut request: Option<Request> = request.into();
        // Stdio carries no headers, and the plan shows only what is sent.
        if let (Some(request), Transport::Stdio) = (&mut request, self.server.transport) {
            request.headers.clear();
        }
        self.asks.push(PlannedAsk {
            ask,
            route,
            request,
        });
    }

    fn declares(&self, capability: &str) -> bool {
        self.server.capability(capability).is_some()
    }

    fn has_tools(&self) -> bool {
        self.declares("tools") || !self.catalog.tools.entries.is_empty()
    }

    fn is_modern(&self) -> bool {
        self.server.era == Era::Modern
    }

    /// The list methods that the server answers.
    fn lists(&self) -> Vec<&'static str> {
        let lists = [
            (self.has_tools(), TOOLS_LIST),
            (self.declares("resources"), "resources/list"),
            (self.declares("prompts"), "prompts/list"),
        ];
        lists
            .into_iter()
            .filter(|(has, _)| *has)
            .map(|(_, method)| method)
            .collect()
    }

    /// A request that the server would serve, so that only the fault added to it can be refused.
    fn harmless(&self) -> Request {
        let fallback = if self.is_modern() {
            "server/discover"
        } else {
            "ping"
        };
        Request::ask(*self.lists().first().unwrap_or(&fallback), Value::Null)
    }

    fn relist(&mut self) {
        for method in self.lists() {
            let capability = self.server.capability(method.trim_end_matches("/list"));
            if method == TOOLS_LIST || capability.is_some_and(|it| it["listChanged"] == true) {
                self.add(
                    Route::Session,
                    Ask::ListAgain(method),
                    Request::ask(method, Value::Null),
                );
            }
        }
    }

    fn guards(&mut self, connector: &Connector) {
        if connector.target().is_local() {
            self.add(Route::System, Ask::Sockets, None);
        }
        let opening = handshake(&self.server.revision);
        self.add(Route::Stranger, Ask::AnonymousHandshake, opening);
        self.add(Route::Stranger, Ask::AnonymousList, self.harmless());
        if super::exchange::authentication(connector) != Authentication::Anonymous {
            let bearer = format!("Bearer {MADE_UP_TOKEN}");
            let request = self.harmless().with_header("authorization", Some(&bearer));
            self.add(Route::Stranger, Ask::MadeUpToken, request);
        }
        for ask in [Ask::ResourceMetadata, Ask::AuthorizationServer, Ask::Health] {
            self.add(Route::Documents, ask, None);
        }
    }

    fn handshakes(&mut self, connector: &Connector) {
        let own = self.server.revision.clone();
        let was_detected = connector.options().protocol == Protocol::Auto;
        let modern = (!was_detected).then_some(MODERN_REVISION);
        let others = [OLDEST_EXPECTED_REVISION, UNKNOWN_REVISION]
            .into_iter()
            .chain(modern);
        for revision in others.filter(|revision| *revision != own) {
            self.add(
                Route::Alone,
                Ask::Handshake(revision.to_owned()),
                handshake(revision),
            );
        }
        if self.server.transport != Transport::Stdio && !self.is_modern() {
            self.add(Route::Alone, Ask::NewSession, handshake(&own));
        }
        self.add(Route::Side, Ask::Handshake(own.clone()), handshake(&own));
    }

    fn ordinary(&mut self) {
        if self.has_tools() {
            self.add(Route::Side, Ask::ListElsewhere, list_tools());
            let french = list_tools()
                .with_meta("io.modelcontextprotocol/acceptLanguage", "fr".into())
                .with_header("accept-language", Some("fr"));
            self.add(Route::Side, Ask::ListIn("fr".to_owned()), french);
        }
        let listed = self
            .catalog
            .resources
            .entries
            .iter()
            .filter_map(|it| it["uri"].as_str());
        let linked = self
            .catalog
            .tools
            .entries
            .iter()
            .filter_map(|tool| ui_link(tool));
        let pages: BTreeSet<_> = listed
            .chain(linked)
            .filter(|it| it.starts_with("ui://"))
            .collect();
        for uri in pages {
            let request = Request::ask("resources/read", json!({"uri": uri}));
            self.add(Route::Side, Ask::ReadUi(uri.to_owned()), request);
        }
        if self.declares("completions") {
            for (reference, argument) in completable(self.catalog).take(MOST_COMPLETIONS) {
                self.add(
                    Route::Side,
                    Ask::Complete(argument.to_owned()),
                    complete(&reference, argument),
                );
            }
        }
        if !self.is_modern() {
            self.add(Route::Side, Ask::Ping, Request::ask("ping", Value::Null));
        }
    }

    fn wrong(&mut self, authentication: Authentication) {
        if self.server.transport != Transport::Stdio {
            self.wrong_headers(authentication);
        }
        if self.is_modern() {
            let request = self.harmless();
            let request = request.with_meta(
                "io.modelcontextprotocol/protocolVersion",
                UNKNOWN_REVISION.into(),
            );
            let request = request.with_header(VERSION_HEADER, Some(UNKNOWN_REVISION));
            // This ask needs its own connection: on stdio, the TypeScript SDK reads the revision
            // from the first request.
            self.add(Route::Alone, Ask::UnknownEnvelope, request);
        }
        for method in self.lists().into_iter().take(1) {
            self.add(
                Route::Side,
                Ask::BadCursor(method),
                Request::ask(method, json!({"cursor": BAD_CURSOR})),
            );
        }
        // A server could list the name that we take for unknown, and an ask never runs a tool.
        if self.has_tools() && self.catalog.tool_named(UNKNOWN_NAME).is_none() {
            let params = json!({"name": UNKNOWN_NAME, "arguments": {}});
            self.add(
                Route::Side,
                Ask::UnknownTool,
                Request::ask("tools/call", params),
            );
        }
        if self.declares("resources") {
            let params = json!({"uri": "mcp-inspect://unknown/resource"});
            self.add(
                Route::Side,
                Ask::UnknownResource,
                Request::ask("resources/read", params),
            );
        }
        if self.declares("completions") {
            let reference = json!({"type": "ref/prompt", "name": UNKNOWN_NAME});
            self.add(
                Route::Side,
                Ask::UnknownCompletion,
                complete(&reference, "name"),
            );
        }
        self.add(
            Route::Side,
            Ask::UnknownMethod,
            Request::ask("mcp-inspect/unknown", Value::Null),
        );
        if self.server.transport == Transport::Stdio {
            self.add(Route::Side, Ask::CloseStdin, None);
        }
    }

    fn wrong_headers(&mut self, authentication: Authentication) {
        let with = |name, value| self.harmless().with_header(name, Some(value));
        let (origin, version) = (
            with("origin", FOREIGN_ORIGIN),
            with(VERSION_HEADER, BAD_VERSION),
        );
        let method = with("mcp-method", "resources/templates/list");
        self.add(Route::Side, Ask::ForeignOrigin, origin);
        if self.server.has_version_header() {
            self.add(Route::Side, Ask::BadVersionHeader, version);
        }
        if self.is_modern() && self.server.transport == Transport::Http {
            self.add(Route::Side, Ask::MismatchedHeader, method);
        }
        if authentication != Authentication::Anonymous && !self.is_modern() {
            self.add(
                Route::Side,
                Ask::SessionAlone,
                Request {
                    credentials: false,
                    ..self.harmless()
                },
            );
        }
    }
}

fn complete(reference: &Value, argument: &str) -> Request {
    let params = json!({"ref": reference, "argument": {"name": argument, "value": ""}});
    Request::ask("completion/complete", params)
}

/// The first argument of each prompt and template.
fn completable(catalog: &Catalog) -> impl Iterator<Item = (Value, &str)> {
    let prompts = catalog.prompts.entries.iter().filter_map(|prompt| {
        let reference = json!({"type": "ref/prompt", "name": prompt["name"].as_str()?});
        Some((reference, prompt["arguments"][0]["name"].as_str()?))
    });
    let templates = catalog.templates.entries.iter().filter_map(|template| {
        let uri = template["uriTemplate"].as_str()?;
        let variable = uri.split_once('{')?.1.split(['}', ',', '*', ':']).next()?;
        let variable = variable.trim_start_matches(['+', '#', '.', '/', ';', '?', '&']);
        Some((json!({"type": "ref/resource", "uri": uri}), variable))
    });
    prompts.chain(templates)
}
