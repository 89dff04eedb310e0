//! `call --as`: the result as a client would pass it on to the model.

use serde::Serialize;

use crate::base::text::visible_lines;
use crate::cli::{CommandFailure, Context, Format};
use crate::judge::cost::Tokenizer;
use crate::judge::counted_view::{CountedResult, drop_notice, title};
use crate::judge::views::{ClientView, RealClient, SeenPart};
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::protocol::json::Served;
use crate::report::seen::json::{ChangeJson, ChangeWriter, ClientJson};
use crate::report::seen::{change_symbol, documents};

/// The client that stands between the tool and the model.
pub(super) struct Intermediary {
    catalog: Catalog,
    view: ClientView,
    /// The tool's index in `catalog`, or `None` if the server does not list it.
    index: Option<usize>,
}

#[derive(Serialize)]
struct SeenCallOutput<'a> {
    format: u32,
    client: ClientJson,
    tokenizer: Tokenizer,
    tokens: usize,
    dropped: bool,
    result: &'a Served,
    seen: SeenResult<'a>,
    changes: Vec<ChangeJson<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SeenResult<'a> {
    content: Vec<SeenBlock<'a>>,
    is_error: bool,
}

#[derive(Serialize)]
#[serde(
    tag = "type",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
enum SeenBlock<'a> {
    Text { text: &'a str },
    Media { mime_type: &'a str, bytes: usize },
}

impl Intermediary {
    /// Warns if the client drops the tool. The call is still made, since the operator chose it.
    pub fn new(
        client: RealClient,
        catalog: &Catalog,
        entry: Option<&str>,
        tool: &str,
        context: &Context,
    ) -> Self {
        let view = ClientView::of(client, catalog, entry);
        let index = catalog.tool_named(tool).map(|(index, _)| index);
        if let Some(notice) = index.and_then(|index| drop_notice(&view, index)) {
            context.warn(&notice);
        }
        Self {
            catalog: catalog.clone(),
            view,
            index,
        }
    }

    /// In text, stdout has only what the model reads, and our remarks go to stderr.
    pub fn print(
        &self,
        result: &Served,
        format: Format,
        context: &Context,
    ) -> Result<(), CommandFailure> {
        let (view, tokenizer) = (&self.view, context.settings.tokenizer);
        let counted = CountedResult::of(view, &self.catalog, self.index, result.json(), tokenizer);
        if format == Format::Json {
            let blocks = counted.view.parts.iter().map(|part| match part {
                SeenPart::Text(text) => SeenBlock::Text { text },
                SeenPart::Media { mime_type, bytes } => SeenBlock::Media {
                    mime_type,
                    bytes: *bytes,
                },
            });
            let mut changes = ChangeWriter::new(|message| context.say_masked(message));
            return context.emit_json(&SeenCallOutput {
                format: 1,
                client: view.client.into(),
                tokenizer,
                tokens: counted.tokens,
                dropped: counted.tool_dropped.is_some(),
                result,
                seen: SeenResult {
                    content: blocks.collect(),
                    is_error: counted.view.is_error,
                },
                changes: changes.write(&counted.view.changes),
            });
        }
        context.emit(&visible_lines(&counted.view.text()))?;
        context.note(&msg!(
            "seen-result-cost",
            client = title(view.client),
            tokens = msg!("unit-tokens", count = counted.tokens),
            served = tokenizer.result_cost(result.json())
        ));
        let changes = counted.view.changes.iter();
        let changes = changes.map(|it| (change_symbol(it.kind), it.message.clone()));
        for (symbol, text) in changes.chain(documents::media(&counted).map(|it| ("·", it))) {
            context.note(&msg!("seen-result-line", symbol = symbol, text = text));
        }
        Ok(())
    }
}
