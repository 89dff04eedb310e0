//! The address that a browser comes back to after a login.

use std::str::FromStr;

use url::{ParseError, Url};

/// A redirect address. It is sent as it was written, since an authorization server compares it letter by letter.
#[derive(Clone, Debug, PartialEq)]
pub struct RedirectUri {
    written: String,
    url: Url,
}

impl RedirectUri {
    pub fn as_str(&self) -> &str {
        &self.written
    }

    pub fn url(&self) -> &Url {
        &self.url
    }

    pub fn set_port(&mut self, port: u16) {
        if self.url.port() == Some(port) || self.url.set_port(Some(port)).is_err() {
            return;
        }
        let around_port = crate::pattern!(r"^([^/]*//[^/?#]*?)(?::\d*)?([/?#].*|)$");
        self.written = match around_port.captures(&self.written) {
            Some(parts) => format!("{}:{port}{}", &parts[1], &parts[2]),
            None => self.url.to_string(),
        };
    }
}

impl FromStr for RedirectUri {
    type Err = ParseError;

    fn from_str(written: &str) -> Result<Self, ParseError> {
        Ok(Self {
            url: written.parse()?,
            written: written.trim().to_owned(),
        })
    }
}
