//! The session that a handshake was given.

use url::Url;

use super::{Frame, Kind, WireLog};

/// The session id from the reply's header or, for HTTP+SSE, from the address that the request went to.
pub fn session_given(reply: &Frame, log: &WireLog) -> Option<String> {
    if let Some(id) = reply.http.as_ref()?.header("mcp-session-id") {
        return Some(id.to_owned());
    }
    let pairing = reply.answers.filter(|_| reply.kind == Kind::Result)?;
    let address = Url::parse(&log.get(pairing.request)?.http.as_ref()?.url).ok()?;
    let mut pairs = address.query_pairs();
    let (_, id) = pairs.find(|(key, _)| key.to_ascii_lowercase().starts_with("session"))?;
    Some(id.into_owned())
}
