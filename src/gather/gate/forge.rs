//! Tags, releases and CI runs, from GitHub's REST API or a service that follows it.

use std::collections::{BTreeMap, BTreeSet};

use super::Identity;
use super::http::Client;
use crate::config::gate::Address;
use crate::rules::evidence::{CiRun, CiService, LookUp, QuotedFigure};
use crate::{msg, pattern};

const ACCEPT: &str = "application/vnd.github+json";
/// Anonymous callers get 60 requests an hour.
const MOST_RUNS: usize = 20;

pub struct Forge<'a> {
    client: &'a Client,
    base: &'a Address,
    /// The package's own repository, as `owner/name`.
    own: LookUp<&'a str>,
}

impl<'a> Forge<'a> {
    pub fn new(client: &'a Client, base: &'a Address, repository: Option<&'a str>) -> Self {
        let own = repository.and_then(|address| slug(address, base));
        let own = own.ok_or_else(|| msg!("gate-no-repository"));
        Self { client, base, own }
    }

    /// The tag of this version, under any of the usual spellings.
    pub async fn tag(&self, identity: Identity<'_>) -> LookUp<Option<String>> {
        let (repository, Identity { name, version, .. }) = (self.own.clone()?, identity);
        let spellings = [
            format!("v{version}"),
            version.to_owned(),
            format!("{name}@{version}"),
            format!("{name}-v{version}"),
        ];
        for tag in spellings {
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

    pub async fn runs(&self, figures: &[QuotedFigure]) -> BTreeMap<CiRun, LookUp<bool>> {
        let quoted: BTreeSet<_> = figures.iter().filter_map(|it| it.run.as_ref()).collect();
        let mut answers = BTreeMap::new();
        for (asked, run) in quoted.into_iter().enumerate() {
            let answer = match asked {
                ..MOST_RUNS => self.has_run(run).await,
                _ => Err(msg!("gate-too-many-runs", limit = MOST_RUNS)),
            };
            answers.insert(run.clone(), answer);
        }
        answers
    }

    async fn has_run(&self, run: &CiRun) -> LookUp<bool> {
        let repository = match &run.service {
            CiService::Actions(repository) => repository,
            CiService::OwnRepository => self.own.clone()?,
            CiService::Other => return Err(msg!("gate-other-service", run = &run.id)),
        };
        if self
            .has(repository, &format!("actions/runs/{}", run.id))
            .await?
        {
            return Ok(true);
        }
        self.confirm_visible(repository).await.map(|()| false)
    }

    /// All of a private repository answers 404, which then proves nothing.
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
fn slug<'a>(address: &'a str, base: &Address) -> Option<&'a str> {
    let repository = pattern!(
        r"(?x) ^ (?: github: | .*? (?:://(?:[^/@]+@)? | @) (?<host>[^/:]+) (?::[0-9]+)? [:/] )?
            (?<slug> [\w.-]+ / [\w.-]+? ) (?:\.git)? (?:[/\#].*)? $"
    );
    let found = repository.captures(address)?;
    let is_served = |host: &str| {
        let host = host.trim_start_matches("www.");
        host.starts_with("github.")
            || base
                .url()
                .is_some_and(|it| it.host_str().is_some_and(|own| own.ends_with(host)))
    };
    let host = found.name("host").map(|host| host.as_str());
    let slug = found.name("slug")?.as_str();
    host.is_none_or(is_served).then_some(slug)
}
