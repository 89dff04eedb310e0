//! Tags, releases and CI runs, from GitHub's REST API or a service that follows it.

use std::collections::{BTreeMap, BTreeSet};

use super::Identity;
use super::http::GateClient;
use crate::judge::rules::evidence::{CiRun, CiService, LookUp, QuotedFigure};
use crate::system::config::gate::WebAddress;
use crate::{msg, pattern};

const ACCEPT: &str = "application/vnd.github+json";
const PUBLIC_HOST: &str = "github.com";
/// Bounds the CI runs that are looked up, since anonymous callers get 60 requests an hour.
const MOST_RUNS: usize = 20;

pub struct Forge<'a> {
    client: &'a GateClient,
    base: &'a WebAddress,
    /// The package's own repository, as `owner/name`.
    own: LookUp<&'a str>,
}

impl<'a> Forge<'a> {
    pub fn new(client: &'a GateClient, base: &'a WebAddress, repository: Option<&'a str>) -> Self {
        let address = repository.ok_or_else(|| msg!("gate-no-repository"));
        let own = address.and_then(|address| slug(address, base));
        Self { client, base, own }
    }

    /// The tag of this version, under any of the usual spellings.
    pub async fn tag(&self, identity: Identity<'_>) -> LookUp<Option<String>> {
        let (repository, Identity { name, version, .. }) = (self.own.clone()?, identity);
        let normalized = identity.python_version().map(|it| it.to_string());
        let versions = [
            Some(version),
            normalized.as_deref().filter(|it| *it != version),
        ];
        let spellings = versions.into_iter().flatten().flat_map(|version| {
            [
                format!("v{version}"),
                version.to_owned(),
                format!("{name}@{version}"),
                format!("{name}-v{version}"),
            ]
        });
        for tag in spellings.collect::<Vec<_>>() {
            if self.has(repository, &format!("git/ref/tags/{tag}")).await? {
                return Ok(Some(tag));
            }
        }
        self.confirm_visible(repository).await.map(|()| None)
    }

    pub async fn has_release(&self, tag: &str) -> LookUp<bool> {
        self.has(self.own.clone()?, &format!("releases/tags/{tag}"))
            .await
    }

    pub async fn runs(&self, figures: &[QuotedFigure]) -> BTreeMap<CiRun, LookUp<()>> {
        let quoted: BTreeSet<_> = figures.iter().filter_map(|it| it.run.as_ref()).collect();
        let mut answers = BTreeMap::new();
        for (asked, run) in quoted.into_iter().enumerate() {
            let answer = match asked {
                ..MOST_RUNS => self.find_run(run).await,
                _ => Err(msg!("gate-too-many-runs", limit = MOST_RUNS)),
            };
            answers.insert(run.clone(), answer);
        }
        answers
    }

    async fn find_run(&self, run: &CiRun) -> LookUp<()> {
        let repository = match &run.service {
            CiService::Actions(address) => slug(address, self.base)?,
            CiService::OwnRepository => self.own.clone()?,
            CiService::Other => return Err(msg!("gate-other-service", run = &run.id)),
        };
        if self
            .has(repository, &format!("actions/runs/{}", run.id))
            .await?
        {
            return Ok(());
        }
        self.confirm_visible(repository).await?;
        Err(msg!("gate-run-gone", run = &run.id))
    }

    /// Every path of a private repository answers 404, so a 404 proves nothing unless the repository is visible.
    async fn confirm_visible(&self, repository: &str) -> LookUp<()> {
        let is_visible = self.has(repository, "").await?.then_some(());
        is_visible.ok_or_else(|| msg!("gate-private-repository", repository = repository))
    }

    async fn has(&self, repository: &str, rest: &str) -> LookUp<bool> {
        let path = format!("repos/{repository}/{rest}");
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let reply = self.client.get(self.base, &parts, ACCEPT).await?;
        Ok(reply.is_some())
    }
}

/// `owner/name`, from npm's shorthand or from an address on the service at `base`.
fn slug<'a>(address: &'a str, base: &WebAddress) -> LookUp<&'a str> {
    let repository = pattern!(
        r"(?x) ^ (?: (?<github> github: )
                   | (?: [\w+]+ :// (?:[^/]*@)? | [^/@]+ @ ) (?<host> [^/:]+ ) (?::[0-9]+)? [:/]
                   | (?<bare_host> [\w-]+ \. [\w.-]+ ) (?::[0-9]+)? [:/] )?
            (?<slug> [\w-]+ / [\w.-]+? ) (?:\.git)? (?:[/\#?].*)? $"
    );
    let found = repository.captures(address.trim());
    let part = |name| Some(found.as_ref()?.name(name)?.as_str());
    let slug = part("slug").ok_or_else(|| msg!("gate-no-repository"))?;
    let shorthand = part("github").map(|_| PUBLIC_HOST);
    match part("host").or(part("bare_host")).or(shorthand) {
        Some(host) if !serves(base, host) => Err(msg!("gate-other-host", host = host)),
        _ => Ok(slug),
    }
}

/// Whether `base` is the API of `host`.
/// Asking any other service would leak the repository's name, and judge another repository of that name.
fn serves(base: &WebAddress, host: &str) -> bool {
    let Some(base) = base.url() else {
        return false;
    };
    let (api, host) = (base.host_str().unwrap_or_default(), host.to_lowercase());
    let host = host.trim_start_matches("www.").trim_start_matches("ssh.");
    // An address that is not an enterprise's own is a mirror of the public service.
    let is_enterprise = base.path().contains("/api/v") || api.ends_with(".ghe.com");
    api == host || api.strip_prefix("api.") == Some(host) || (host == PUBLIC_HOST && !is_enterprise)
}
