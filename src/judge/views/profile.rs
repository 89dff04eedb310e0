//! All that is known of one client, in the form that every client's module fills in.

use super::alteration::Alteration;
use super::layout::Layout;
use super::passed_on::{ResultInClient, ResultView};
use super::rewrite::Treatment;
use crate::protocol::catalog::Tool;

pub(super) struct Profile {
    pub id: &'static str,
    pub name: &'static str,
    pub version: &'static str,
    /// Makes the whole name that the model calls from the server's name and the tool's.
    pub tool_name: fn(&str, &str) -> String,
    pub clash: Clash,
    /// A tool whose whole name is longer is dropped.
    pub longest_name: Option<usize>,
    pub treat: fn(&Tool) -> Treatment,
    pub layout: Layout,
    pub paging: ListReading,
    /// Returns what is left of the instructions, and adds each change to the list.
    pub instructions: fn(&str, &mut Vec<Alteration>) -> String,
    pub result: fn(&ResultInClient) -> ResultView,
}

/// What becomes of tools that end up with the same name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clash {
    FirstStays,
    LastStays,
    /// Each tool gets a suffix of its own.
    Hashed,
}

#[derive(Clone, Copy)]
pub(super) struct ListReading {
    pub reads_every_page: bool,
    /// Whether the client takes `"nextCursor": null` for the end of the list, and not for a fault.
    pub takes_null_cursor: bool,
}

pub(super) fn as_served(instructions: &str, _: &mut Vec<Alteration>) -> String {
    instructions.to_owned()
}

pub(super) fn trimmed(instructions: &str, _: &mut Vec<Alteration>) -> String {
    instructions.trim().to_owned()
}
