//! What a file holds, as far as that forbids writing something else over it.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::encoding;
use crate::base::i18n::Message;
use crate::system::storage;
use crate::{msg, pattern};

/// How much of a file's start tells its kind.
pub const BYTES_READ: usize = 4 << 20;
pub(super) const SOURCE_EXTENSIONS: [&str; 22] = [
    "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "py", "rs", "go", "java", "kt", "cs",
    "rb", "php", "swift", "c", "cpp", "sh", "ps1", "env",
];
const SOURCE_NAMES: [&str; 8] = [
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "pyproject.toml",
    "Cargo.toml",
    "Dockerfile",
    "Makefile",
    ".env",
];
const SERVER_TABLES: [&str; 5] = [
    "mcpServers",
    "mcp_servers",
    "context_servers",
    "servers",
    "mcp",
];

/// The kinds of file that an output of another kind may not replace.
/// Reports and results have none: they may be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtectedKind {
    Snapshot,
    Recording,
    AuditLog,
    /// History, a saved call or logins, outside the user's own folder.
    Stored,
    Evals,
    ClientConfig,
    Source,
    Binary,
}

impl ProtectedKind {
    pub fn of(path: &Path, bytes: &[u8]) -> Option<Self> {
        let start = &bytes[..bytes.len().min(BYTES_READ)];
        let text =
            encoding::decode(start).unwrap_or_else(|_| String::from_utf8_lossy(start).into());
        let is_listed = |part: Option<&std::ffi::OsStr>, list: &[&str]| {
            part.is_some_and(|part| list.iter().any(|listed| part == *listed))
        };
        if text.contains('\0') {
            Some(Self::Binary)
        } else if let Some(kind) = Self::of_json(&text) {
            Some(kind)
        } else if text.lines().any(|line| line.starts_with("[mcp_servers")) {
            Some(Self::ClientConfig)
        } else {
            let is_source = text.starts_with("#!")
                || is_listed(path.extension(), &SOURCE_EXTENSIONS)
                || is_listed(path.file_name(), &SOURCE_NAMES);
            is_source.then_some(Self::Source)
        }
    }

    fn of_json(text: &str) -> Option<Self> {
        if !text.trim_start().starts_with(['{', '/']) {
            return None;
        }
        let members = first_object(text).unwrap_or_default();
        let starts = |name: &str, with: &str| {
            members
                .get(name)
                .is_some_and(|it| it.get().starts_with(with))
        };
        let is_ours = |name: &str| members.contains_key("format") && members.contains_key(name);
        // Our own files are also known by their start, which still shows when one is damaged or very large.
        let header =
            pattern!(r#"^\s*\{\s*"format":\s*[0-9]+,\s*"kind":\s*"([a-z]+)""#).captures(text);
        let says = |kind: &str| {
            header.as_ref().is_some_and(|found| &found[1] == kind)
                || (is_ours("kind") && starts("kind", &format!("\"{kind}\"")))
        };
        let kinds = [
            (says("snapshot") || says("setup"), Self::Snapshot),
            (says("recording"), Self::Recording),
            (is_ours("arguments_sha256"), Self::AuditLog),
            (is_ours("call") || is_ours("logins"), Self::Stored),
            (starts("evals", "["), Self::Evals),
            (
                SERVER_TABLES.iter().any(|it| starts(it, "{")),
                Self::ClientConfig,
            ),
        ];
        kinds.into_iter().find_map(|(is, kind)| is.then_some(kind))
    }

    fn cause(self) -> Message {
        match self {
            Self::Snapshot => msg!("stored-is-snapshot"),
            Self::Recording => msg!("stored-is-recording"),
            Self::AuditLog => msg!("stored-is-audit-log"),
            Self::Stored => msg!("stored-is-state"),
            Self::Evals => msg!("stored-is-evals"),
            Self::ClientConfig => msg!("stored-is-client-config"),
            Self::Source => msg!("stored-is-source"),
            Self::Binary => msg!("stored-is-binary"),
        }
    }
}

/// Refuses a file whose kind is known and is not `expected`.
pub fn check_kind(path: &Path, expected: impl Fn(ProtectedKind) -> bool) -> Result<(), Message> {
    match start_of(path).and_then(|bytes| ProtectedKind::of(path, &bytes)) {
        Some(kind) if !expected(kind) => Err(msg!(
            "stored-not-replaced",
            path = path,
            cause = kind.cause()
        )),
        _ => Ok(()),
    }
}

/// A report's footer names the program that made it, in any language.
pub(super) fn is_html_report(path: &Path) -> bool {
    let page = std::fs::read_to_string(path).unwrap_or_default();
    let footer = page.rsplit_once("<footer>").map(|(_, footer)| footer);
    page.starts_with("<!DOCTYPE html>") && footer.is_some_and(|it| it.contains("mcp-inspect"))
}

/// The first `BYTES_READ` bytes of a file. `None` if there is nothing to lose: no file, an empty one or a stream.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    if storage::is_stream(path) {
        return None;
    }
    let mut bytes = Vec::new();
    let mut start = File::open(path).ok()?.take(BYTES_READ as u64);
    (start.read_to_end(&mut bytes).ok()? > 0).then_some(bytes)
}

/// The members of the first of several lines, or of a config that has comments.
fn first_object(text: &str) -> Option<HashMap<String, Box<RawValue>>> {
    match HashMap::deserialize(&mut serde_json::Deserializer::from_str(text)) {
        Err(error) if error.is_syntax() => {
            let value: Value =
                jsonc_parser::parse_to_serde_value(text, &Default::default()).ok()?;
            serde_json::from_str(&value.to_string()).ok()
        }
        parsed => parsed.ok(),
    }
}
