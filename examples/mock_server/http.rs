//! Streamable HTTP and HTTP+SSE on loopback, one thread and one request a connection.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use crate::answers::{self, LEGACY};
use crate::channel::Channel;
use crate::exchange::Exchange;
use crate::script::{Era, Received, Record, Sessions, Transport};
use crate::server::{Listener, Server, locked};

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";

/// The open HTTP+SSE streams, by the route that posts to each.
type Streams = Mutex<HashMap<String, Arc<Channel>>>;

pub fn serve(server: &Arc<Server>) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, server.script.port))?;
    let address = listener.local_addr()?;
    server.origin.get_or_init(|| format!("http://{address}"));
    println!("{}", url(server));
    let streams = Arc::new(Streams::default());
    for socket in listener.incoming() {
        let (socket, server, streams) = (socket?, server.clone(), streams.clone());
        thread::spawn(move || connection(&server, &streams, socket));
    }
    Ok(())
}

fn url(server: &Server) -> String {
    match server.script.transport {
        Transport::Sse => format!("{}/sse", server.origin()),
        _ => format!("{}/mcp", server.origin()),
    }
}

fn connection(server: &Arc<Server>, streams: &Streams, socket: TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut reader = BufReader::new(socket.try_clone()?);
    let received = read_request(&mut reader)?;
    server.log(&Record::Received(received.clone()));
    let channel = Arc::new(Channel::response(socket));
    let exchange = Exchange::new(server, received, &channel);
    let (id, over) = (exchange.message["id"].clone(), exchange.over.clone());
    let is_modern_request = exchange.is_request() && exchange.is_modern();
    route(exchange, streams);

    // Only the modern era cancels a request by closing its stream.
    io::copy(&mut reader, &mut io::sink()).ok();
    locked(&server.listeners).retain(|listener| !Arc::ptr_eq(&listener.channel, &channel));
    let unanswered = locked(&server.running)
        .get(&id.to_string())
        .is_some_and(|latest| Arc::ptr_eq(latest, &over));
    if is_modern_request
        && server.script.transport == Transport::Http
        && unanswered
        && !over.swap(true, Ordering::Relaxed)
    {
        server.log(&Record::Abandoned(id));
    }
    Ok(())
}

fn read_request(reader: &mut impl BufRead) -> io::Result<Received> {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        if reader.read_until(b'\n', &mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(io::Error::other)?;
    let (method, path) = (
        request.method.unwrap_or_default(),
        request.path.unwrap_or_default(),
    );
    let lossy = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let mut received = Received {
        text: String::new(),
        route: Some(format!("{method} {path}")),
        headers: (request.headers.iter())
            .map(|header| (header.name.to_ascii_lowercase(), lossy(header.value)))
            .collect(),
    };
    let length = received
        .header("content-length")
        .and_then(|length| length.parse().ok());
    reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut received.text)?;
    Ok(received)
}

fn route(mut exchange: Exchange, streams: &Streams) {
    let (server, channel) = (exchange.server.clone(), exchange.channel.clone());
    let full_route = exchange.received.route.clone().unwrap_or_default();
    let route = full_route.split('?').next().unwrap_or_default();
    let end = |status, body: &str| {
        channel.status(status);
        channel.body(body);
        channel.finish();
    };
    if let Some(rule) = server.rule_for(route, &Value::Null, &exchange.received) {
        exchange.perform(&server.script.rules[rule].steps);
        return channel.finish();
    }
    if let Some(document) = metadata(&server, route) {
        return end(200, &document.to_string());
    }
    if let Some(status) = refusal(&exchange) {
        return end(status, "");
    }
    let has_sessions = server.script.sessions != Sessions::None;
    match (server.script.transport, route) {
        (Transport::Http, "POST /mcp" | "GET /mcp" | "DELETE /mcp")
            if let Some((status, problem)) = legacy_refusal(&exchange) =>
        {
            let error = answers::error(-32600, problem);
            end(
                status,
                &json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string(),
            );
        }
        (Transport::Http, "POST /mcp") => exchange.start(),
        (Transport::Http, "GET /mcp") if !exchange.is_modern() => {
            let mut listeners = locked(&server.listeners);
            channel.keep_open();
            listeners.push(Listener {
                channel,
                subscription: None,
            });
        }
        (Transport::Http, "DELETE /mcp") if has_sessions && !exchange.is_modern() => {
            let id = exchange.received.header("mcp-session-id");
            locked(&server.sessions).remove(id.unwrap_or_default());
            end(200, "");
        }
        (Transport::Http, "GET /mcp" | "DELETE /mcp") | (Transport::Sse, "POST /sse") => {
            end(405, "")
        }
        (Transport::Sse, "GET /sse") => {
            let endpoint = format!("/messages?stream={}", server.next_serial());
            locked(streams).insert(format!("POST {endpoint}"), channel.clone());
            channel.keep_open();
            channel.event("endpoint", &endpoint);
        }
        _ => match locked(streams).get(&full_route) {
            Some(stream) => {
                exchange.channel = stream.clone();
                exchange.start();
                end(202, "");
            }
            None => end(404, ""),
        },
    }
}

/// What a protected server publishes. Its authorization endpoints are the script's to serve.
fn metadata(server: &Server, route: &str) -> Option<Value> {
    server.script.token.as_ref()?;
    let (origin, path) = (server.origin(), route.strip_prefix("GET ")?);
    if path.starts_with(RESOURCE_METADATA) {
        return Some(json!({
            "resource": url(server),
            "authorization_servers": [origin],
            "scopes_supported": ["mock:use"],
        }));
    }
    (path == "/.well-known/oauth-authorization-server").then(|| {
        json!({
            "issuer": origin,
            "authorization_endpoint": format!("{origin}/authorize"),
            "token_endpoint": format!("{origin}/token"),
            "registration_endpoint": format!("{origin}/register"),
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
        })
    })
}

/// A foreign origin, or a missing token.
fn refusal(exchange: &Exchange) -> Option<u16> {
    let (server, received) = (&exchange.server, &exchange.received);
    if received
        .header("origin")
        .is_some_and(|origin| origin != server.origin())
    {
        return Some(403);
    }
    let expected = format!("Bearer {}", server.script.token.as_ref()?);
    (received.header("authorization") != Some(&expected)).then(|| {
        let metadata = format!("{}{RESOURCE_METADATA}", server.origin());
        let challenge = format!(r#"Bearer resource_metadata="{metadata}", scope="mock:use""#);
        exchange.channel.header("WWW-Authenticate", &challenge);
        401
    })
}

/// A revision or a session that a legacy server does not know.
fn legacy_refusal(exchange: &Exchange) -> Option<(u16, &'static str)> {
    let (server, received) = (&exchange.server, &exchange.received);
    // The era probe goes through to the rules, so that a script can mishandle it.
    let is_probe = server.script.era == Era::Legacy && exchange.method() == "server/discover";
    if is_probe {
        exchange.channel.status(400);
    }
    if is_probe || exchange.is_modern() || exchange.method() == "initialize" {
        return None;
    }
    let revision = received.header("mcp-protocol-version");
    if revision.is_some_and(|revision| !LEGACY.contains(&revision)) {
        return Some((400, "This protocol version is not supported"));
    }
    match received.header("mcp-session-id") {
        _ if server.script.sessions == Sessions::None => None,
        None => Some((400, "Mcp-Session-Id is missing")),
        Some(id) => (!locked(&server.sessions).contains(id)).then_some((404, "No such session")),
    }
}
