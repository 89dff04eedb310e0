//! A server's connections. It makes none itself: the observer connects its socket for it, to the
//! address that was checked, so no other thread can swap that address meanwhile.
//!
//! It has no UDP socket either. One that it asks for is a TCP socket that stands in, which can send
//! nowhere, yet lets it name the address that it was after.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::net::addr::SocketAddrArg;
use rustix::net::{AddressFamily, SocketAddrUnix, sockopt};

use super::super::filter::SOCKET_TYPE;
use super::files::returned;
use super::hosts::Hosts;
use super::names::NameService;
use super::tracee::{HeldFile, SyscallArguments, Tracee};
use super::{Post, Ruling, Sequel};
use crate::protocol::wire::sandbox::{Act, Allowance, Caution, Deed};

const DNS: u16 = 53;
/// The limit on a blocking connect, during which the server's other watched calls have to wait.
const LONGEST_CONNECT_MS: u16 = 15_000;
const LONGEST_ADDRESS: u64 = 128;
const MOST_STAND_INS: usize = 4096;
/// The daemons that the C library asks about hosts and users before it reads its own files.
const LOOK_UP_DAEMONS: [&str; 4] = [
    "/run/nscd",
    "/run/systemd/resolve",
    "/run/systemd/userdb",
    "/var/lib/sss",
];

pub struct NetworkWatch {
    post: Arc<Post>,
    hosts: Arc<Hosts>,
    names: NameService,
    /// The inodes of the TCP sockets that stand in for UDP ones.
    stand_ins: HashSet<u64>,
}

enum Peer {
    Internet(SocketAddr),
    Local(PathBuf),
    Abstract(String),
    Other,
}

/// Rules on a `socket` call. The filter stops only those for IPv4 and IPv6.
pub fn create(arguments: &mut SyscallArguments) -> Ruling {
    let kind = arguments[1] as i32;
    match kind & SOCKET_TYPE {
        libc::SOCK_STREAM => Ruling::Proceed,
        libc::SOCK_DGRAM => {
            (arguments[1], arguments[2]) = ((kind & !SOCKET_TYPE | libc::SOCK_STREAM) as u64, 0);
            Ruling::Follow(Sequel::StandsIn)
        }
        _ => Ruling::Answer(returned(Err(refused()))),
    }
}

fn refused() -> io::Error {
    Errno::ACCESS.into()
}

impl NetworkWatch {
    pub fn new(post: &Arc<Post>) -> Self {
        let hosts = Arc::new(Hosts::new(&Vec::from(post.plan.allowed.clone())));
        Self {
            names: NameService::new(post, &hosts),
            post: Arc::clone(post),
            hosts,
            stand_ins: HashSet::new(),
        }
    }

    pub fn note_stand_in(&mut self, tracee: Tracee, descriptor: i64) {
        if self.stand_ins.len() >= MOST_STAND_INS {
            self.stand_ins.clear();
        }
        let socket = tracee.borrow(descriptor.cast_unsigned());
        self.stand_ins.extend(socket.ok().and_then(|it| inode(&it)));
    }

    pub fn connect(&mut self, tracee: Tracee, arguments: &SyscallArguments) -> Ruling {
        let connected = tracee.borrow(arguments[0]).and_then(|socket| {
            match peer(tracee, arguments[1], arguments[2]) {
                Peer::Internet(address) => self.reach(&socket, address),
                Peer::Local(path) => {
                    self.call_locally(&socket, &tracee.join(tracee.entry("cwd"), &path))
                }
                Peer::Abstract(name) => self.refuse(Act::refused(Deed::Socket, name, None)),
                Peer::Other => Err(refused()),
            }
        });
        Ruling::Answer(returned(connected))
    }

    /// Reports a datagram that the server tries to send.
    /// It could go nowhere anyway, since a stream socket ignores the address.
    pub fn send(&self, tracee: Tracee, socket: u64, [address, length]: [u64; 2]) -> Ruling {
        let stands_in = || tracee.borrow(socket).is_ok_and(|it| self.stands_in(&it));
        match peer(tracee, address, length) {
            Peer::Internet(address) if stands_in() => {
                let act = Act::refused(Deed::Datagram, self.hosts.label(address), None);
                Ruling::Answer(returned(self.refuse(act)))
            }
            _ => Ruling::Proceed,
        }
    }

    pub fn bind(&self, tracee: Tracee, arguments: &SyscallArguments) -> Ruling {
        let act = match peer(tracee, arguments[1], arguments[2]) {
            Peer::Internet(address) => Act::refused(Deed::Listen, address.to_string(), None),
            Peer::Local(path) => Act::refused(Deed::Listen, path.to_string_lossy(), None),
            _ => return Ruling::Proceed,
        };
        Ruling::Follow(Sequel::MayFail(act))
    }

    /// Listening binds a port by itself, which Landlock does not see.
    pub fn listen(&self, tracee: Tracee, arguments: &SyscallArguments) -> Ruling {
        let listening = tracee.borrow(arguments[0]).and_then(|socket| {
            let own = rustix::net::getsockname(&socket)?;
            if SocketAddrUnix::try_from(own.clone()).is_ok_and(|it| it.path().is_some()) {
                return Ok(rustix::net::listen(&socket, arguments[1] as i32)?);
            }
            let address = SocketAddr::try_from(own).map_or("@".to_owned(), |it| it.to_string());
            self.refuse(Act::refused(Deed::Listen, address, None))
        });
        Ruling::Answer(returned(listening))
    }

