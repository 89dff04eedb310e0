//! Which key does what: the key table, with the operator's changes.

mod binding;
mod labels;
mod moves;

use std::collections::{BTreeMap, HashMap};

use super::{Key, State};
use crate::base::i18n::Message;
use crate::msg;
use crate::system::config::toml_file::nearest;
pub use binding::{Binding, KeyGroup, bind};
pub use moves::MOVE;

#[derive(Clone, Debug)]
pub struct KeyTable {
    pub groups: Vec<&'static KeyGroup>,
    /// The groups in force on every screen of a server, after those of the pane.
    pub server_wide: fn(&State) -> Vec<&'static KeyGroup>,
    /// The group that is always in force, after all others.
    pub anywhere: &'static KeyGroup,
}

#[derive(Clone, Debug)]
pub struct Keymap {
    table: KeyTable,
    keys: HashMap<&'static str, Vec<Key>>,
}

impl KeyTable {
    fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        self.groups.iter().flat_map(|group| group.bindings)
    }
}

impl Keymap {
    /// `changes` is the `[keys]` table of the settings.
    pub fn new(table: KeyTable, changes: &BTreeMap<String, String>) -> Result<Self, Message> {
        let mut keys = HashMap::new();
        for binding in table.bindings() {
            let text = changes
                .get(binding.name)
                .map_or(binding.keys, String::as_str);
            let parse = |key| {
                Key::parse(key)
                    .ok_or_else(|| msg!("keymap-bad-key", key = key, action = binding.name))
            };
            keys.insert(
                binding.name,
                text.split_whitespace()
                    .map(parse)
                    .collect::<Result<_, _>>()?,
            );
        }
        let keymap = Self { table, keys };
        for name in changes.keys() {
            let mut groups = keymap.table.groups.iter();
            let Some(group) = groups.find(|group| group.bindings.iter().any(|it| it.name == name))
            else {
                let nearest = nearest(name, keymap.table.bindings().map(|binding| binding.name));
                return Err(msg!(
                    "keymap-unknown-action",
                    action = name,
                    nearest = nearest.unwrap_or_default()
                ));
            };
            keymap.refuse_clash(name, group)?;
        }
        Ok(keymap)
    }

    pub fn keys(&self, name: &str) -> &[Key] {
        self.keys.get(name).map_or(&[], Vec::as_slice)
    }

    /// A moved action must not hide, or be hidden by, one of its own group or a global one.
    fn refuse_clash(&self, name: &str, group: &KeyGroup) -> Result<(), Message> {
        let own = group.bindings.iter().find(|binding| binding.name == name);
        let defaults: Vec<_> = own
            .iter()
            .flat_map(|it| it.keys.split(' '))
            .filter_map(Key::parse)
            .collect();
        let is_new_here = |key: &Key| self.keys(name).contains(key) && !defaults.contains(key);
        let mut others = group.bindings.iter().chain(self.table.anywhere.bindings);
        match others
            .find(|other| other.name != name && self.keys(other.name).iter().any(is_new_here))
        {
            Some(other) => Err(msg!("keymap-clash", action = name, other = other.name)),
            None => Ok(()),
        }
    }
}

/// The key groups in force, in order of priority.
pub fn active_groups(state: &State) -> Vec<&'static KeyGroup> {
    let mut groups = state.focused_pane().keys(state);
    groups.extend((state.keymap.table.server_wide)(state));
    groups.push(state.keymap.table.anywhere);
    groups
}

/// The bindings that apply now, each with the keys that would really reach it.
pub fn active_bindings(state: &State) -> impl Iterator<Item = (&'static Binding, Vec<Key>)> {
    let is_typing = state.focused_pane().is_typing(state);
    let mut taken = Vec::new();
    let bindings = active_groups(state)
        .into_iter()
        .flat_map(|group| group.bindings);
    bindings
        .filter(|binding| (binding.applies)(state))
        .map(move |binding| {
            let mut keys = state.keymap.keys(binding.name).to_vec();
            keys.retain(|key| !(taken.contains(key) || is_typing && key.edits_text()));
            taken.extend(keys.iter().copied());
            (binding, keys)
        })
}
