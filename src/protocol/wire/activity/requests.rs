//! How a recording names each ask and probe, and what they showed. Renaming a variant changes the file format.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::protocol::catalog::List;

/// An alias, so that serde does not try to borrow the `&str` from the file.
type ListMethod = &'static str;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredAsk {
    ListAgain(#[serde(deserialize_with = "list_method")] ListMethod),
    ListElsewhere,
    ListIn(String),
    Ping,
    ReadUi(String),
    Complete(String),
    UnknownCompletion,
    UnknownMethod,
    UnknownTool,
    UnknownResource,
    BadCursor(#[serde(deserialize_with = "list_method")] ListMethod),
    UnknownEnvelope,
    MismatchedHeader,
    BadVersionHeader,
    ForeignOrigin,
    Handshake(String),
    NewSession,
    SessionAlone,
    AnonymousHandshake,
    AnonymousList,
    MadeUpToken,
    ResourceMetadata,
    AuthorizationServer,
    Health,
    CloseStdin,
    Sockets,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredProbe {
    Valid,
    Undeclared,
    Missing(String),
    Mistyped(String),
    BadCursor,
    SizeOne,
    SizeAbove(usize),
    NextPage,
    Locale(String),
    Anonymous,
    AnonymousUnknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredAuthentication {
    Anonymous,
    Credentials,
    Headers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredShutdown {
    Left,
    Stayed(Duration),
}

fn list_method<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ListMethod, D::Error> {
    let name = String::deserialize(deserializer)?;
    let list = List::of_method(&name).ok_or_else(|| D::Error::unknown_variant(&name, &[]))?;
    Ok(list.method())
}