    fn stands_in(&self, socket: &OwnedFd) -> bool {
        inode(socket).is_some_and(|it| self.stand_ins.contains(&it))
    }

    fn refuse(&self, act: Act) -> io::Result<()> {
        self.post.tell_act(act);
        Err(refused())
    }

    fn reach(&mut self, socket: &OwnedFd, address: SocketAddr) -> io::Result<()> {
        let stands_in = self.stands_in(socket);
        if address.port() == DNS {
            let ours = self.names.port(stands_in)?;
            let loopback = match sockopt::socket_domain(socket)? {
                AddressFamily::INET6 => IpAddr::V6(Ipv4Addr::LOCALHOST.to_ipv6_mapped()),
                _ => IpAddr::V4(Ipv4Addr::LOCALHOST),
            };
            // A UDP socket connects at once, and so must what stands in for one.
            return connect(socket, &SocketAddr::new(loopback, ours), stands_in);
        }
        match self.hosts.allowed_as(address) {
            // The C library connects a UDP socket to each address of a name, only to sort them.
            known
                if stands_in
                    && (known.is_some()
                        || address.port() == 0
                        || self.hosts.knows(address.ip())) =>
            {
                Err(refused())
            }
            _ if stands_in => self.refuse(Act::refused(
                Deed::Datagram,
                self.hosts.label(address),
                None,
            )),
            Some(place) => {
                self.post.tell_act(Act::done(Deed::Reach, place));
                connect(socket, &address, false)
            }
            None => {
                let place = self.hosts.label(address);
                self.refuse(Act::refused(
                    Deed::Reach,
                    place.clone(),
                    Some(Allowance::Net(place)),
                ))
            }
        }
    }

    /// A daemon acts outside the sandbox, so its socket has to be allowed by its very name.
    fn call_locally(&self, socket: &OwnedFd, path: &Path) -> io::Result<()> {
        let (plan, held) = (&self.post.plan, HeldFile::open(path, true)?);
        let target = held.path.to_string_lossy();
        if plan.writable.contains(&held.path) {
            self.post.tell_act(Act::done(Deed::Socket, target));
        } else if LOOK_UP_DAEMONS.iter().any(|it| held.path.starts_with(it)) {
            return Err(refused());
        } else if !held.path.starts_with(&plan.private) {
            let needs = Some(Allowance::Write(target.to_string()));
            return self.refuse(Act {
                caution: Some(Caution::Broad),
                ..Act::refused(Deed::Socket, target, needs)
            });
        }
        connect(socket, &SocketAddrUnix::new(held.handle())?, false)
    }
}

fn inode(socket: &OwnedFd) -> Option<u64> {
    nix::sys::stat::fstat(socket).ok().map(|it| it.st_ino)
}

/// Waits where the server's own call would have, but never for ever.
fn connect(socket: &OwnedFd, address: &impl SocketAddrArg, must_wait: bool) -> io::Result<()> {
    let blocks = fcntl(socket, FcntlArg::F_GETFL)? & OFlag::O_NONBLOCK.bits() == 0;
    ioctl_fionbio(socket, true)?;
    let begun = rustix::net::connect(socket, address);
    ioctl_fionbio(socket, !blocks)?;
    if begun != Err(Errno::INPROGRESS) || !(blocks || must_wait) {
        return Ok(begun?);
    }
    let mut waited = [PollFd::new(socket.as_fd(), PollFlags::POLLOUT)];
    match poll(&mut waited, PollTimeout::from(LONGEST_CONNECT_MS))? {
        0 => Err(Errno::TIMEDOUT.into()),
        _ => Ok(sockopt::socket_error(socket)??),
    }
}

fn peer(tracee: Tracee, address: u64, length: u64) -> Peer {
    let length = u64::from(length as u32).min(LONGEST_ADDRESS) as usize;
    let bytes = tracee.bytes(address, length).unwrap_or_default();
    read_address(&bytes).unwrap_or(Peer::Other)
}

fn read_address(bytes: &[u8]) -> Option<Peer> {
    let (family, rest) = bytes.split_first_chunk()?;
    let internet = |ip: IpAddr| {
        let port = u16::from_be_bytes(*rest.first_chunk()?);
        Some(Peer::Internet(SocketAddr::new(ip, port)))
    };
    match (i32::from(u16::from_ne_bytes(*family)), rest) {
        (libc::AF_INET, _) => internet((*rest.get(2..)?.first_chunk::<4>()?).into()),
        (libc::AF_INET6, _) => internet((*rest.get(6..)?.first_chunk::<16>()?).into()),
        (libc::AF_UNIX, [0, name @ ..]) => Some(Peer::Abstract(format!(
            "@{}",
            String::from_utf8_lossy(name)
        ))),
        (libc::AF_UNIX, _) => {
            let path = rest.split(|byte| *byte == 0).next()?;
            Some(Peer::Local(OsStr::from_bytes(path).into()))
        }
        _ => None,
    }
}
