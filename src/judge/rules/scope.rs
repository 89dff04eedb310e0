//! Conditions that settle a clause before its evidence is needed, for [`super::Clause::unless`].

use serde_json::Value;

use super::patterns::network::NetworkScope;
use super::{Evidence, EvidenceKind, Outcome};
use crate::msg;
use crate::protocol::catalog::{Era, List, ListingEnd, Tool, Transport};
use crate::protocol::json::Lookup;

pub fn not_http(evidence: &Evidence) -> Option<Outcome> {
    let is_stdio = evidence.server().transport == Transport::Stdio;
    is_stdio.then(|| Outcome::absent(msg!("verdict-not-http")))
}

pub fn not_stdio(evidence: &Evidence) -> Option<Outcome> {
    let is_stdio = evidence.server().transport == Transport::Stdio;
    (!is_stdio).then(|| Outcome::absent(msg!("verdict-not-stdio")))
}

pub fn not_modern(evidence: &Evidence) -> Option<Outcome> {
    let server = evidence.server();
    let reason = || msg!("verdict-not-modern", revision = &server.revision);
    (server.era != Era::Modern).then(|| Outcome::absent(reason()))
}

/// An app serves `ui://` resources, listed or only linked from a tool.
pub fn not_an_app(evidence: &Evidence) -> Option<Outcome> {
    let catalog = &evidence.catalog;
    let is_ui = |uri: Option<&Value>| {
        uri.and_then(Value::as_str)
            .is_some_and(|uri| uri.starts_with("ui://"))
    };
    let is_app = catalog
        .resources
        .entries
        .iter()
        .any(|entry| is_ui(entry.member("uri")))
        || catalog
            .templates
            .entries
            .iter()
            .any(|entry| is_ui(entry.member("uriTemplate")))
        || catalog
            .tools
            .entries
            .iter()
            .any(|tool| ui_link(tool).is_some());
    if let Some(reason) = evidence
        .unasked(List::Resources)
        .or(evidence.unasked_tools())
    {
        return (!is_app).then(|| Outcome::unjudged(reason));
    }
    let is_known = match catalog.resources.end {
        ListingEnd::Complete => true,
        _ => evidence.server().capability("resources").is_none(),
    };
    match (is_app, is_known) {
        (true, _) => None,
        (false, true) => Some(Outcome::absent(msg!("verdict-not-an-app"))),
        (false, false) => Some(Outcome::unjudged(msg!("verdict-resources-incomplete"))),
    }
}

/// The resource that a tool names as its UI, by either key.
pub fn ui_link(tool: &Tool) -> Option<&str> {
    let meta = tool.definition().member("_meta")?;
    let nested = meta.member("ui").and_then(|ui| ui.member("resourceUri"));
    nested.or_else(|| meta.member("ui/resourceUri"))?.as_str()
}

/// An extension has an `extension.json`, which only its project can show.
pub fn not_an_extension(evidence: &Evidence) -> Option<Outcome> {
    match &evidence.project {
        None => Some(Outcome::unjudged(EvidenceKind::Project.missing())),
        Some(project) if project.is_extension() => None,
        Some(_) => Some(Outcome::absent(msg!("verdict-not-an-extension"))),
    }
}

/// The outcome of a rule about every tool when the list is empty or incomplete. For a whole list it says nothing.
pub fn unlisted_tools(evidence: &Evidence) -> Outcome {
    if let Some(reason) = evidence.unasked_tools() {
        return Outcome::unjudged(reason);
    }
    let tools = &evidence.catalog.tools;
    let has_none = tools.entries.is_empty();
    let is_declared = evidence.server().capability("tools").is_some();
    match tools.end {
        ListingEnd::Complete if !has_none => Outcome::skip(),
        ListingEnd::Complete => Outcome::absent(msg!("verdict-no-tools")),
        ListingEnd::NotAsked | ListingEnd::Refused(_) if has_none && !is_declared => {
            Outcome::absent(msg!("verdict-no-tools"))
        }
        _ => Outcome::unjudged(EvidenceKind::List.missing()),
    }
}

pub fn not_streamable_http(evidence: &Evidence) -> Option<Outcome> {
    let is_streamable = evidence.server().transport == Transport::Http;
    (!is_streamable).then(|| Outcome::absent(msg!("verdict-not-streamable-http")))
}

/// Unjudged where there is no handshake. A modern server is usable without `server/discover`; S-4 reports its failure.
pub fn no_handshake(evidence: &Evidence) -> Option<Outcome> {
    let server = evidence.server();
    let is_missing = server.era == Era::Modern && server.handshake.is_null();
    let unanswered = || is_missing.then(|| Outcome::unjudged(msg!("verdict-no-handshake")));
    unseen_handshake(evidence).or_else(unanswered)
}

/// A tapped client may skip the handshake, or have made it before the tap began.
pub fn unseen_handshake(evidence: &Evidence) -> Option<Outcome> {
    evidence.unseen_handshake().map(Outcome::unjudged)
}

pub fn no_tools(evidence: &Evidence) -> Option<Outcome> {
    let has_none = evidence.catalog.tools.entries.is_empty();
    if let Some(reason) = evidence.unasked_tools().filter(|_| has_none) {
        return Some(Outcome::unjudged(reason));
    }
    let is_undeclared = evidence.server().capability("tools").is_none();
    (has_none && is_undeclared).then(|| Outcome::absent(msg!("verdict-no-tools")))
}

pub fn undeclared(evidence: &Evidence, capability: &str) -> Option<Outcome> {
    let reason = || msg!("evidence-undeclared", capability = capability);
    let is_missing = evidence.server().capability(capability).is_none();
    no_handshake(evidence).or_else(|| is_missing.then(|| Outcome::absent(reason())))
}

pub fn not_local_http(evidence: &Evidence) -> Option<Outcome> {
    let address = evidence.server().address.as_ref();
    let is_remote = address.is_some_and(|it| NetworkScope::of(it) != NetworkScope::Loopback);
    not_http(evidence).or_else(|| is_remote.then(|| Outcome::absent(msg!("evidence-not-local"))))
}

pub fn no_version_header(evidence: &Evidence) -> Option<Outcome> {
    let server = evidence.server();
    let reason = || msg!("verdict-not-modern", revision = &server.revision);
    not_streamable_http(evidence)
        .or_else(|| unseen_handshake(evidence))
        .or_else(|| (!server.has_version_header()).then(|| Outcome::absent(reason())))
}
