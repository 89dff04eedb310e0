//! The JSON of `tools --as`.

use serde::Serialize;

use crate::cli::Context;
use crate::judge::cost::{Costs, Tokenizer};
use crate::judge::counted_view::CountedView;
use crate::judge::views::Seen;
use crate::protocol::catalog::{Catalog, ServerIdentity, in_shares};
use crate::protocol::json::Served;
use crate::report::seen::json::{ChangeJson, ChangeWriter, ClientJson};
use crate::report::seen::{fate_id, list_fault};
use crate::report::usage::UsageJson;
use crate::sources::model::ProviderCount;

#[derive(Serialize)]
pub(super) struct SeenToolsOutput<'a> {
    format: u32,
    server: ServerIdentity,
    client: ClientJson,
    tokenizer: Tokenizer,
    tokens: SeenTotals,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider: Option<&'a ProviderCount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
    instructions: Instructions<'a>,
    /// Each is a [`SeenToolEntry`], already written out.
    tools: Vec<Served>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tap: Option<UsageJson>,
}

#[derive(Serialize)]
struct SeenTotals {
    tools: usize,
    instructions: usize,
    total: usize,
    upfront: usize,
    served: usize,
}

#[derive(Serialize)]
struct Instructions<'a> {
    seen: Option<&'a str>,
    changes: Vec<ChangeJson<'a>>,
}

#[derive(Serialize)]
struct SeenToolEntry<'a> {
    name: Option<&'a str>,
    tokens: usize,
    fate: &'static str,
    definition: Served,
    seen: Option<&'a Seen>,
    changes: Vec<ChangeJson<'a>>,
}

pub(super) fn output<'a>(
    catalog: &'a Catalog,
    served: &Costs,
    provider: Option<&'a ProviderCount>,
    counted: &'a CountedView,
    order: &[usize],
    context: &Context,
) -> SeenToolsOutput<'a> {
    let (view, costs) = (&counted.view, &counted.costs);
    // The view is that of the masked catalog, so its messages quote nothing that needs a mask.
    let writer = || ChangeWriter::new(|message| context.locale.say(message));
    let instructions = Instructions {
        seen: view.instructions.seen.as_deref(),
        changes: writer().write(&view.instructions.changes),
    };
    let tools = in_shares(order, |share| {
        let mut changes = writer();
        let entries = share.iter().filter_map(|index| {
            let (tool, passed) = (catalog.tools.entries.get(*index)?, view.tools.get(*index)?);
            Some(SeenToolEntry {
                name: tool.name(),
                tokens: costs.tool(*index),
                fate: fate_id(passed.fate()),
                definition: tool.served(),
                seen: passed.seen.as_ref(),
                changes: changes.write(&passed.changes),
            })
        });
        // Only strings, numbers and parsed JSON come here, and none can fail.
        Served::of_each(entries).unwrap_or_default()
    });
    SeenToolsOutput {
        format: 1,
        server: catalog.server.identity(),
        client: view.client.into(),
        tokenizer: costs.tokenizer,
        tokens: SeenTotals {
            tools: costs.tools_total,
            instructions: costs.instructions,
            total: costs.total(),
            upfront: counted.upfront,
            served: served.total(),
        },
        provider,
        problem: list_fault(counted).map(|fault| context.say_masked(&fault)),
        instructions,
        tools,
        tap: None,
    }
}
