//! The dialogs that any screen can open.

pub mod help;
pub mod palette;
pub mod question;

use super::keymap::KeyGroup;

pub static KEY_GROUPS: &[&KeyGroup] = &[&palette::KEYS, &question::KEYS];
