//! `npx` and `uvx`, which fetch a package before they run it.

use std::path::Path;
use std::{env, fs};

use url::Url;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::sandbox::{Allowance, NetPlace};
use crate::system::target::Command;

pub(super) const NPM_REGISTRY: &str = "registry.npmjs.org";
/// What npm and uv print when they are offline and would have to fetch.
const OFFLINE: [&str; 3] = [
    "npm error code ENOTCACHED",
    "network was disabled",
    "connectivity is disabled",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fetcher {
    Npm,
    Uv,
}

impl Fetcher {
    /// The fetchers that the command names, even inside a shell's script.
    pub fn of(server: &Command) -> impl Iterator<Item = Self> {
        let line = server.words().join(" ");
        [Self::Npm, Self::Uv].into_iter().filter(move |fetcher| {
            let mut names = line.split(' ').filter_map(|it| Path::new(it).file_name());
            names.any(|name| fetcher.programs().iter().any(|program| name == *program))
        })
    }

    fn programs(self) -> [&'static str; 2] {
        match self {
            Self::Npm => ["npx", "npm"],
            Self::Uv => ["uvx", "uv"],
        }
    }

    pub fn registry_variable(self) -> &'static str {
        match self {
            Self::Npm => "npm_config_registry",
            Self::Uv => "UV_DEFAULT_INDEX",
        }
    }

    /// The registry that the operator chose, unless its address holds a credential.
    pub fn registry(self, server: &Command) -> Option<Url> {
        let names = match self {
            Self::Npm => [self.registry_variable(), "NPM_CONFIG_REGISTRY"],
            Self::Uv => [self.registry_variable(), "UV_INDEX_URL"],
        };
        let given = server
            .env
            .iter()
            .rfind(|(name, _)| names.contains(&&**name));
        let address = (given.map(|(_, value)| value.clone()))
            .or_else(|| names.into_iter().find_map(|name| env::var(name).ok()))
            .or_else(|| (self == Self::Npm).then(registry_in_npmrc)?)?;
        let address = Url::parse(address.trim()).ok()?;
        (address.username().is_empty() && address.password().is_none()).then_some(address)
    }

    /// The hosts that a fetch needs, the registry's own first.
    fn hosts(self, server: &Command) -> Vec<NetPlace> {
        let chosen = self.registry(server).and_then(|address| {
            let port = address.port().map(|port| format!(":{port}"));
            NetPlace::parse(&format!(
                "{}{}",
                address.host_str()?,
                port.unwrap_or_default()
            ))
        });
        let usual: &[&str] = match self {
            Self::Npm => &[NPM_REGISTRY],
            Self::Uv => &["pypi.org", "files.pythonhosted.org"],
        };
        let usual = || usual.iter().filter_map(|it| NetPlace::parse(it)).collect();
        chosen.map_or_else(usual, |host| vec![host])
    }

    pub fn may_fetch(self, server: &Command) -> bool {
        let mut places = server.sandbox.iter().flatten().filter_map(|it| match it {
            Allowance::Net(place) => NetPlace::parse(place),
            _ => None,
        });
        let hosts = self.hosts(server);
        let registry = hosts.first();
        places.any(|place| {
            registry.is_some_and(|it| {
                it.host == place.host
                    && it
                        .port
                        .zip(place.port)
                        .is_none_or(|(one, other)| one == other)
            })
        })
    }
}

fn registry_in_npmrc() -> Option<String> {
    let settings = fs::read_to_string(etcetera::home_dir().ok()?.join(".npmrc")).ok()?;
    let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
    let (_, address) = pairs.rfind(|(name, _)| name.trim() == "registry")?;
    Some(address.to_owned())
}

/// Advice for a confined server that died at start, if its `output` says that its package had to be fetched.
pub fn fetch_advice(server: &Command, output: &[String]) -> Option<Message> {
    server.sandbox.as_ref()?;
    let fetcher = Fetcher::of(server).find(|it| !it.may_fetch(server))?;
    let output = output.join(" ");
    let output = output.split_whitespace().collect::<Vec<_>>().join(" ");
    OFFLINE.iter().any(|sign| output.contains(sign)).then(|| {
        let hosts = fetcher.hosts(server).into_iter();
        let flags: Vec<_> = hosts
            .map(|it| Allowance::Net(it.to_string()).to_string())
            .collect();
        msg!("sandbox-try-fetch", flags = flags.join(" "))
    })
}
