//! Codex, with a model that it does not know. It gives each server's tools a namespace.

mod compaction;
mod names;
mod results;
mod schemas;

pub(super) use names::{inner_name, inner_names, is_entry_name};

use super::alteration::AlterationKind::{Cut, Dropped};
use super::alteration::{Alteration, Ground};
use super::difference;
use super::layout::Layout;
use super::message_shapes::MemberShape::Record;
use super::message_shapes::{MemberShape, NullMember, OBJECT, TOOL, refusal, refusal_at};
use super::profile::{Clash, ListReading, Profile};
use super::rewrite::{Rewrite, Treatment, is_for_apps_only};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::json::Lookup;

pub(super) static PROFILE: Profile = Profile {
    id: "codex",
    name: "Codex",
    version: "0.177.3",
    tool_name: names::whole_name,
    clash: Clash::Hashed,
    longest_name: None,
    treat,
    layout: Layout::AsItIs,
    paging: ListReading {
        reads_every_page: true,
        takes_null_cursor: true,
    },
    instructions,
    result: results::pass_on,
};

const SCHEMAS: MemberShape = Record(&[("inputSchema", OBJECT)], &[("outputSchema", OBJECT)]);
const MOST_INSTRUCTION_BYTES: usize = 512 << 10;

fn treat(tool: &Tool) -> Treatment {
    let definition = tool.definition();
    if let Some(cause) = refusal(&[TOOL, SCHEMAS], definition, NullMember::Absent) {
        return Treatment::ListLost(cause);
    }
    if tool.served().json().has_lone_surrogate() {
        let cause = Dropped.at("", msg!("view-lone-surrogate"));
        return Treatment::ListLost(cause.on(Ground::Malformed));
    }
    if is_for_apps_only(tool) {
        return Treatment::hidden();
    }
    let served = definition.at("inputSchema");
    let refused =
        |at: String| Treatment::Dropped(refusal_at(definition, format!("/inputSchema{at}")));
    let mut schema = match schemas::narrow(served) {
        Ok(schema) => schema,
        Err(at) => return refused(at),
    };
    if let Some(at) = schemas::encrypted_place(&schema) {
        return refused(at);
    }
    let mut changes = difference::between(served, &schema);
    compaction::compact(&mut schema, served, &mut changes);
    Treatment::Kept(Rewrite {
        description: None,
        schema: Some(schema),
        changes,
    })
}

fn instructions(served: &str, changes: &mut Vec<Alteration>) -> String {
    let text = served.trim();
    if text.len() > MOST_INSTRUCTION_BYTES {
        let message = msg!(
            "view-bytes-cut",
            length = text.len(),
            limit = MOST_INSTRUCTION_BYTES
        );
        changes.push(Cut.at("/instructions", message).on(Ground::LongText));
    }
    text[..text.floor_char_boundary(MOST_INSTRUCTION_BYTES)].to_owned()
}
