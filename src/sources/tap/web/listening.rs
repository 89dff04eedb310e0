//! Where a tap listens, and whom it answers there.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::str::FromStr;

use http::{HeaderMap, header};
use url::{Host, Url};

use crate::base::i18n::Message;
use crate::msg;
use crate::system::target::is_loopback;

/// `7000` or `:7000` for loopback, or `HOST:7000`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListenAddress {
    host: String,
    port: u16,
}

impl FromStr for ListenAddress {
    type Err = &'static str;

    /// The error's text is never shown: it is worded from the flag's own help.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
        let host = match host {
            "" | "localhost" => "127.0.0.1",
            other => other,
        };
        Ok(Self {
            host: Host::parse(host).map_err(|_| "host")?.to_string(),
            port: port.parse().map_err(|_| "port")?,
        })
    }
}

impl ListenAddress {
    pub(super) fn bind(&self) -> io::Result<TcpListener> {
        TcpListener::bind(format!("{}:{}", self.host, self.port))
    }

    pub(super) fn refusal(&self, error: &io::Error) -> Message {
        let address = format!("{}:{}", self.host, self.port);
        match error.kind() {
            io::ErrorKind::AddrInUse => msg!("tap-address-in-use", address = address),
            _ => msg!("tap-cannot-listen", address = address, cause = error),
        }
    }

    /// The tap's origin as this client spells it, unless a web page could be behind the request.
    ///
    /// A page reaches loopback through a name of its own, which shows in `Host`, or from its own
    /// origin, which shows in `Origin`.
    pub(super) fn admit(&self, headers: &HeaderMap, bound: SocketAddr) -> Result<String, Message> {
        let text = |name| Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()));
        let host = text(header::HOST).unwrap_or_default();
        let own = Url::parse(&format!("http://{host}")).ok().filter(|url| {
            let is_numeric = !matches!(url.host(), Some(Host::Domain(_)));
            let is_named = url.host_str() == Some(&self.host);
            is_loopback(url) || is_named || (is_numeric && !bound.ip().is_loopback())
        });
        let own = own.ok_or_else(|| msg!("tap-foreign-host", host = host))?;
        let is_near = |url: Url| is_loopback(&url) || url.origin() == own.origin();
        match text(header::ORIGIN) {
            Some(origin) if !Url::parse(&origin).is_ok_and(is_near) => {
                Err(msg!("tap-foreign-origin", origin = origin))
            }
            _ => Ok(own.origin().ascii_serialization()),
        }
    }
}

/// Whether relaying to `server` would come back to the tap itself.
pub(super) fn leads_to(server: &Url, bound: SocketAddr) -> bool {
    let is_here = match server.host() {
        _ if is_loopback(server) && bound.ip().is_unspecified() => true,
        Some(Host::Ipv4(address)) => {
            IpAddr::from(address) == bound.ip() || address.is_unspecified()
        }
        Some(Host::Ipv6(address)) => IpAddr::from(address) == bound.ip(),
        _ => is_loopback(server) && bound.ip().is_loopback(),
    };
    is_here && server.port_or_known_default() == Some(bound.port())
}
