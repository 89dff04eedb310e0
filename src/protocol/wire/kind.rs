//! What a frame holds.

use super::Note;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Request,
    Notification,
    Result,
    Error,
    /// A JSON array of messages.
    Batch,
    /// Something that stands where a message belongs, but is not one.
    Stray,
    Stderr,
    /// An HTTP request or reply that holds no MCP message: a 202, a 401, a login.
    Http,
    /// Not the server's bytes: something that happened to the connection.
    Note(Note),
}
