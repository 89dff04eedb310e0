//! Putting a tap into one entry of a client's config, and taking it out again.
//!
//! The file's text is spliced, never printed anew, so every other byte stays. No edit is trusted: each
//! result is read again, and must give the same server.

mod splices;

use std::fs;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::definition::command_nodes;
use super::tap_prefix::TapPrefix;
use super::{ConfigEntry, ConfigNode, DeclaredServers, Definition, Surroundings, layout, parse};
use crate::base::encoding;
use crate::base::i18n::Message;
use crate::msg;
use crate::system::storage::{self, Access};
use splices::Written;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wrapping {
    /// Wrap the entry, with this program as the tap.
    Wrap(String),
    Unwrap,
}

/// A change to one entry, not yet made.
pub struct EntryChange<'a> {
    entry: &'a ConfigEntry,
    surroundings: &'a Surroundings,
    wrapping: Wrapping,
    before: Definition,
    after: Definition,
    bytes: Vec<u8>,
}

impl DeclaredServers {
    /// The entry to edit. Where several files have the name, only the operator knows which is meant.
    pub fn to_edit(&self, name: &str, wrapping: &Wrapping) -> Result<&ConfigEntry, Message> {
        let mut namesakes: Vec<_> = self.entries.iter().filter(|it| it.name == name).collect();
        if *wrapping == Wrapping::Unwrap {
            namesakes.retain(|entry| entry.tap.is_some());
        }
        namesakes.dedup_by(|one, other| storage::is_same_file(&one.file.path, &other.file.path));
        match namesakes[..] {
            [only] => Ok(only),
            [] => (self.entries.iter().find(|it| it.name == name))
                .map_or_else(|| self.named(name), Ok),
            _ => {
                let paths: Vec<_> = namesakes.iter().map(|it| &it.file.short_path).collect();
                Err(msg!("wrap-several-files", name = name, paths = paths))
            }
        }
    }
}

impl<'a> EntryChange<'a> {
    /// `None` where the entry is already as wanted.
    pub fn plan(
        entry: &'a ConfigEntry,
        surroundings: &'a Surroundings,
        wrapping: Wrapping,
    ) -> Result<Option<Self>, Message> {
        let definition = entry.definition.as_ref().map_err(Clone::clone)?;
        if entry.tap.is_some() != (wrapping == Wrapping::Unwrap) {
            return Ok(None);
        }
        let name = &entry.name;
        if definition.launch.url.is_some() {
            let (word, address) = (shell_words::quote(name), definition.label());
            return Err(msg!(
                "wrap-is-address",
                name = name,
                word = word,
                address = address
            ));
        }
        let by_hand = || match wrapping {
            Wrapping::Wrap(_) => {
                entry.locate(msg!("wrap-by-hand", name = shell_words::quote(name)))
            }
            Wrapping::Unwrap => entry.locate(msg!("unwrap-by-hand")),
        };
        let path = &entry.file.path;
        let unreadable = |cause| msg!("file-unreadable", path = path, cause = cause);
        let bytes = fs::read(path).map_err(|error| unreadable(Message::from(&error)))?;
        let text = encoding::decode(&bytes).map_err(unreadable)?;
        let editor = Editor {
            entry,
            surroundings,
        };
        let edited = match &wrapping {
            Wrapping::Wrap(program) => editor.wrapped(&text, program),
            Wrapping::Unwrap => editor.unwrapped(&text),
        };
        let edited = edited.ok_or_else(by_hand)?;
        let read = |text| editor.read(text).map(|it| it.1).ok_or_else(by_hand);
        let (before, after) = (read(&text)?, read(&edited)?);
        storage::check_writable(path)?;
        Ok(Some(Self {
            entry,
            surroundings,
            before,
            after,
            bytes: encoded_like(&bytes, &edited),
            wrapping,
        }))
    }

    /// The entry's command line before and after, with its secrets masked.
    pub fn command_lines(&self) -> [String; 2] {
        [self.before.label(), self.after.label()]
    }

    /// Plans the change again and writes it, since a client may have saved the file while the operator read the plan.
    pub fn apply(self) -> Result<(), Message> {
        let path = &self.entry.file.path;
        let _folder = storage::lock_for_update(path)?;
        let fresh = Self::plan(self.entry, self.surroundings, self.wrapping)
            .ok()
            .flatten();
        let fresh = fresh.filter(|fresh| fresh.before == self.before);
        let fresh = fresh.ok_or_else(|| self.entry.locate(msg!("wrap-changed-meanwhile")))?;
        storage::write_atomically(path, &fresh.bytes, Access::Shared)
    }
}

struct Editor<'a> {
    entry: &'a ConfigEntry,
    surroundings: &'a Surroundings,
}

impl Editor<'_> {
    /// Finds the entry in a version of its file's text. `None` for YAML, whose nodes have no offsets.
    fn read(&self, text: &str) -> Option<(ConfigNode, Definition)> {
        let file = &self.entry.file;
        let root = match file.has_extension("toml") {
            _ if file.is_yaml() => return None,
            true => parse::toml(text).ok()?,
            false => parse::json_excerpt(text).ok()?,
        };
        let groups = layout::groups(file, &root, &self.surroundings.project_folders());
        let entries = groups.into_iter().flatten().flat_map(|group| group.entries);
        let mut namesakes = entries.filter(|(name, _)| *name == self.entry.name);
        let (_, node) = namesakes.nth(self.entry.rank)?;
        Some((node.clone(), Definition::read(node).ok()?))
    }

    fn written<'t>(&self, text: &'t str, entry: &'t ConfigNode) -> Option<Written<'t>> {
        let (command, arguments) = command_nodes(entry);
        Some(Written {
            text,
            is_toml: self.entry.file.has_extension("toml"),
            command: command?,
            arguments,
        })
    }

    fn wrapped(&self, text: &str, program: &str) -> Option<String> {
        let (node, before) = self.read(text)?;
        let candidates = self
            .written(text, &node)?
            .wrapped(program, &self.entry.name);
        let is_reversible = |wrapped: &String| self.unwrapped(wrapped).as_deref() == Some(text);
        let is_new = TapPrefix::split(&before.launch.command).is_none();
        candidates
            .into_iter()
            .find(is_reversible)
            .filter(|_| is_new)
    }

    fn unwrapped(&self, text: &str) -> Option<String> {
        let (node, wrapped) = self.read(text)?;
        let (prefix, server) = TapPrefix::split(&wrapped.launch.command)?;
        let mut expected = wrapped.clone();
        expected.launch.command = server.to_vec();
        let mut candidates = self.written(text, &node)?.unwrapped(&prefix)?.into_iter();
        candidates.find(|text| self.read(text).is_some_and(|(_, found)| found == expected))
    }
}

/// Encodes `text` with the encoding and the byte order mark of `original`.
fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    // encoding_rs decodes UTF-16, but does not encode it.
    match encoding {
        _ if encoding == UTF_8 => bytes.extend(text.bytes()),
        _ if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
    }
    bytes
}
