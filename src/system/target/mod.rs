//! How to reach a server: a command to start, or an address.

mod environment;
mod redirect_uri;

use std::ffi::OsString;
use std::path::PathBuf;

use url::{Host, Url};

use crate::base::i18n::Message;
use crate::protocol::catalog::Transport;
use crate::protocol::wire::sandbox::Allowance;
use crate::protocol::wire::{Masker, identity, mask_address, mask_words};

pub use environment::{Inheritance, MODEL_KEY, key_variables, withhold_variable};
pub use redirect_uri::RedirectUri;

/// Which server to reach.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Stdio(Command),
    Http(Box<Endpoint>),
}

/// A server that we start, with no shell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The variables set for the server. Of two with one name, the later wins.
    pub env: Vec<(String, String)>,
    pub cwd: Option<PathBuf>,
    pub inheritance: Inheritance,
    /// `Some` if the server runs confined, with what it is allowed beside the defaults.
    pub sandbox: Option<Vec<Allowance>>,
    /// A file of the working folder chose a `cwd` outside it, which a sandbox then does not open.
    pub has_foreign_cwd: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Endpoint {
    pub url: Url,
    pub headers: Vec<(String, String)>,
    /// `None` tries Streamable HTTP, then HTTP+SSE.
    pub transport: Option<Transport>,
    pub network: Network,
    pub oauth: OAuthClient,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network {
    /// PEM files of authorities to trust beside the system's.
    pub ca_certs: Vec<PathBuf>,
    /// A proxy to use in place of `HTTPS_PROXY` and its siblings.
    pub proxy: Option<Url>,
}

/// Who we are to an authorization server. With neither id nor document, we register ourselves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OAuthClient {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    /// The address of a client ID metadata document.
    pub metadata_url: Option<String>,
    /// The scopes to request, in place of those that the server asks for.
    pub scopes: Vec<String>,
    /// Where the callback listens on loopback. Any free port by default.
    pub callback_port: Option<u16>,
    /// A PEM file with the private key that signs for the client, in place of a secret.
    pub client_key: Option<PathBuf>,
    /// Get tokens as the client itself, with no person and no browser.
    pub uses_client_credentials: bool,
    /// The whole address of the callback, where the authorization server knows only that one.
    pub redirect_uri: Option<RedirectUri>,
    /// The resource that tokens are asked for, in place of the server's own address.
    pub resource: Option<String>,
}

/// The flags of the command line, which apply to each server of a set-up in turn.
pub trait MemberFlags: std::fmt::Debug + Send + Sync {
    fn apply(&self, target: &mut Target) -> Result<(), Message>;
}

impl Target {
    pub fn command<Word: Into<OsString>>(words: impl IntoIterator<Item = Word>) -> Self {
        Self::Stdio(Command::new(words))
    }

    pub fn url(url: Url) -> Self {
        Endpoint::new(url).into()
    }

    /// The command line, or the address with its credentials masked.
    pub fn label(&self) -> String {
        match self {
            Self::Stdio(command) => shell_words::join(mask_words(&command.words())),
            Self::Http(endpoint) => mask_address(endpoint.url.as_str()),
        }
    }

    /// Tells the masker all that the operator gave, whether by flag, by file or in a config entry.
    pub fn tell(&self, masker: &Masker) {
        match self {
            Self::Stdio(command) => {
                masker.remember_command(&command.words());
                for (name, value) in &command.env {
                    masker.remember_variable(name, value);
                }
            }
            Self::Http(endpoint) => {
                for address in [&endpoint.url].into_iter().chain(&endpoint.network.proxy) {
                    masker.remember_address(address.as_str());
                }
                for (name, value) in &endpoint.headers {
                    masker.remember_header(name, value);
                }
                if let Some(secret) = &endpoint.oauth.client_secret {
                    masker.remember(secret);
                }
            }
        }
    }

    /// A process of ours, or an address on loopback.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Stdio(_) => true,
            Self::Http(endpoint) => is_loopback(&endpoint.url),
        }
    }
}

impl Command {
    /// The program, then its arguments.
    pub fn new<Word: Into<OsString>>(words: impl IntoIterator<Item = Word>) -> Self {
        let mut words = words.into_iter().map(Into::into);
        Self {
            program: words.next().unwrap_or_default(),
            arguments: words.collect(),
            ..Self::default()
        }
    }

    /// Makes the server run in a sandbox, with only the SDKs' short list of variables unless it has a list already.
    pub fn confine(&mut self, allowed: Vec<Allowance>) {
        self.sandbox = Some(allowed);
        if !self.inheritance.is_limited() {
            self.inheritance = Inheritance::short_list();
        }
    }

    /// The program, then its arguments.
    pub fn words(&self) -> Vec<String> {
        let words = std::iter::once(&self.program).chain(&self.arguments);
        words
            .map(|word| word.to_string_lossy().into_owned())
            .collect()
    }
}

impl Endpoint {
    pub fn new(url: Url) -> Self {
        Self {
            url,
            headers: Vec::new(),
            transport: None,
            network: Network::default(),
            oauth: OAuthClient::default(),
        }
    }

    /// The address without its user, its password or a secret in its query.
    pub fn address(&self) -> Url {
        let mut address = self.url.clone();
        // These fail only on an address with no host, which has no credentials either.
        let _ = address.set_username("");
        let _ = address.set_password(None);
        if identity::of_address(address.as_str()) != address.as_str() {
            address.set_query(None);
        }
        address
    }
}

impl From<Endpoint> for Target {
    fn from(endpoint: Endpoint) -> Self {
        Self::Http(Box::new(endpoint))
    }
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
