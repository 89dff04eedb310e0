//! How we prove who we are to the token and revocation endpoints. rmcp chooses from the server's
//! metadata alone, so its requests are given our choice on their way out.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::{HeaderMap, HeaderValue, header};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::form_urlencoded::{self, Serializer};

use super::assertion::SigningKey;
use crate::base::i18n::Message;
use crate::protocol::wire::Masker;
use crate::system::target::OAuthClient;

const JWT_BEARER: &str = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";

/// A `token_endpoint_auth_method` that a registration may give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Method {
    None,
    ClientSecretBasic,
    ClientSecretPost,
}

#[derive(Clone)]
pub(super) struct RegisteredClient {
    id: String,
    secret: Option<String>,
    method: Method,
    /// The key that signs an assertion, which takes the place of a secret.
    key: Option<Arc<SigningKey>>,
    issuer: String,
}

impl RegisteredClient {
    /// The operator's secret and key are used only for the client that the operator named.
    pub fn new(
        id: String,
        registered_secret: Option<String>,
        given: &OAuthClient,
        issuer: &str,
    ) -> Result<Self, Message> {
        let is_given = given.client_id.as_ref().is_none_or(|given| *given == id);
        let given = Some(given).filter(|_| is_given && registered_secret.is_none());
        let key = given.and_then(|given| given.client_key.as_deref());
        Ok(Self {
            id,
            secret: registered_secret.or(given.and_then(|given| given.client_secret.clone())),
            method: Method::ClientSecretBasic,
            key: key.map(SigningKey::read).transpose()?.map(Arc::new),
            issuer: issuer.to_owned(),
        })
    }

    /// Chooses the method: the registered one if any, else one that is `offered`. Basic is the default of RFC 8414.
    pub fn choosing(self, registered: Option<Method>, offered: &Value) -> Self {
        let offers = |name: &str| (offered.as_array().into_iter().flatten()).any(|it| it == name);
        let usual = match offers("client_secret_post") && !offers("client_secret_basic") {
            true => Method::ClientSecretPost,
            false => Method::ClientSecretBasic,
        };
        Self {
            method: registered.unwrap_or(usual),
            ..self
        }
    }

    /// Replaces whatever credentials the request has, and gives its new form.
    pub fn authenticate(
        &self,
        form: &[u8],
        headers: &mut HeaderMap,
        masker: &Masker,
    ) -> Result<String, Message> {
        headers.remove(header::AUTHORIZATION);
        let form = with_parameter(form, "client_secret", None);
        let mut form = Serializer::new(with_parameter(form.as_bytes(), "client_id", None));
        match (&self.key, &self.secret, self.method) {
            (Some(key), ..) => {
                let assertion = key.assertion(&self.id, &self.issuer)?;
                masker.remember(&assertion);
                form.append_pair("client_id", &self.id);
                form.append_pair("client_assertion_type", JWT_BEARER);
                form.append_pair("client_assertion", &assertion);
            }
            (_, Some(secret), Method::ClientSecretBasic) => {
                let encoded = |text: &str| {
                    String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()))
                };
                let pair = STANDARD.encode(format!("{}:{}", encoded(&self.id), encoded(secret)));
                masker.remember(&pair);
                let value = HeaderValue::try_from(format!("Basic {pair}")).ok();
                headers.extend(value.map(|value| (header::AUTHORIZATION, value)));
            }
            (_, Some(secret), Method::ClientSecretPost) => {
                form.append_pair("client_id", &self.id);
                form.append_pair("client_secret", secret);
            }
            _ => {
                form.append_pair("client_id", &self.id);
            }
        }
        Ok(form.finish())
    }
}

/// A form or a query with one parameter replaced, or left out.
pub(super) fn with_parameter(form: &[u8], name: &str, value: Option<&str>) -> String {
    let others = form_urlencoded::parse(form).filter(|(key, _)| key != name);
    Serializer::new(String::new())
        .extend_pairs(others)
        .extend_pairs(value.map(|value| (name, value)))
        .finish()
}
