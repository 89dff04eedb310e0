//! Asks a registry and a CI service about a project. Only `--gate` comes here.

mod forge;
mod http;
mod registry;

use std::time::Duration;

use serde_json::Value;

use crate::judge::rules::evidence::{Ecosystem, Gate, LookUp, Package, Project};
use crate::system::config::GateSettings;
use forge::Forge;
use http::GateClient;
pub use http::{failure, url};

/// Runs the look-ups, and `catalogue` beside them.
/// A service that fails loses only its own answers, which then hold the cause.
pub async fn look_up(
    project: &Project,
    settings: &GateSettings,
    timeout: Duration,
    catalogue: impl Future<Output = Option<LookUp<Option<Value>>>>,
) -> Gate {
    let client = GateClient::new(timeout);
    let identity = identity(project);
    let repository = project.package.read().and_then(|it| it.repository.text());
    let forge = Forge::new(&client, &settings.ci, repository);
    let publication = async { registry::ask(&client, settings, identity.clone()?).await };
    let tag = async { forge.tag(identity.clone()?).await };
    let runs = forge.runs(&project.quoted_figures);
    let (publication, tag, runs, catalogue) = tokio::join!(publication, tag, runs, catalogue);
    let released = match &tag {
        Ok(Some(tag)) => forge.has_release(tag).await,
        Ok(None) => Ok(false),
        Err(cause) => Err(cause.clone()),
    };
    Gate {
        publication,
        tagged: tag.map(|tag| tag.is_some()),
        released,
        runs,
        catalogue,
    }
}

/// The package and the version that are looked up in a registry.
#[derive(Clone, Copy)]
struct Identity<'a> {
    package: &'a Package,
    name: &'a str,
    version: &'a str,
}

impl Identity<'_> {
    /// A Python package's version as PEP 440 reads it, which is how PyPI spells it: `2026.01.05` is `2026.1.5`.
    fn python_version(&self) -> Option<pep440_rs::Version> {
        let is_python = self.package.ecosystem == Ecosystem::Python;
        self.version.parse().ok().filter(|_| is_python)
    }
}

fn identity(project: &Project) -> LookUp<Identity<'_>> {
    let package = project.readable_package()?;
    Ok(Identity {
        package,
        name: package
            .name
            .text()
            .ok_or_else(|| package.unwritten("name"))?,
        version: project
            .version()
            .ok_or_else(|| package.unwritten("version"))?,
    })
}
