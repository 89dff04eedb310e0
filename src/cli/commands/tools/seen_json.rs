//! The JSON of `tools --as`.

use serde::{Serialize, Serializer};

use crate::base::i18n::{Locale, Message};
use crate::cli::Context;
use crate::judge::cost::{Costs, Tokenizer};
use crate::judge::counted_view::CountedView;
use crate::judge::views::Seen;
use crate::protocol::catalog::{Catalog, ServerIdentity};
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
    tools: SeenToolEntries<'a>,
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

/// Each entry is made as it is written, since a long list would take tens of megabytes.
struct SeenToolEntries<'a> {
    catalog: &'a Catalog,
    counted: &'a CountedView,
    order: Vec<usize>,
    locale: &'a Locale,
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
    order: Vec<usize>,
    context: &'a Context,
) -> SeenToolsOutput<'a> {
    let (view, costs) = (&counted.view, &counted.costs);
    let locale = &context.locale;
    let instructions = Instructions {
        seen: view.instructions.seen.as_deref(),
        changes: change_writer(locale).write(&view.instructions.changes),
    };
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
        tools: SeenToolEntries {
            catalog,
            counted,
            order,
            locale,
        },
        tap: None,
    }
}

/// The view is that of the masked catalog, so its messages quote nothing that needs a mask.
fn change_writer(locale: &Locale) -> ChangeWriter<'_, impl Fn(&Message) -> String> {
    ChangeWriter::new(|message| locale.say(message))
}

impl Serialize for SeenToolEntries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut changes = change_writer(self.locale);
        serializer.collect_seq(self.order.iter().filter_map(|&index| {
            let tool = self.catalog.tools.entries.get(index)?;
            let passed = self.counted.view.tools.get(index)?;
            Some(SeenToolEntry {
                name: tool.name(),
                tokens: self.counted.costs.tool(index),
                fate: fate_id(passed.fate()),
                definition: tool.served(),
                seen: passed.seen.as_ref(),
                changes: changes.write(&passed.changes),
            })
        }))
    }
}
