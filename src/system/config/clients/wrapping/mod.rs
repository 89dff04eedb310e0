//! Putting a tap into one entry of a client's config, and taking it out again.
//!
//! The file's text is spliced, never printed anew, so every other byte stays. No edit is trusted: each
//! result is read again, and must give the same server.

mod splices;

use std::collections::BTreeSet;
use std::fs;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::definition::{address_node, command_nodes};
use super::tap_address::TapAddress;
use super::tap_prefix::TapPrefix;
use super::{ConfigEntry, ConfigNode, DeclaredServers, Definition, Surroundings, layout, parse};
use crate::base::encoding;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::sandbox::Allowance;
use crate::system::storage::{self, Access};
use crate::system::target::Target;
use splices::WrittenCommand;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wrapping {
    /// Start the entry's command behind `program`. With a sandbox, a tap that is already there is replaced.
    Command {
        program: String,
        sandbox: Option<Vec<Allowance>>,
    },
    /// Turn the entry's address towards a tap on this host and port.
    Address(String),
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
    pub fn to_edit(&self, name: &str, is_to_unwrap: bool) -> Result<&ConfigEntry, Message> {
        let mut namesakes: Vec<_> = self.entries.iter().filter(|it| it.name == name).collect();
        if is_to_unwrap {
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
        let is_as_wanted = match &wrapping {
            Wrapping::Command { sandbox, .. } => entry.tap.is_some() && sandbox.is_none(),
            Wrapping::Address(listen) => entry.tap_listens.as_ref() == Some(listen),
            Wrapping::Unwrap => entry.tap.is_none(),
        };
        if is_as_wanted {
            return Ok(None);
        }
        let editor = EntryEditor {
            entry,
            surroundings,
        };
        let by_hand = || entry.locate(editor.by_hand(&wrapping, definition));
        let path = &entry.file.path;
        let unreadable = |cause| msg!("file-unreadable", path = path, cause = cause);
        let bytes = fs::read(path).map_err(|error| unreadable(Message::from(&error)))?;
        let text = encoding::decode(&bytes).map_err(unreadable)?;
        let edited = editor.edited(&text, &wrapping).ok_or_else(by_hand)?;
        if edited == text {
            return Ok(None);
        }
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

    /// The entry's command line or address before and after, with its secrets masked.
    pub fn command_lines(&self) -> [String; 2] {
        [self.before.label(), self.after.label()]
    }

    /// Whether the change takes the server out of its tap's sandbox.
    pub fn unconfines(&self) -> bool {
        let is_confined = |it: &Definition| {
            TapPrefix::split(&it.launch.command).is_some_and(|it| it.0.is_sandboxed())
        };
        is_confined(&self.before) && !is_confined(&self.after)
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

struct EntryEditor<'a> {
    entry: &'a ConfigEntry,
    surroundings: &'a Surroundings,
}

impl EntryEditor<'_> {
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

    fn written<'t>(&self, text: &'t str, entry: &'t ConfigNode) -> Option<WrittenCommand<'t>> {
        let (command, arguments) = command_nodes(entry);
        Some(WrittenCommand {
            text,
            is_toml: self.entry.file.has_extension("toml"),
            command: command?,
            arguments,
        })
    }

    fn edited(&self, text: &str, wrapping: &Wrapping) -> Option<String> {
        let bare = match self.entry.tap {
            Some(_) => self.unwrapped(text)?,
            None => text.to_owned(),
        };
        let (node, before) = self.read(&bare)?;
        let candidates = match wrapping {
            Wrapping::Unwrap => return Some(bare),
            _ if TapPrefix::split(&before.launch.command).is_some() => return None,
            _ if before.address().and_then(TapAddress::read).is_some() => return None,
            Wrapping::Command { program, sandbox } => {
                let flags = self.sandbox_flags(sandbox.as_deref(), &before);
                (self.written(&bare, &node)?).wrapped(program, self.entry.tap_name(), &flags)
            }
            Wrapping::Address(listen) => {
                vec![with_address(&bare, &node, |it| {
                    TapAddress::write(it, listen)
                })?]
            }
        };
        let is_reversible = |wrapped: &String| self.unwrapped(wrapped).as_ref() == Some(&bare);
        candidates.into_iter().find(is_reversible)
    }

    fn unwrapped(&self, text: &str) -> Option<String> {
        let (node, wrapped) = self.read(text)?;
        let mut expected = wrapped.clone();
        let server_of = |address: &str| TapAddress::read(address).map(|it| it.server);
        let candidates = if let Some(address) = wrapped.address() {
            expected.launch.url = Some(server_of(address)?);
            vec![with_address(text, &node, server_of)?]
        } else {
            let (prefix, server) = TapPrefix::split(&wrapped.launch.command)?;
            expected.launch.command = server.to_vec();
            self.written(text, &node)?.unwrapped(&prefix)?
        };
        let is_expected = |text: &String| self.read(text).is_some_and(|(_, it)| it == expected);
        candidates.into_iter().find(is_expected)
    }

    /// A tap cannot tell the entry's variables from the rest of its client's, so each is named.
    fn sandbox_flags(&self, sandbox: Option<&[Allowance]>, definition: &Definition) -> Vec<String> {
        let Some(allowed) = sandbox else {
            return Vec::new();
        };
        // Only names are wanted, for which any answer will do. Resolving finds those of an `envFile`.
        let inputs = self.entry.inputs.iter();
        let blanks = inputs.map(|it| (it.id.clone(), String::new())).collect();
        let resolved = self.entry.resolve(self.surroundings, &blanks);
        let set = match resolved.map(|it| it.target) {
            Ok(Target::Stdio(command)) => command.env,
            _ => definition.launch.env.clone(),
        };
        let names = set.iter().map(|(name, _)| name);
        let names: BTreeSet<_> = names.chain(&definition.forwarded).collect();
        let allowed = allowed.iter().flat_map(|it| [it.flag(), it.value()]);
        let passed = names.into_iter().flat_map(|name| ["-e", name]);
        let flags = ["--sandbox"].into_iter().chain(allowed).chain(passed);
        flags.map(str::to_owned).collect()
    }

    fn by_hand(&self, wrapping: &Wrapping, definition: &Definition) -> Message {
        let name = self.entry.tap_name();
        match wrapping {
            Wrapping::Command { sandbox, .. } => {
                let flags = self.sandbox_flags(sandbox.as_deref(), definition);
                let words = [name].into_iter().chain(flags.iter().map(String::as_str));
                msg!("wrap-by-hand", name = shell_words::join(words))
            }
            Wrapping::Address(_) => msg!(
                "wrap-address-by-hand",
                word = shell_words::quote(name),
                address = definition.label()
            ),
            Wrapping::Unwrap if self.entry.tap_listens.is_some() => {
                msg!("unwrap-address-by-hand", address = definition.label())
            }
            Wrapping::Unwrap => msg!("unwrap-by-hand"),
        }
    }
}

/// The file's text, with the literal of the entry's address changed.
fn with_address(
    text: &str,
    entry: &ConfigNode,
    change: impl Fn(&str) -> Option<String>,
) -> Option<String> {
    let span = address_node(entry)?.span.clone();
    let changed = change(text.get(span.clone())?)?;
    Some([text.get(..span.start)?, &changed, text.get(span.end..)?].concat())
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
