//! The documents beside an HTTP server: its login's metadata, and `/health`.
//!
//! A server must not be able to send us wherever it likes. Its own host is read, and the
//! authorization server that the operator has logged in to, and nothing else.

use url::Url;

use super::exchange::{in_frame, patience};
use crate::base::i18n::Message;
use crate::judge::rules::evidence::{Ask, Asks, ObservedAnswer, ObservedReply};
use crate::judge::rules::traffic_patterns::login::challenge_parameter;
use crate::msg;
use crate::sources::session::{Connector, LoginState, Session};

const RESOURCE: &str = "/.well-known/oauth-protected-resource";
const OAUTH: &str = "/.well-known/oauth-authorization-server";
const OPENID: &str = "/.well-known/openid-configuration";

/// The addresses where the document may be, in the order that clients try. Empty if it is not needed.
pub fn addresses(ask: &Ask, asks: &Asks, session: &Session) -> Result<Vec<Url>, Message> {
    let Some(server) = session.server().address.clone() else {
        return Ok(Vec::new());
    };
    match ask {
        Ask::ResourceMetadata => resource_metadata(asks, &server),
        Ask::AuthorizationServer => authorization_server(asks, &server, session.connector()),
        _ if asks.gives_version_to_anyone() => Ok(Vec::new()),
        _ => Ok(vec![at(&server, "/health")]),
    }
}

fn resource_metadata(asks: &Asks, server: &Url) -> Result<Vec<Url>, Message> {
    let refusal = asks
        .anonymous()
        .and_then(|(_, reply)| reply.http.as_deref());
    let named = refusal.and_then(|http| challenge_parameter(http, "resource_metadata"));
    match named.and_then(|it| server.join(it).ok()) {
        Some(named) if is_beside(&named, server) => Ok(vec![named]),
        Some(named) => Err(elsewhere(&named)),
        None => Ok(distinct(vec![
            at(server, &format!("{RESOURCE}{}", path(server))),
            at(server, RESOURCE),
        ])),
    }
}

fn authorization_server(
    asks: &Asks,
    server: &Url,
    connector: &Connector,
) -> Result<Vec<Url>, Message> {
    let metadata = asks.result(&Ask::ResourceMetadata);
    let Some(named) = metadata.and_then(|it| it["authorization_servers"][0].as_str()) else {
        return Ok(Vec::new());
    };
    let issuer = Url::parse(named).map_err(|_| msg!("ask-not-an-address", address = named))?;
    let is_trusted = match connector.login_state() {
        LoginState::LoggedIn { issuer: own, .. } => {
            Url::parse(&own).is_ok_and(|it| it.origin() == issuer.origin())
        }
        _ => false,
    };
    if !is_trusted && !is_beside(&issuer, server) {
        return Err(elsewhere(&issuer));
    }
    let path = path(&issuer);
    let paths = [
        format!("{OAUTH}{path}"),
        format!("{OPENID}{path}"),
        format!("{path}{OPENID}"),
    ];
    Ok(distinct(
        paths.iter().map(|path| at(&issuer, path)).collect(),
    ))
}

fn is_beside(address: &Url, server: &Url) -> bool {
    matches!(address.scheme(), "http" | "https") && address.host() == server.host()
}

fn elsewhere(address: &Url) -> Message {
    msg!(
        "ask-elsewhere",
        host = address.host_str().unwrap_or(address.scheme())
    )
}

fn path(address: &Url) -> &str {
    address.path().trim_end_matches('/')
}

fn at(base: &Url, path: &str) -> Url {
    let mut address = base.clone();
    address.set_path(path);
    address.set_query(None);
    address.set_fragment(None);
    address
}

fn distinct(mut addresses: Vec<Url>) -> Vec<Url> {
    addresses.dedup();
    addresses
}

/// The reply of the first address that serves a JSON object, or else how the last one failed.
pub async fn first_found(connector: &Connector, addresses: Vec<Url>) -> Option<ObservedReply> {
    let (mut last, wait) = (None, patience(connector));
    for address in addresses {
        let reply = match tokio::time::timeout(wait, connector.fetch(address)).await {
            Ok(Ok(frame)) => match frame
                .json()
                .filter(|it| it.is_object() && frame.status() == Some(200))
            {
                Some(document) => return Some(in_frame(ObservedAnswer::Result(document), &frame)),
                None => in_frame(ObservedAnswer::Status, &frame),
            },
            Ok(Err(failure)) => return Some(ObservedAnswer::Failed(failure.message()).into()),
            Err(_) => return Some(ObservedAnswer::Silent(wait).into()),
        };
        last = Some(reply);
    }
    last
}
