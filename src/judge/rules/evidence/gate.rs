//! What the registry, the CI service and the catalogue server said about a project.

use std::collections::BTreeMap;

use serde_json::Value;

use super::project::CiRun;
use crate::base::i18n::Message;

/// A service's answer, or why there is none.
pub type LookUp<T> = Result<T, Message>;

#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub publication: LookUp<Publication>,
    /// Whether the source repository has a tag for this version.
    pub tagged: LookUp<bool>,
    /// Whether the source repository offers this version as a release.
    pub released: LookUp<bool>,
    /// The look-up of each run that the project quotes. A run not found is unjudged, since old runs are deleted.
    pub runs: BTreeMap<CiRun, LookUp<()>>,
    /// The outer `None` means that the settings name no catalogue server; the inner, that it lists no such entry.
    pub catalogue: Option<LookUp<Option<Value>>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Publication {
    pub registry: &'static str,
    /// The version that the project states.
    pub version: String,
    /// The release of that version, if it can be installed.
    pub release: Option<Release>,
    /// The earlier versions that were unpublished or yanked.
    pub withdrawn: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Release {
    pub has_provenance: bool,
    /// The commit that the release was built from, according to the registry.
    pub commit: Option<String>,
    /// The digests of the release's files.
    pub checksums: Vec<String>,
}
