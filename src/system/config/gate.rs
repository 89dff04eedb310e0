//! The `[gate]` table of the settings: where `--gate` looks things up.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};
use url::Url;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GateSettings {
    pub npm: WebAddress,
    pub pypi: WebAddress,
    pub crates: WebAddress,
    /// GitHub's REST API, or a service that follows it.
    pub ci: WebAddress,
    /// An MCP server with a `search_components` tool.
    pub catalogue: Option<WebAddress>,
}

/// An http or https address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebAddress(String);

impl Default for GateSettings {
    fn default() -> Self {
        let public = |address: &str| WebAddress(address.to_owned());
        Self {
            npm: public("https://registry.npmjs.org"),
            pypi: public("https://pypi.org"),
            crates: public("https://crates.io"),
            ci: public("https://api.github.com"),
            catalogue: None,
        }
    }
}

impl WebAddress {
    pub fn new(text: &str) -> Option<Self> {
        Some(Self(text.to_owned())).filter(|address| address.url().is_some())
    }

    pub fn url(&self) -> Option<Url> {
        let url = Url::parse(&self.0).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https"))
    }
}

impl<'de> Deserialize<'de> for WebAddress {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let address = Self(String::deserialize(deserializer)?);
        match address.url() {
            Some(_) => Ok(address),
            None => Err(Error::invalid_value(Unexpected::Other("text"), &"address")),
        }
    }
}
