//! Getting the browser's answer back: on loopback, or pasted where the browser runs elsewhere.

use std::future::poll_fn;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::task::Poll;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::timeout;
use url::{Host, Url};

use crate::base::i18n::Locales;
use crate::protocol::answer::Failure;
use crate::sources::session::events::Outbox;
use crate::sources::session::{LoginPrompt, SessionEvent};
use crate::system::target::{OAuthClient, RedirectUri, is_loopback};
use crate::{msg, t};

const LONGEST_LOGIN: Duration = Duration::from_secs(600);
const USUAL_ADDRESS: &str = "http://127.0.0.1/callback";
const LARGEST_REQUEST: usize = 64 << 10;

pub(super) struct Callback {
    /// None for a redirect address on another machine, from which the operator pastes the answer.
    listeners: Vec<TcpListener>,
    address: RedirectUri,
}

impl Callback {
    pub async fn listen(oauth: &OAuthClient) -> Result<Self, Failure> {
        let mut address = match &oauth.redirect_uri {
            Some(address) => address.clone(),
            None => USUAL_ADDRESS.parse().map_err(|_| Failure::LoginNeeded)?,
        };
        let is_ours = address.url().scheme() == "http" && is_loopback(address.url());
        let own_port = address.url().port().filter(|_| is_ours);
        // RFC 8252 lets a loopback address with no port take any.
        let Some(port) = own_port.or(oauth.callback_port).or(is_ours.then_some(0)) else {
            let listeners = Vec::new();
            return Ok(Self { listeners, address });
        };
        let cannot_listen = |error: io::Error| Failure::LoginRefused {
            cause: msg!("login-no-callback", port = port.to_string(), cause = &error),
            advice: msg!("login-try-port"),
        };
        let host: IpAddr = match address.url().host().filter(|_| is_ours) {
            Some(Host::Ipv4(host)) => host.into(),
            Some(Host::Ipv6(host)) => host.into(),
            _ => Ipv4Addr::LOCALHOST.into(),
        };
        let listener = TcpListener::bind((host, port))
            .await
            .map_err(cannot_listen)?;
        let port = listener.local_addr().map_err(cannot_listen)?.port();
        let mut listeners = vec![listener];
        if is_ours {
            address.set_port(port);
            // A browser may take "localhost" for either address, and some machines have no IPv6.
            if address.url().domain().is_some() {
                listeners.extend(TcpListener::bind((Ipv6Addr::LOCALHOST, port)).await);
            }
        }
        Ok(Self { listeners, address })
    }

    pub fn address(&self) -> &RedirectUri {
        &self.address
    }

    /// Prompts the operator, and gives the address that the browser came back with.
    pub async fn wait(self, url: Url, outbox: &Outbox) -> Result<Url, Failure> {
        if !matches!(url.scheme(), "http" | "https") {
            let cause = msg!("login-unsafe-address", address = url.as_str());
            return Err(Failure::LoginFailed(cause));
        }
        let (prompt, mut answers) = LoginPrompt::new(url);
        outbox.send(SessionEvent::Login(prompt.clone()));
        let _prompting = Prompting(outbox);

        // Browsers open connections that they never use, so each has a task of its own.
        let mut visits = JoinSet::new();
        let answered = timeout(LONGEST_LOGIN, async {
            loop {
                tokio::select! {
                    answer = answers.recv() => return answer.flatten(),
                    Ok((stream, _)) = self.accept() => {
                        visits.spawn(visit(stream, self.address.url().clone(), prompt.clone()));
                    }
                    Some(_) = visits.join_next() => {}
                }
            }
        });
        let cause = match answered.await {
            Err(_) => msg!("login-timed-out", after = LONGEST_LOGIN),
            Ok(None) => msg!("login-cancelled"),
            Ok(Some(address)) => return Ok(address),
        };
        Err(Failure::LoginFailed(cause))
    }

    async fn accept(&self) -> io::Result<(TcpStream, SocketAddr)> {
        poll_fn(|context| {
            let mut polled = self.listeners.iter().map(|it| it.poll_accept(context));
            polled.find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await
    }
}

/// Takes the prompt down however the wait ends.
struct Prompting<'a>(&'a Outbox);

impl Drop for Prompting<'_> {
    fn drop(&mut self) {
        self.0.send(SessionEvent::LoginEnded);
    }
}

async fn visit(mut stream: TcpStream, callback: Url, prompt: LoginPrompt) -> Option<()> {
    let mut bytes = Vec::new();
    let (address, language) = loop {
        if stream.read_buf(&mut bytes).await.ok()? == 0 || bytes.len() > LARGEST_REQUEST {
            return None;
        }
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(&bytes).ok()?.is_complete() {
            let asked = request
                .headers
                .iter()
                .find(|it| it.name.eq_ignore_ascii_case("accept-language"));
            let asked = String::from_utf8_lossy(asked.map_or(&[], |header| header.value));
            let first = asked
                .split([',', ';'])
                .next()
                .unwrap_or_default()
                .to_owned();
            break (callback.join(request.path?).ok()?, first);
        }
    };
    let locales = Locales::built_in();
    let locale = locales.find(&language).unwrap_or(locales.english());
    // Answered first, since the login's end drops this task.
    let checked = LoginPrompt::detached(prompt.url.clone()).paste(address.as_str());
    let (status, page) = match &checked {
        Ok(()) => ("200 OK", t!(locale, "login-page-done")),
        Err(why) => ("400 Bad Request", locale.say(why)),
    };
    let head = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let reply = format!(
        "HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{page}",
        page.len()
    );
    let _ = stream.write_all(reply.as_bytes()).await;
    prompt.paste(address.as_str()).ok()
}
