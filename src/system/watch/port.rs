//! Notices a restart by watching the port, since a stateless HTTP server gives no other sign of one.

use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use url::{Host, Url};

const WHILE_OPEN: Duration = Duration::from_millis(500);
const WHILE_CLOSED: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(2);

/// The port of a server on this machine. It is knocked on and left at once: a connection held open
/// would block a server that takes one at a time.
#[derive(Clone, Debug)]
pub struct Port {
    host: String,
    number: u16,
}

impl Port {
    /// `None` for another machine, which is not ours to knock on.
    pub fn of(address: &Url) -> Option<Self> {
        let host = match address.host()? {
            Host::Domain(name @ "localhost") => name.to_owned(),
            Host::Ipv4(ip) if ip.is_loopback() || ip.is_unspecified() => ip.to_string(),
            Host::Ipv6(ip) if ip.is_loopback() => ip.to_string(),
            _ => return None,
        };
        let number = address.port_or_known_default()?;
        Some(Self { host, number })
    }

    /// Returns once the port has closed and then opened again.
    pub async fn came_back(&self) {
        while self.is_open().await {
            sleep(WHILE_OPEN).await;
        }
        while !self.is_open().await {
            sleep(WHILE_CLOSED).await;
        }
    }

    async fn is_open(&self) -> bool {
        let knock = TcpStream::connect((self.host.as_str(), self.number));
        // A server too busy to answer is still there.
        timeout(PATIENCE, knock)
            .await
            .map_or(true, |stream| stream.is_ok())
    }
}
