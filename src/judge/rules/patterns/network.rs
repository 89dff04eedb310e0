//! How far away an address is, judged by its spelling: nothing is resolved.

use std::net::{Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

const PRIVATE_DOMAINS: [&str; 6] = [
    ".local",
    ".internal",
    ".lan",
    ".home.arpa",
    ".localdomain",
    ".svc",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkScope {
    Loopback,
    Private,
    Public,
}

impl NetworkScope {
    pub fn of(address: &Url) -> Self {
        match address.host() {
            Some(Host::Ipv4(address)) => Self::of_v4(address),
            Some(Host::Ipv6(address)) => Self::of_v6(address),
            Some(Host::Domain(name)) => Self::of_name(name.trim_end_matches('.')),
            None => Self::Public,
        }
    }

    fn of_name(name: &str) -> Self {
        if name == "localhost" || name.ends_with(".localhost") {
            Self::Loopback
        } else if !name.contains('.') || PRIVATE_DOMAINS.iter().any(|it| name.ends_with(it)) {
            Self::Private
        } else {
            Self::Public
        }
    }

    fn of_v4(address: Ipv4Addr) -> Self {
        // 100.64.0.0/10 is what mesh VPNs hand out.
        let is_shared = matches!(address.octets(), [100, 64..=127, ..]);
        if address.is_loopback() || address.is_unspecified() {
            Self::Loopback
        } else if address.is_private() || address.is_link_local() || is_shared {
            Self::Private
        } else {
            Self::Public
        }
    }

    fn of_v6(address: Ipv6Addr) -> Self {
        if let Some(mapped) = address.to_ipv4_mapped() {
            Self::of_v4(mapped)
        } else if address.is_loopback() || address.is_unspecified() {
            Self::Loopback
        } else if address.is_unique_local() || address.is_unicast_link_local() {
            Self::Private
        } else {
            Self::Public
        }
    }
}
