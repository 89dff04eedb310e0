use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use mcp_inspect::protocol::wire::sandbox::NetPlace;

use crate::site::{Site, assert_has};

/// Greets each caller, and counts them.
fn greet<S: Write>(mut accept: impl FnMut() -> S + Send + 'static) -> impl Fn() -> usize {
    let callers = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&callers);
    thread::spawn(move || {
        loop {
            let mut caller = accept();
            counted.fetch_add(1, Ordering::SeqCst);
            let _ = caller.write_all(b"welcome");
        }
    });
    move || callers.load(Ordering::SeqCst)
}

fn listening(host: &str, port: u16) -> (std::net::SocketAddr, impl Fn() -> usize + use<>) {
    let listener = TcpListener::bind((host, port)).unwrap();
    (
        listener.local_addr().unwrap(),
        greet(move || listener.accept().unwrap().0),
    )
}

#[test]
fn a_connection_needs_the_flag_that_is_named() {
    let (site, (address, callers)) = (Site::new(), listening("127.0.0.1", 0));
    let address = address.to_string();
    assert_has(
        &site.refuses("connect", &address),
        &format!("tried to reach {address} (needs --allow-net {address})"),
    );
    assert_eq!(callers(), 1);
    for flag in [address.as_str(), "127.0.0.1"] {
        let ran = site
            .confined(&["--allow-net", flag], "connect", &address)
            .exited(0);
        assert_eq!(ran.stdout.trim(), "welcome");
        assert_has(&ran.stderr, &format!("reached {address}"));
    }
}

#[test]
fn an_allowed_host_opens_no_other_host_and_no_other_port() {
    let (site, (allowed, _)) = (Site::new(), listening("127.0.0.1", 0));
    for (other, callers) in [
        listening("127.0.0.2", allowed.port()),
        listening("127.0.0.1", 0),
    ] {
        let (allowed, other) = (allowed.to_string(), other.to_string());
        site.confined(&["--allow-net", &allowed], "connect", &other)
            .exited(1);
        site.unconfined("connect", &other).exited(0);
        assert_eq!(callers(), 1);
    }
}

#[test]
fn a_host_is_allowed_and_told_by_its_name() {
    let (site, (address, _)) = (Site::new(), listening("127.0.0.1", 0));
    let place = format!("localhost:{}", address.port());
    let ran = site.confined(&["--allow-net", &place], "connect", &address.to_string());
    assert_has(&ran.exited(0).stderr, &format!("reached {place}"));
}

#[test]
fn no_connection_is_made_by_sending() {
    let (site, (address, callers)) = (Site::new(), listening("127.0.0.1", 0));
    site.refuses("fast-open", &address.to_string());
    site.unconfined("connect", &address.to_string()).exited(0);
    assert_eq!(callers(), 2);
}

#[test]
fn no_datagram_leaves() {
    let (site, socket) = (Site::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = socket.local_addr().unwrap().to_string();
    site.confined(&["--allow-net", &address], "datagram", &address)
        .exited(1);
    assert_has(
        &site.refuses("datagram", &address),
        &format!("tried to reach {address} over UDP"),
    );
    socket.recv(&mut [0; 8]).unwrap();
    socket.set_nonblocking(true).unwrap();
    assert!(socket.recv(&mut [0; 8]).is_err());
}

#[test]
fn it_cannot_listen() {
    assert_has(
        &Site::new().refuses("listen", "127.0.0.1:0"),
        "tried to listen on 127.0.0.1:",
    );
}

#[test]
fn an_agents_socket_is_shut_until_it_is_named_itself() {
    let site = Site::new();
    let path = site.path("project/agent.sock");
    let listener = UnixListener::bind(&path).unwrap();
    let callers = greet(move || listener.accept().unwrap().0);
    site.confined(&["--allow-write", "."], "socket", &path)
        .exited(1);
    assert_has(
        &site.refuses("socket", &path),
        &format!("needs --allow-write {path}"),
    );
    assert_eq!(callers(), 1);
    site.confined(&["--allow-write", &path], "socket", &path)
        .exited(0);
    site.confined(&[], "own-socket", "$TMPDIR/s").exited(0);
}

#[test]
fn abstract_and_datagram_sockets_are_shut() {
    let site = Site::new();
    let path = site.path("project/log.sock");
    let _log = UnixDatagram::bind(&path).unwrap();
    site.refuses("local-datagram", &path);
    site.refuses("paired-datagram", &path);

    let listener =
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&path).unwrap()).unwrap();
    let callers = greet(move || listener.accept().unwrap().0);
    assert_has(&site.refuses("abstract", &path), "no flag allows it");
    assert_eq!(callers(), 1);
}

#[test]
fn a_place_is_a_host_and_at_most_a_port() {
    let read = |text| NetPlace::parse(text).map(|it| it.to_string());
    let forms = [
        ("API.example.", "api.example"),
        ("a:443", "a:443"),
        ("::1", "::1"),
        ("[::1]", "::1"),
        ("[::1]:80", "[::1]:80"),
    ];
    for (text, place) in forms {
        assert_eq!(read(text).as_deref(), Some(place));
    }
    for text in [
        "",
        "*",
        "*.example",
        "https://a",
        "a/b",
        "a:0",
        "a:99999",
        "a:",
        "-a",
        "a..b",
    ] {
        assert_eq!(read(text), None, "{text}");
    }
}
