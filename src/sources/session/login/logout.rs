//! Forgetting logins, and revoking their tokens where the authorization server offers that (RFC 7009).

use std::path::Path;
use std::time::Duration;

use http::{Method, Request, header};
use serde_json::Value;
use url::Url;
use url::form_urlencoded::Serializer;

use super::client_authentication::RegisteredClient;
use super::store::{Store, StoredLogin};
use super::traffic::LoginTraffic;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::wire::{Origin, WireLog, mask_address};
use crate::sources::session::logger::FrameLogger;
use crate::system::target::Endpoint;

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Default, PartialEq)]
pub struct LoggedOut {
    pub forgotten: usize,
    pub revoked: usize,
    /// One for each login whose tokens may still work.
    pub warnings: Vec<Message>,
}

/// Removes the stored logins of one server, or all of them. They go even if they cannot be revoked,
/// except those that a logout with their client's secret could still revoke.
pub async fn log_out(
    folder: &Path,
    server: Option<&Endpoint>,
    log: &WireLog,
) -> Result<LoggedOut, Message> {
    if !folder.exists() {
        return Ok(LoggedOut::default());
    }
    let address = server.map(Endpoint::address);
    let taken = Store::lock(folder).await?.take(address.as_ref())?;
    let mut done = LoggedOut {
        forgotten: taken.logins.len() + taken.damaged_files,
        ..LoggedOut::default()
    };
    for (issuer, login) in &taken.logins {
        let own = || login.resource.parse().ok().map(Endpoint::new);
        let Some(endpoint) = server.cloned().or_else(own) else {
            continue;
        };
        // The operator's secret is for the server and the client that were named, and goes to no other.
        let client = &login.credentials.client_id;
        let is_named =
            server.is_some_and(|it| it.oauth.client_id.as_ref().is_none_or(|id| id == client));
        if is_named || !login.needs_given_secret {
            let revoked = revoke_in_time(issuer, login, &endpoint, log).await;
            // An entry may not record that it needs the operator's secret, which then shows only in the refusal.
            let lacks_secret = login.client_secret.is_none()
                && login.authentication.is_none()
                && revoked.as_ref().is_err_and(refuses_client);
            if is_named || !lacks_secret {
                done.count(issuer, revoked);
                continue;
            }
        }
        Store::lock(folder).await?.save(issuer, login)?;
        done.forgotten -= 1;
        let address = mask_address(&login.resource);
        (done.warnings).push(msg!("logout-kept", address = address, client = client));
    }
    Ok(done)
}

impl LoggedOut {
    pub(super) async fn revoke(
        &mut self,
        issuer: &str,
        login: &StoredLogin,
        endpoint: &Endpoint,
        log: &WireLog,
    ) {
        self.count(issuer, revoke_in_time(issuer, login, endpoint, log).await);
    }

    fn count(&mut self, issuer: &str, revoked: Result<(), Failure>) {
        let cause = match revoked {
            Ok(()) => return self.revoked += 1,
            Err(failure) => failure.message(),
        };
        (self.warnings).push(msg!("logout-not-revoked", issuer = issuer, cause = cause));
    }
}

fn refuses_client(failure: &Failure) -> bool {
    matches!(failure, Failure::Status { status, body } if *status == 401 || body.contains("invalid_client"))
}

async fn revoke_in_time(
    issuer: &str,
    login: &StoredLogin,
    endpoint: &Endpoint,
    log: &WireLog,
) -> Result<(), Failure> {
    (login.secrets()).for_each(|secret| log.masker().remember(&secret));
    let traffic = LoginTraffic::new(endpoint, &FrameLogger::new(log, Origin::Operator));
    let revoking = revoke_tokens(issuer, login, endpoint, &traffic);
    let revoked = tokio::time::timeout(PATIENCE, revoking).await;
    revoked.unwrap_or(Err(Failure::TimedOut(PATIENCE)))
}

async fn revoke_tokens(
    issuer: &str,
    login: &StoredLogin,
    endpoint: &Endpoint,
    traffic: &LoginTraffic,
) -> Result<(), Failure> {
    let metadata = metadata_of(issuer, traffic).await?;
    let not_offered = || Failure::Protocol(msg!("logout-not-offered"));
    let address = metadata["revocation_endpoint"]
        .as_str()
        .ok_or_else(not_offered)?;
    let offered = (metadata.get("revocation_endpoint_auth_methods_supported"))
        .unwrap_or(&metadata["token_endpoint_auth_methods_supported"]);
    let (id, secret) = (
        login.credentials.client_id.clone(),
        login.client_secret.clone(),
    );
    let client =
        RegisteredClient::new(id, secret, &endpoint.oauth, issuer).map_err(Failure::Settings)?;
    traffic.authenticate_as(client.choosing(login.authentication, offered));
    let tokens = [
        ("refresh_token", login.refresh_token()),
        ("access_token", login.access_token()),
    ];
    let mut has_revoked = false;
    for (hint, token) in tokens
        .iter()
        .filter_map(|(hint, token)| Some((*hint, token.as_ref()?)))
    {
        let form = Serializer::new(String::new())
            .extend_pairs([("token", token.as_str()), ("token_type_hint", hint)])
            .finish();
        let reply = traffic
            .send(request(Method::POST, address, form)?, false)
            .await?;
        let body = String::from_utf8_lossy(reply.body());
        // A server that revokes refresh tokens need not be able to revoke access tokens.
        let is_excused = has_revoked && body.contains("unsupported_token_type");
        if !reply.status().is_success() && !is_excused {
            return Err(traffic.refusal(&reply));
        }
        has_revoked = true;
    }
    Ok(())
}

/// The issuer's metadata, or null if it has none. The issuer is asked directly, since the MCP server may be gone.
async fn metadata_of(issuer: &str, traffic: &LoginTraffic) -> Result<Value, Failure> {
    let Ok(url) = Url::parse(issuer) else {
        return Ok(Value::Null);
    };
    let (origin, path) = (
        url.origin().ascii_serialization(),
        url.path().trim_end_matches('/'),
    );
    let mut addresses = vec![
        format!("{origin}/.well-known/oauth-authorization-server{path}"),
        format!("{origin}/.well-known/openid-configuration{path}"),
        format!("{origin}{path}/.well-known/openid-configuration"),
    ];
    addresses.dedup();
    for address in addresses {
        let reply = traffic
            .send(request(Method::GET, &address, String::new())?, true)
            .await?;
        let metadata: Value = serde_json::from_slice(reply.body()).unwrap_or_default();
        if metadata["issuer"] == issuer {
            return Ok(metadata);
        }
    }
    traffic.take_outage().map_or(Ok(Value::Null), Err)
}

fn request(method: Method, address: &str, form: String) -> Result<Request<Vec<u8>>, Failure> {
    let mut request = Request::builder().method(method).uri(address);
    if !form.is_empty() {
        request = request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
    }
    let unusable = |_| Failure::Protocol(msg!("login-unsafe-address", address = address));
    request.body(form.into()).map_err(unusable)
}
