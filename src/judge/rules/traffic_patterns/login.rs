//! The challenges and documents of an OAuth login.

use serde_json::Value;

use crate::judge::rules::evidence::{Asks, Authentication, Evidence, Observed};
use crate::judge::rules::{Outcome, scope};
use crate::msg;
use crate::pattern;
use crate::protocol::wire::{Direction, Http, Purpose};

/// A parameter of `WWW-Authenticate`, such as `scope`.
pub fn challenge_parameter<'a>(http: &'a Http, name: &str) -> Option<&'a str> {
    let challenges = http
        .headers
        .iter()
        .filter(|(key, _)| key == "www-authenticate");
    let pairs = pattern!(r#"([A-Za-z_]+) *= *(?:"([^"]*)"|([^ ,]+))"#);
    let mut pairs = challenges.flat_map(|(_, value)| pairs.captures_iter(value));
    let pair = pairs.find(|pair| pair[1].eq_ignore_ascii_case(name))?;
    Some(pair.get(2).or(pair.get(3))?.as_str())
}

/// Metadata or a token reply, whether a login or an ask fetched it.
pub fn document(observed: &Observed) -> Option<&Value> {
    let (frame, http) = (&observed.frame, observed.frame.http.as_ref()?);
    let is_document = frame.direction == Direction::Received && http.purpose != Purpose::Mcp;
    (observed.json.as_ref()).filter(|_| is_document && http.status == Some(200))
}

pub fn scopes_supported(metadata: &Value) -> Option<impl Iterator<Item = &str>> {
    let scopes = metadata.get("scopes_supported")?.as_array()?;
    Some(scopes.iter().filter_map(Value::as_str))
}

/// For [`crate::judge::rules::Clause::unless`]: no login is in play over stdio, nor on a server that has
/// served an anonymous caller.
pub fn not_protected(evidence: &Evidence) -> Option<Outcome> {
    let is_open = |asks: &Asks| asks.authentication == Authentication::Anonymous;
    let open = || evidence.asks.as_deref().filter(|asks| is_open(asks));
    scope::not_http(evidence).or_else(|| open().map(|_| takes_no_login()))
}

pub fn takes_no_login() -> Outcome {
    Outcome::absent(msg!("evidence-no-login"))
}
