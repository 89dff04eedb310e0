//! The `[model]` table of the settings, and the endpoint that it names.

use std::num::NonZeroUsize;
use std::{env, fmt};

use serde::{Deserialize, Serialize};
use url::Url;

use super::gate::WebAddress;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::Masker;
use crate::system::target::{MODEL_KEY, withhold_variable};

const MAX_TURNS: usize = 6;
const MAX_TOKENS: usize = 4096;
const ANTHROPIC: &str = "https://api.anthropic.com";
/// Each provider's own address, with the variable that usually holds its key.
const USUAL_KEYS: [(&str, &str); 2] = [
    ("https://api.openai.com", "OPENAI_API_KEY"),
    (ANTHROPIC, "ANTHROPIC_API_KEY"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    pub name: Option<String>,
    pub url: Option<WebAddress>,
    pub api: Option<ModelApi>,
    pub max_turns: Option<NonZeroUsize>,
    pub max_tokens: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ModelApi {
    #[default]
    Openai,
    Anthropic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelEndpoint {
    pub name: String,
    /// The API's base.
    pub url: Url,
    pub api: ModelApi,
    pub key: Option<ModelKey>,
    /// How many times the model may reply to one prompt.
    pub max_turns: usize,
    /// The most tokens that the model may write in one reply.
    pub max_tokens: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub struct ModelKey {
    pub variable: &'static str,
    pub secret: String,
}

impl ModelSettings {
    /// The endpoint, or `None` if no model is named. From here on its key is masked, and no server inherits it.
    pub fn endpoint(&self, masker: &Masker) -> Result<Option<ModelEndpoint>, Message> {
        let Some(name) = &self.name else {
            return Ok(None);
        };
        let url = self.url.as_ref().and_then(WebAddress::url);
        let url = url.ok_or_else(|| msg!("model-no-url", model = name))?;
        let key = ModelKey::find(&url, |variable| env::var(variable).ok());
        if let Some(key) = &key {
            withhold_variable(key.variable);
        }
        let usual_api = match url.origin().ascii_serialization() == ANTHROPIC {
            true => ModelApi::Anthropic,
            false => ModelApi::Openai,
        };
        let endpoint = ModelEndpoint {
            name: name.clone(),
            api: self.api.unwrap_or(usual_api),
            url,
            key,
            max_turns: self.max_turns.map_or(MAX_TURNS, NonZeroUsize::get),
            max_tokens: self.max_tokens.map_or(MAX_TOKENS, NonZeroUsize::get),
        };
        endpoint.tell(masker);
        Ok(Some(endpoint))
    }
}

impl ModelApi {
    /// The longest tool name that this API takes.
    pub fn longest_name(self) -> usize {
        match self {
            Self::Openai => 64,
            Self::Anthropic => 128,
        }
    }
}

impl ModelEndpoint {
    /// Tells the masker the endpoint's key, and any credential in its address.
    pub fn tell(&self, masker: &Masker) {
        masker.remember_address(self.url.as_str());
        if let Some(key) = &self.key {
            masker.remember_variable(key.variable, &key.secret);
        }
    }

    /// The scheme, host and port. The rest of an address may hold a password.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }
}

impl ModelKey {
    /// A provider's usual variable is read only for that provider's own address.
    pub fn find(url: &Url, read: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let origin = url.origin().ascii_serialization();
        let usual = USUAL_KEYS.into_iter().filter(|(own, _)| *own == origin);
        let mut variables = std::iter::once(MODEL_KEY).chain(usual.map(|(_, variable)| variable));
        variables.find_map(|variable| {
            let secret = read(variable)?.trim().to_owned();
            (!secret.is_empty()).then_some(Self { variable, secret })
        })
    }
}

impl fmt::Debug for ModelKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.variable)
    }
}
