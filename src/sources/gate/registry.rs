//! What npm, PyPI and crates.io say about a package, in one shape.

use serde_json::Value;

use super::Identity;
use super::http::{GateClient, failure};
use crate::judge::rules::evidence::{Ecosystem, LookUp, Publication, Release};
use crate::msg;
use crate::system::config::GateSettings;

const JSON: &str = "application/json";
const PYTHON_INDEX: &str = "application/vnd.pypi.simple.v1+json";

/// The wanted release if the registry offers it, and the versions that were withdrawn.
type Versions = (Option<Release>, Vec<String>);
/// Reads one registry's reply. It gives `None` if the reply is not of the documented shape.
type ReplyReader = fn(&Value, &str) -> Option<Versions>;

pub async fn ask(
    client: &GateClient,
    settings: &GateSettings,
    identity: Identity<'_>,
) -> LookUp<Publication> {
    let Identity { name, version, .. } = identity;
    let words = name.split(['-', '_', '.']).filter(|word| !word.is_empty());
    let normalized = words.collect::<Vec<_>>().join("-").to_lowercase();
    let (base, path, accept, read): (_, &[&str], _, ReplyReader) = match identity.package.ecosystem
    {
        Ecosystem::Npm => (&settings.npm, &[name], JSON, npm),
        Ecosystem::Python => (
            &settings.pypi,
            &["simple", &normalized, ""],
            PYTHON_INDEX,
            pypi,
        ),
        Ecosystem::Rust => (
            &settings.crates,
            &["api", "v1", "crates", name],
            JSON,
            crates,
        ),
    };
    let public = GateSettings::default();
    if let Some(registry) = &identity.package.other_registry
        && [&public.npm, &public.crates].contains(&base)
    {
        return Err(msg!("gate-other-registry", registry = registry));
    }
    let (release, mut withdrawn) = match client.get(base, path, accept).await? {
        Some(reply) => {
            read(&reply, version).ok_or_else(|| failure(base, msg!("gate-unexpected")))?
        }
        None => Versions::default(),
    };
    withdrawn.retain(
        |other| match identity.python_version().zip(other.parse().ok()) {
            Some((own, other)) => own > other,
            None => is_earlier(other, version),
        },
    );
    withdrawn.sort_by_cached_key(|it| (numbers(it), it.clone()));
    withdrawn.dedup();
    Ok(Publication {
        registry: identity.package.ecosystem.registry(),
        version: version.to_owned(),
        release,
        withdrawn,
    })
}

/// An unpublished version leaves `versions` and keeps its date in `time`.
fn npm(packument: &Value, version: &str) -> Option<Versions> {
    packument.get("name")?;
    let versions = &packument["versions"];
    let dated = packument["time"].as_object().into_iter().flatten();
    let gone = dated.map(|(dated, _)| dated);
    let gone = gone.filter(|it| !numbers(it).is_empty() && versions.get(it).is_none());
    // npm publishes a version without its `v` and its build metadata.
    let version = version.trim_start_matches('v').split('+').next()?;
    let release = versions.get(version).map(|release| Release {
        has_provenance: release["dist"]["attestations"]["provenance"].is_object(),
        commit: text(&release["gitHead"]),
        checksums: texts([&release["dist"]["integrity"], &release["dist"]["shasum"]]),
    });
    Some((release, gone.cloned().collect()))
}

/// The index lists files, each named after its version. `yanked` is `true` or the reason.
fn pypi(index: &Value, version: &str) -> Option<Versions> {
    let (yanked, offered): (Vec<_>, Vec<_>) = index["files"]
        .as_array()?
        .iter()
        .filter_map(|file| Some((file_version(file["filename"].as_str()?)?, file)))
        .partition(|(_, file)| file["yanked"] == true || file["yanked"].is_string());
    let own = offered
        .iter()
        .filter(|(it, _)| is_same_in_python(it, version));
    let own: Vec<_> = own.map(|(_, file)| file).collect();
    let release = (!own.is_empty()).then(|| Release {
        has_provenance: own.iter().all(|file| file["provenance"].is_string()),
        commit: None,
        checksums: texts(own.iter().map(|file| &file["hashes"]["sha256"])),
    });
    let gone = yanked.iter().map(|(version, _)| *version);
    let gone = gone.filter(|gone| {
        offered
            .iter()
            .all(|(kept, _)| !is_same_in_python(kept, gone))
    });
    Some((release, gone.map(str::to_owned).collect()))
}

fn file_version(file: &str) -> Option<&str> {
    if file.ends_with(".whl") {
        return file.split('-').nth(1);
    }
    let stem = [".tar.gz", ".zip"]
        .iter()
        .find_map(|it| file.strip_suffix(it))?;
    stem.rsplit('-').next()
}

fn is_same_in_python(one: &str, other: &str) -> bool {
    let parsed = |version: &str| version.parse::<pep440_rs::Version>().ok();
    one == other || parsed(one).is_some_and(|one| parsed(other) == Some(one))
}

/// crates.io keeps no attestation, but records the commit and run of a trusted publication.
fn crates(reply: &Value, version: &str) -> Option<Versions> {
    let versions = reply["versions"].as_array()?.iter();
    let (yanked, offered): (Vec<_>, Vec<_>) = versions.partition(|it| it["yanked"] == true);
    let own = offered.into_iter().find(|it| it["num"] == version);
    let release = own.map(|release| Release {
        has_provenance: release["trustpub_data"].is_object(),
        commit: text(&release["trustpub_data"]["sha"]),
        checksums: texts([&release["checksum"]]),
    });
    Some((release, texts(yanked.into_iter().map(|it| &it["num"]))))
}

fn is_earlier(other: &str, version: &str) -> bool {
    match (
        semver::Version::parse(other),
        semver::Version::parse(version),
    ) {
        (Ok(other), Ok(version)) => other < version,
        _ => numbers(other) < numbers(version),
    }
}

/// The leading numbers of a version, which order it in any ecosystem.
fn numbers(version: &str) -> Vec<u64> {
    let parts = version.split(|it: char| !it.is_ascii_digit());
    parts.map_while(|part| part.parse().ok()).collect()
}

fn text(value: &Value) -> Option<String> {
    value
        .as_str()
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
}

fn texts<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    values.into_iter().filter_map(text).collect()
}
