//! `--audit-log`: who called what, and never with which values.

use std::env;
use std::path::Path;

use chrono::{DateTime, Utc};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Call, Caller, FORMAT, Status, journal};
use crate::i18n::Message;
use crate::msg;

#[derive(Serialize)]
struct Entry<'a> {
    format: u32,
    time: DateTime<Utc>,
    /// The user of this machine.
    caller: Option<String>,
    via: Caller,
    server: &'a str,
    tool: &'a str,
    /// Of the compact JSON, as it was sent.
    arguments_sha256: String,
    status: Status,
    duration_ms: f64,
}

pub fn append(path: &Path, server: &str, call: &Call) -> Result<(), Message> {
    let sent = call.unmasked.as_ref().unwrap_or(&call.arguments);
    let entry = Entry {
        format: FORMAT,
        time: call.time,
        caller: ["USER", "LOGNAME", "USERNAME"]
            .iter()
            .find_map(|it| env::var(it).ok()),
        via: call.caller,
        server,
        tool: &call.tool,
        arguments_sha256: format!("{:x}", Sha256::digest(sent.to_string())),
        status: call.status,
        duration_ms: call.duration.as_micros() as f64 / 1e3,
    };
    journal::append_line(path, &entry).map_err(|error| unwritable(path, &error))
}

pub fn check(path: &Path) -> Result<(), Message> {
    let opened = journal::open_private(path);
    opened.map(drop).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &std::io::Error) -> Message {
    msg!("history-audit-unwritable", path = path, cause = error)
}
