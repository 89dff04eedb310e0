//! Where a local port is bound, from the system's own table: no address is tried.

use std::fs;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::base::i18n::Message;
use crate::msg;

const TABLES: [&str; 2] = ["/proc/net/tcp", "/proc/net/tcp6"];
const LISTENING: &str = "0A";

pub fn bound_addresses(port: u16) -> Result<Vec<IpAddr>, Message> {
    let tables = TABLES.iter().filter_map(|it| fs::read_to_string(it).ok());
    let tables: Vec<_> = tables.collect();
    if tables.is_empty() {
        return Err(msg!("ask-no-socket-table"));
    }
    let found: Vec<_> = (tables.iter().flat_map(|it| listeners(it, port))).collect();
    if found.is_empty() {
        return Err(msg!("ask-port-not-in-table", port = port.to_string()));
    }
    Ok(found)
}

/// The addresses that listen on `port`, in a table of Linux's format.
pub fn listeners(table: &str, port: u16) -> impl Iterator<Item = IpAddr> {
    table.lines().filter_map(move |line| {
        let mut columns = line.split_whitespace();
        let (address, bound_port) = columns.nth(1)?.split_once(':')?;
        let is_ours = u16::from_str_radix(bound_port, 16) == Ok(port);
        (is_ours && columns.nth(1)? == LISTENING).then(|| parse_address(address))?
    })
}

/// Each 32-bit word is printed in the machine's byte order.
fn parse_address(hex: &str) -> Option<IpAddr> {
    let mut bytes = Vec::new();
    for start in (0..hex.len()).step_by(8) {
        let word = u32::from_str_radix(hex.get(start..start + 8)?, 16).ok()?;
        bytes.extend(word.to_ne_bytes());
    }
    match <[u8; 4]>::try_from(bytes) {
        Ok(four) => Some(Ipv4Addr::from(four).into()),
        Err(bytes) => Some(Ipv6Addr::from(<[u8; 16]>::try_from(bytes).ok()?).to_canonical()),
    }
}
