//! How the server is launched, and the client config that declares it.

use crate::judge::rules::FileLine;

/// A server's launch as written, before any variable was replaced. It may hold credentials, so no finding quotes its
/// values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    /// The entry of a client config. `None` for a target typed on the command line.
    pub written_in: Option<FileLine>,
    /// The name of that entry, which clients put in front of tool names.
    pub entry: Option<String>,
    /// The id of the client whose config it is, where that is known.
    pub client: Option<&'static str>,
    /// The program, then its arguments. Empty for a server reached over HTTP.
    pub command: Vec<String>,
    pub url: Option<String>,
    pub env: Vec<(String, String)>,
    pub headers: Vec<(String, String)>,
}
