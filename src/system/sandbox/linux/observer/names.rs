//! Answers a confined server's DNS questions, on loopback. It finds the allowed names, and tells of the others.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use super::hosts::Hosts;
use super::{Post, locked};
use crate::protocol::wire::sandbox::{Act, Allowance, Deed, NetPlace};

const HEADER: usize = 12;
const LARGEST_QUESTION: usize = 1232;
const MOST_ADDRESSES: usize = 16;
const TYPE_A: u16 = 1;
const TYPE_AAAA: u16 = 28;
const NO_SUCH_NAME: u8 = 3;
const SECONDS_TO_KEEP: u32 = 30;
const PATIENCE: Duration = Duration::from_secs(10);

pub struct NameService {
    answerer: Arc<NameAnswerer>,
    /// Two ports: one for TCP, and one for the sockets that stand in for UDP, whose messages have no length prefix.
    ports: [Option<u16>; 2],
}

struct NameAnswerer {
    post: Arc<Post>,
    hosts: Arc<Hosts>,
    last_refused: Mutex<String>,
}

impl NameService {
    pub fn new(post: &Arc<Post>, hosts: &Arc<Hosts>) -> Self {
        let answerer = NameAnswerer {
            post: Arc::clone(post),
            hosts: Arc::clone(hosts),
            last_refused: Mutex::default(),
        };
        Self {
            answerer: Arc::new(answerer),
            ports: [None; 2],
        }
    }

    /// The port to send questions to. The service starts to listen only when a server first needs it.
    pub fn port(&mut self, is_bare: bool) -> io::Result<u16> {
        if let Some(port) = self.ports[usize::from(is_bare)] {
            return Ok(port);
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (port, answerer) = (listener.local_addr()?.port(), Arc::clone(&self.answerer));
        thread::Builder::new().spawn(move || {
            for asker in listener.incoming().flatten() {
                let answerer = Arc::clone(&answerer);
                // An asker that gets no thread sees its connection close.
                let _ = thread::Builder::new().spawn(move || answerer.serve(asker, is_bare));
            }
        })?;
        Ok(*self.ports[usize::from(is_bare)].insert(port))
    }
}

impl NameAnswerer {
    fn serve(&self, mut asker: TcpStream, is_bare: bool) -> io::Result<()> {
        asker.set_read_timeout(Some(PATIENCE))?;
        loop {
            let mut question = vec![0; LARGEST_QUESTION];
            if is_bare {
                let length = asker.read(&mut question)?;
                question.truncate(length);
            } else {
                let mut length = [0; 2];
                asker.read_exact(&mut length)?;
                question.truncate(u16::from_be_bytes(length).into());
                asker.read_exact(&mut question)?;
            }
            let answer = self.answer(&question).ok_or(io::ErrorKind::InvalidData)?;
            let length = (answer.len() as u16).to_be_bytes();
            asker.write_all(&[if is_bare { &[][..] } else { &length }, &answer].concat())?;
        }
    }

    fn answer(&self, message: &[u8]) -> Option<Vec<u8>> {
        let (name, kind, end) = read_question(message)?;
        let found = self.hosts.look_up(&name);
        if found.is_none() {
            self.tell_refusal(name);
        }
        let is_known = found.as_ref().is_some_and(|it| !it.is_empty());
        let addresses = found
            .into_iter()
            .flatten()
            .filter_map(|ip| match (ip, kind) {
                (IpAddr::V4(ip), TYPE_A) => Some(ip.octets().to_vec()),
                (IpAddr::V6(ip), TYPE_AAAA) => Some(ip.octets().to_vec()),
                _ => None,
            });
        let addresses: Vec<_> = addresses.take(MOST_ADDRESSES).collect();
        let (code, count) = (
            if is_known { 0 } else { NO_SUCH_NAME },
            addresses.len() as u8,
        );
        let mut answer = message[..end].to_vec();
        // A recursive answer to one question, with no other section.
        answer[2..HEADER].copy_from_slice(&[0x81, 0x80 | code, 0, 1, 0, count, 0, 0, 0, 0]);
        for address in addresses {
            // The record's name is a pointer to the question's name, and its class is IN.
            answer.extend([0xc0, HEADER as u8, 0, kind as u8, 0, 1]);
            answer.extend(SECONDS_TO_KEEP.to_be_bytes());
            answer.extend([0, address.len() as u8]);
            answer.extend(address);
        }
        Some(answer)
    }

    fn tell_refusal(&self, name: String) {
        let own = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
        let mut last = locked(&self.last_refused);
        // A resolver tries a name again under each of its search domains.
        let is_retry = name.starts_with(&format!("{last}."));
        if !is_retry {
            last.clone_from(&name);
        }
        if !is_retry && !name.ends_with(".arpa") && !name.eq_ignore_ascii_case(own.trim()) {
            let needs = NetPlace::parse(&name).map(|it| Allowance::Net(it.to_string()));
            self.post.tell_act(Act::refused(Deed::Reach, name, needs));
        }
    }
}

/// The name in lower case, the type of record, and where the question ends.
fn read_question(message: &[u8]) -> Option<(String, u16, usize)> {
    let (mut labels, mut at) = (Vec::new(), HEADER);
    while let length @ 1.. = usize::from(*message.get(at)?) {
        labels.push(String::from_utf8_lossy(message.get(at + 1..=at + length)?));
        at += 1 + length;
    }
    let [high, low, _, _] = *message.get(at + 1..)?.first_chunk()?;
    Some((
        labels.join(".").to_ascii_lowercase(),
        u16::from_be_bytes([high, low]),
        at + 5,
    ))
}
