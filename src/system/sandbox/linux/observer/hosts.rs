//! The hosts that were allowed, and the addresses that they were found at.

use std::collections::{HashMap, HashSet};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::Mutex;

use super::locked;
use crate::protocol::wire::sandbox::{Allowance, NetPlace};

pub struct Hosts {
    allowed: Vec<NetPlace>,
    /// Every address that each host has had, since a server may hold on to an old one.
    addresses: Mutex<HashMap<String, HashSet<IpAddr>>>,
}

impl Hosts {
    pub fn new(allowed: &[Allowance]) -> Self {
        let places = allowed.iter().filter(|it| matches!(it, Allowance::Net(_)));
        Self {
            allowed: places
                .filter_map(|it| NetPlace::parse(it.value()))
                .collect(),
            addresses: Mutex::default(),
        }
    }

    /// `None` for a name that was not allowed, which is never looked up: a name can carry data out.
    pub fn look_up(&self, host: &str) -> Option<Vec<IpAddr>> {
        self.allowed.iter().find(|place| place.host == host)?;
        let found = (host, 0).to_socket_addrs().into_iter().flatten();
        let found: Vec<_> = found.map(|it| it.ip().to_canonical()).collect();
        locked(&self.addresses)
            .entry(host.to_owned())
            .or_default()
            .extend(&found);
        Some(found)
    }

    /// The allowed host that `address` belongs to, with the port.
    pub fn allowed_as(&self, address: SocketAddr) -> Option<String> {
        let (ip, port) = (address.ip().to_canonical(), Some(address.port()));
        let places = || {
            self.allowed
                .iter()
                .filter(|it| it.port.is_none() || it.port == port)
        };
        let has_it = |host: &str| locked(&self.addresses).get(host).map(|it| it.contains(&ip));
        // The server may have found a name in `/etc/hosts`, without asking us.
        let unasked = |host: &str| {
            has_it(host).is_none() && self.look_up(host).is_some_and(|it| it.contains(&ip))
        };
        let place = places().find(|it| has_it(&it.host) == Some(true));
        let host = place
            .or_else(|| places().find(|it| unasked(&it.host)))?
            .host
            .clone();
        Some(NetPlace { host, port }.to_string())
    }

    pub fn knows(&self, ip: IpAddr) -> bool {
        self.name_of(ip)
            .is_some_and(|name| name != ip.to_canonical().to_string())
    }

    /// An address as `--allow-net` takes it, with the host's name if that is known.
    pub fn label(&self, address: SocketAddr) -> String {
        let host = self.name_of(address.ip());
        let host = host.unwrap_or_else(|| address.ip().to_canonical().to_string());
        NetPlace {
            host,
            port: Some(address.port()),
        }
        .to_string()
    }

    fn name_of(&self, ip: IpAddr) -> Option<String> {
        let addresses = locked(&self.addresses);
        let found = addresses
            .iter()
            .find(|(_, it)| it.contains(&ip.to_canonical()));
        found.map(|(name, _)| name.clone())
    }
}
