//! Getting the browser's answer back: on loopback, or pasted where the browser runs elsewhere.

use std::future::poll_fn;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::OnceLock;
use std::task::Poll;
use std::time::Duration;

use http::header::{ACCEPT_LANGUAGE, CONTENT_TYPE};
use http::{Request, Response, StatusCode};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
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
    /// Empty for a redirect address on another machine, from which the operator pastes the answer.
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
        let _prompting = ShownPrompt(outbox);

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
struct ShownPrompt<'a>(&'a Outbox);

impl Drop for ShownPrompt<'_> {
    fn drop(&mut self) {
        self.0.send(SessionEvent::LoginEnded);
    }
}

async fn visit(stream: TcpStream, callback: Url, prompt: LoginPrompt) -> Option<()> {
    let came_back_to = OnceLock::new();
    let service = service_fn(|request: Request<Incoming>| {
        let path = request.uri().path_and_query().map_or("/", |it| it.as_str());
        let address = came_back_to.get_or_init(|| callback.join(path).map(String::from));
        let address = address.as_deref().unwrap_or_default();
        std::future::ready(page_for(&request, address, &prompt))
    });
    let mut http = http1::Builder::new();
    http.keep_alive(false)
        .half_close(true)
        .max_buf_size(LARGEST_REQUEST);
    // The browser gets its page first, since the end of the login drops this task.
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
    prompt.paste(came_back_to.get()?.as_ref().ok()?).ok()
}

/// Tells the operator, in the browser's language, whether `address` completes the login.
fn page_for(
    request: &Request<Incoming>,
    address: &str,
    prompt: &LoginPrompt,
) -> http::Result<Response<String>> {
    let languages = request.headers().get(ACCEPT_LANGUAGE);
    let first = languages.and_then(|it| it.to_str().ok()?.split([',', ';']).next());
    let locales = Locales::built_in();
    let locale = first.and_then(|tag| locales.find(tag));
    let locale = locale.unwrap_or(locales.english());
    let (status, page) = match LoginPrompt::detached(prompt.url.clone()).paste(address) {
        Ok(()) => (StatusCode::OK, t!(locale, "login-page-done")),
        Err(why) => (StatusCode::BAD_REQUEST, locale.say(&why)),
    };
    Response::builder()
        .status(status)
        .header(CONTENT_TYPE, "text/plain; charset=utf-8")
        .body(page)
}
