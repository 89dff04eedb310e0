//! TLS and proxies, through small relays in front of the mock server. `tls/` holds a key and
//! certificates made for these tests alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use mcp_inspect::protocol::answer::Step as Stage;
use mcp_inspect::sources::session::Options;
use mcp_inspect::system::target::{Endpoint, Network};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::harness::*;
use crate::support::mock::{Era, Mock, Served};

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/session/tls", name]
        .iter()
        .collect()
}

fn rig(url: &str, network: Network) -> Rig {
    let endpoint = Endpoint {
        network,
        ..Endpoint::new(url.parse().unwrap())
    };
    Rig::to(endpoint.into(), Options::default())
}

/// Passes one request to the mock, with an absolute address cut to its path, and the reply back.
fn relay(mut client: impl Read + Write, origin: &str) -> io::Result<()> {
    let mut request = Vec::new();
    // Every request here is a POST of one JSON object.
    let is_whole = |bytes: &[u8]| {
        let body = str::from_utf8(bytes)
            .ok()
            .and_then(|text| text.split_once("\r\n\r\n"));
        body.is_some_and(|(_, body)| body.parse::<serde_json::Value>().is_ok())
    };
    while !is_whole(&request) {
        let mut chunk = [0; 4096];
        match client.read(&mut chunk)? {
            0 => return Ok(()),
            length => request.extend(&chunk[..length]),
        }
    }
    let request = String::from_utf8_lossy(&request).replacen(&format!("POST {origin}"), "POST ", 1);
    let mut server = TcpStream::connect(origin.trim_start_matches("http://"))?;
    server.write_all(request.replacen("\r\n", "\r\nVia: relay\r\n", 1).as_bytes())?;
    io::copy(&mut server, &mut client).map(drop)
}

fn listen(served: &Served, serve: impl Fn(TcpStream, &str) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, origin) = (listener.local_addr().unwrap(), served.origin().to_owned());
    thread::spawn(move || {
        listener
            .incoming()
            .flatten()
            .for_each(|client| serve(client, &origin))
    });
    address.to_string()
}

fn behind_tls(served: &Served) -> String {
    // Installs the provider.
    drop(mcp_inspect::system::network::web_client(&Network::default()));
    let chain = vec![CertificateDer::from_pem_file(sample("server.pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(sample("server.key")).unwrap();
    #[allow(deprecated, reason = "it is the provider that the product installs")]
    let config = rustls::ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(chain, key).unwrap());
    let address = listen(served, move |client, origin| {
        let connection = rustls::ServerConnection::new(Arc::clone(&config)).unwrap();
        relay(rustls::StreamOwned::new(connection, client), origin).ok();
    });
    format!("https://{address}/mcp")
}

#[tokio::test]
async fn a_private_authority_is_trusted_only_once_it_is_given() {
    let mock = Mock::new().era(Era::Modern).tool("echo");
    let served = mock.http();
    let url = behind_tls(&served);
    let error = rig(&url, Network::default()).refused().await;
    assert_eq!(error.step(), Stage::Tls, "{error:?}");
    assert!(said(&error.advice().unwrap()).contains("--ca-cert"));

    let trusting = rig(
        &url,
        Network {
            ca_certs: vec![sample("authority.pem")],
            proxy: None,
        },
    );
    assert_eq!(text(&call(&trusting.ready().await, "echo").await), "GOT {}");
}

#[tokio::test]
async fn a_file_with_no_certificate_is_named() {
    let mock = Mock::new();
    let served = mock.http();
    for name in ["server.key", "missing.pem"] {
        let network = Network {
            ca_certs: vec![sample(name)],
            proxy: None,
        };
        let error = rig(&served.url, network).refused().await;
        assert_eq!(error.step(), Stage::Settings);
        assert!(said(&error.message()).contains(name));
    }
}

#[tokio::test]
async fn tls_to_a_plain_server_suggests_plain_http() {
    let mock = Mock::new();
    let served = mock.http();
    let address = listen(&served, |mut client, _| {
        let read = client.read(&mut [0; 4096]);
        read.and(client.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n"))
            .ok();
    });
    let error = rig(&format!("https://{address}/mcp"), Network::default())
        .refused()
        .await;
    assert_eq!(error.step(), Stage::Tls);
    assert!(said(&error.advice().unwrap()).contains("http://"));
}

#[tokio::test]
async fn requests_go_through_the_given_proxy() {
    let mock = Mock::new().era(Era::Modern);
    let served = mock.http();
    let address = listen(&served, |client, origin| drop(relay(client, origin)));
    let proxy = format!("http://{address}").parse().ok();
    rig(
        &served.url,
        Network {
            proxy,
            ..Network::default()
        },
    )
    .ready()
    .await;
    assert_eq!(mock.received().pop().unwrap().header("via"), Some("relay"));
}

/// Reads a CONNECT and answers it with `status`. Gives the address that was asked for.
fn answer_connect(client: &mut TcpStream, status: &str) -> io::Result<String> {
    let head: Vec<_> = BufReader::new(&*client)
        .lines()
        .map_while(|line| line.ok().filter(|line| !line.is_empty()))
        .collect();
    write!(client, "HTTP/1.1 {status}\r\n\r\n")?;
    let asked = head[0].strip_prefix("CONNECT ").unwrap();
    Ok(asked.trim_end_matches(" HTTP/1.1").to_owned())
}

fn trusting_through(proxy: &str) -> Network {
    Network {
        ca_certs: vec![sample("authority.pem")],
        proxy: format!("http://{proxy}").parse().ok(),
    }
}

#[tokio::test]
async fn tls_is_tunnelled_through_the_given_proxy() {
    let mock = Mock::new().era(Era::Modern).tool("echo");
    let served = mock.http();
    let url = behind_tls(&served);
    let (tell, tunnels) = mpsc::channel();
    let proxy = listen(&served, move |mut client, _| {
        let address = answer_connect(&mut client, "200 OK").unwrap();
        let server = TcpStream::connect(&address).unwrap();
        tell.send(address).ok();
        let back = (server.try_clone().unwrap(), client.try_clone().unwrap());
        for (mut from, mut to) in [(client, server), back] {
            thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
        }
    });
    let rig = rig(&url, trusting_through(&proxy));
    assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
    assert_eq!(format!("https://{}/mcp", tunnels.try_recv().unwrap()), url);
}

#[tokio::test]
async fn a_refused_tunnel_is_blamed_on_the_proxy() {
    let mock = Mock::new();
    let served = mock.http();
    let proxy = listen(&served, |mut client, _| {
        answer_connect(&mut client, "407 Proxy Authentication Required").ok();
    });
    let rig = rig(&behind_tls(&served), trusting_through(&proxy));
    let error = rig.refused().await;
    assert_eq!(error.step(), Stage::Connect);
    assert!(said(&error.advice().unwrap()).contains("--proxy"));
    assert!(said(&error.message()).contains("cannot be reached through the proxy"));
    assert!(mock.received().is_empty());
}

#[tokio::test]
async fn a_port_that_nobody_listens_on_fails_at_the_connection() {
    // Bound, so that nobody else takes the port, yet not listening.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap();
    let error = rig(&format!("http://{address}/mcp"), Network::default())
        .refused()
        .await;
    assert_eq!(error.step(), Stage::Connect);
    assert!(said(&error.message()).contains(&address.to_string()));
}
