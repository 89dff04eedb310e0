//! One widening of the sandbox, as a flag gives it.

use std::fmt;
use std::net::IpAddr;

use crate::base::text::{MASK, hidden_characters};

const LONGEST_NAME: usize = 253;
/// The longest value that one key press may allow, since a small screen must show it whole.
const LONGEST_OFFERED: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Allowance {
    Read(String),
    /// A path that may be written, and read too.
    Write(String),
    /// The text of a [`NetPlace`].
    Net(String),
}

/// `HOST[:PORT]`. With no port, any is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetPlace {
    /// A name in lower case, or an address with no brackets.
    pub host: String,
    pub port: Option<u16>,
}

impl Allowance {
    pub fn of_flag(flag: &str, value: &str) -> Option<Self> {
        let all = [Self::Read, Self::Write, Self::Net].map(|kind| kind(value.to_owned()));
        all.into_iter().find(|it| it.flag() == flag)
    }

    pub fn flag(&self) -> &'static str {
        match self {
            Self::Read(_) => "--allow-read",
            Self::Write(_) => "--allow-write",
            Self::Net(_) => "--allow-net",
        }
    }

    pub fn value(&self) -> &str {
        let (Self::Read(value) | Self::Write(value) | Self::Net(value)) = self;
        value
    }

    /// Whether the value can be shown in full: short, with nothing masked and no hidden character.
    pub(super) fn is_plain(&self) -> bool {
        let value = self.value();
        value.len() <= LONGEST_OFFERED
            && !value.contains(MASK)
            && hidden_characters(value).next().is_none()
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = shell_words::quote(self.value());
        write!(formatter, "{} {value}", self.flag())
    }
}

impl NetPlace {
    pub fn parse(text: &str) -> Option<Self> {
        let bracketed = |text: &str| text.strip_prefix('[')?.strip_suffix(']')?.parse().ok();
        let address = |text: &str| bracketed(text).or_else(|| text.parse::<IpAddr>().ok());
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if address(text).is_none() => {
                (host, Some(port.parse().ok().filter(|port| *port > 0)?))
            }
            _ => (text, None),
        };
        let name = host.strip_suffix('.').unwrap_or(host);
        let is_label = |label: &str| {
            let is_fit = |it: u8| it.is_ascii_alphanumeric() || b"-_".contains(&it);
            !label.is_empty() && !label.starts_with('-') && label.bytes().all(is_fit)
        };
        let host = match address(host) {
            Some(address) => address.to_canonical().to_string(),
            None if name.len() <= LONGEST_NAME && name.split('.').all(is_label) => {
                name.to_ascii_lowercase()
            }
            None => return None,
        };
        Some(Self { host, port })
    }
}

impl fmt::Display for NetPlace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.port, &self.host) {
            (Some(port), host) if host.contains(':') => write!(formatter, "[{host}]:{port}"),
            (Some(port), host) => write!(formatter, "{host}:{port}"),
            (None, host) => formatter.write_str(host),
        }
    }
}
