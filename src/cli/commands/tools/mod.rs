//! `tools`: each tool and what it costs.

mod counted_member;
mod provider;
mod seen_json;
mod seen_text;
mod setup;
mod setup_text;
mod text;

use std::mem::ManuallyDrop;
use std::sync::Arc;

use serde::Serialize;

use crate::base::i18n::Message;
use crate::cli::client_flag::ClientFlag;
use crate::cli::served::{self, Wanted};
use crate::cli::setup::SetupArgs;
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs};
use crate::judge::cost::{self, Costs, Cut, Saving, Slim, Tokenizer};
use crate::judge::counted_view::CountedView;
use crate::judge::eval::OfferSource;
use crate::judge::rules::evidence::Tapped;
use crate::judge::views::RealClient;
use crate::msg;
use crate::protocol::catalog::snapshot::{FileKind, Snapshot};
use crate::protocol::catalog::{Catalog, List, ServerIdentity};
use crate::protocol::json::Served;
use crate::report::usage::{UsageJson, UsageTable};
use crate::sources::model::ProviderCount;
use crate::sources::recording;

#[derive(Debug, clap::Args)]
pub struct ToolsArgs {
    #[arg(long, value_name = "number")]
    budget: Option<usize>,
    #[arg(long)]
    by_cost: bool,
    #[arg(long, conflicts_with = "as")]
    savings: bool,
    #[arg(long, conflicts_with_all = ["savings", "by_cost", "as", "model", "model_url", "model_api"])]
    slim: bool,
    #[command(flatten)]
    seen_as: ClientFlag,
    #[command(flatten)]
    provider: provider::ProviderArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct ToolsOutput<'a> {
    format: u32,
    server: ServerIdentity,
    tokenizer: Tokenizer,
    tokens: ToolsTotals,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider: Option<&'a ProviderCount>,
    tools: Vec<ToolEntry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    savings: Option<Vec<Saving>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tap: Option<UsageJson>,
}

#[derive(Serialize)]
struct ToolsTotals {
    tools: usize,
    instructions: usize,
    total: usize,
}

#[derive(Serialize)]
struct ToolEntry<'a> {
    name: Option<&'a str>,
    tokens: usize,
    definition: Served,
}

/// Our counts of the tools as served, and the provider's if it was asked.
#[derive(Clone, Copy)]
struct Figures<'a> {
    served: &'a Costs,
    provider: Option<&'a ProviderCount>,
}

impl ToolsArgs {
    /// Whether the output is a snapshot.
    pub fn exports(&self, context: &Context) -> bool {
        self.slim && context.common.format == Some(Format::Json)
    }

    /// The message for an exceeded budget. Its advice differs under `--as`, which rules out `--savings`.
    fn over_budget(&self, total: usize, budget: usize) -> Message {
        let over = total - budget;
        match self.seen_as.client {
            Some(_) => msg!(
                "tools-over-budget-as",
                total = total,
                budget = budget,
                over = over
            ),
            None => msg!(
                "tools-over-budget",
                total = total,
                budget = budget,
                over = over
            ),
        }
    }

    /// The indexes of the tools, in the order to print them.
    fn order(&self, costs: &Costs) -> Vec<usize> {
        let mut order: Vec<_> = (0..costs.tools.len()).collect();
        if self.by_cost {
            order.sort_by_key(|index| std::cmp::Reverse(costs.tool(*index)));
        }
        order
    }
}

pub async fn run(args: ToolsArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    if args.setup.all {
        return setup::run(&args, format, context).await;
    }
    let exports = args.exports(context);
    if let Some(path) = context.common.output.as_ref().filter(|_| exports) {
        recording::check_replaceable(path, FileKind::Snapshot)?;
    }
    let model = args.provider.client(context)?;
    let wanted = if exports {
        Wanted::Everything
    } else {
        Wanted::Tools
    };
    // The program ends with this command, and freeing a long list would take a fifth of its time.
    let inspection = ManuallyDrop::new(served::inspect_for(&args.target, wanted, context).await?);
    let catalog = &*inspection.catalog;
    let costs = Costs::of(catalog, context.settings.tokenizer);
    let masked = ManuallyDrop::new(served::masked(catalog, context));
    let entry = args.target.entry_name(context)?;
    let view = |client| CountedView::masked(client, [catalog, &masked], entry, &costs);
    let seen = ManuallyDrop::new(args.seen_as.client.map(view));
    let source = OfferSource {
        catalog: Arc::clone(&inspection.catalog),
        client: args.seen_as.client,
        entry: entry.map(str::to_owned),
    };
    // Our own figures are printed even if the provider gives none.
    let counted_by_provider = provider::count(model, source, context).await;
    let figures = Figures {
        served: &costs,
        provider: counted_by_provider.as_ref().ok().and_then(Option::as_ref),
    };
    let tapped = inspection.evidence.tapped.as_deref();
    if let Some(counted) = &*seen {
        show_seen(&args, &masked, figures, counted, tapped, format, context)?;
    } else if args.slim {
        show_slimmed(&masked, &costs, format, context)?;
    } else {
        let launch = args
            .target
            .launch(context)?
            .filter(|_| format == Format::Text);
        let declaring = launch.and_then(|launch| RealClient::from_id(launch.client?));
        let declaring = declaring.map(view);
        show_tools(&args, &masked, figures, declaring, tapped, format, context)?;
    }
    counted_by_provider?;
    let costs = seen.as_ref().map_or(&costs, |counted| &counted.costs);

    let exit = match served::shortfall(catalog, List::Tools, context) {
        // If the tapped client never asked for the tools, that is no fault of the server's.
        _ if inspection.evidence.unasked_tools().is_some() => Exit::Unjudged,
        exit => exit,
    };
    match args.budget {
        Some(budget) if costs.total() > budget => {
            let message = args.over_budget(costs.total(), budget);
            Err(CommandFailure::new(Exit::FellShort, message))
        }
        // The list is incomplete, and the missing tools could take the total over the budget.
        Some(_) if exit == Exit::Done && !catalog.is_whole(List::Tools) => Ok(Exit::Unjudged),
        _ => Ok(exit),
    }
}

fn show_seen(
    args: &ToolsArgs,
    catalog: &Catalog,
    Figures { served, provider }: Figures,
    counted: &CountedView,
    tapped: Option<&Tapped>,
    format: Format,
    context: &Context,
) -> Result<(), CommandFailure> {
    let order = args.order(&counted.costs);
    if format == Format::Json {
        let mut output = seen_json::output(catalog, served, provider, counted, order, context);
        output.tap = tapped.map(|it| UsageJson::of(it, catalog, &context.locale));
        return context.emit_json(&output);
    }
    let page = text::ToolsText::new(catalog, &counted.costs, context);
    let text = page.seen(counted, served, &order, args.budget);
    let text = provider::added_to(text, provider, &counted.costs, context);
    context.emit(&with_usage(text, tapped, catalog, context))
}

fn with_usage(
    text: String,
    tapped: Option<&Tapped>,
    catalog: &Catalog,
    context: &Context,
) -> String {
    let Some(tapped) = tapped else { return text };
    let table = UsageTable::of(tapped, catalog, &context.locale);
    format!("{text}\n\n{}", table.text(context.paint(), context.width()))
}

/// `declaring` is the view of the client whose config the server comes from.
fn show_tools(
    args: &ToolsArgs,
    catalog: &Catalog,
    Figures {
        served: costs,
        provider,
    }: Figures,
    declaring: Option<CountedView>,
    tapped: Option<&Tapped>,
    format: Format,
    context: &Context,
) -> Result<(), CommandFailure> {
    let savings = args
        .savings
        .then(|| cost::savings(catalog, costs.tokenizer));
    let order = args.order(costs);
    if format == Format::Text {
        let mut page = text::ToolsText::new(catalog, costs, context);
        if let Some(counted) = &declaring {
            page.declared(counted);
        }
        let text = page.tools(&order, args.budget, savings.as_deref());
        let text = provider::added_to(text, provider, costs, context);
        return context.emit(&with_usage(text, tapped, catalog, context));
    }
    context.emit_json(&ToolsOutput {
        provider,
        tap: tapped.map(|it| UsageJson::of(it, catalog, &context.locale)),
        ..output(catalog, costs, &order, savings)
    })
}

fn output<'a>(
    catalog: &'a Catalog,
    costs: &Costs,
    order: &[usize],
    savings: Option<Vec<Saving>>,
) -> ToolsOutput<'a> {
    let entry = |index: &usize| {
        let tool = catalog.tools.entries.get(*index)?;
        Some(ToolEntry {
            name: tool.name(),
            tokens: costs.tool(*index),
            definition: tool.served(),
        })
    };
    ToolsOutput {
        format: 1,
        server: catalog.server.identity(),
        tokenizer: costs.tokenizer,
        tokens: ToolsTotals {
            tools: costs.tools_total,
            instructions: costs.instructions,
            total: costs.total(),
        },
        provider: None,
        tools: order.iter().filter_map(entry).collect(),
        savings,
        tap: None,
    }
}

fn show_slimmed(
    catalog: &Catalog,
    costs: &Costs,
    format: Format,
    context: &Context,
) -> Result<(), CommandFailure> {
    let slim = Slim::of(catalog, &Cut::LOSSLESS, costs.tokenizer);
    match format {
        Format::Text => {
            context.emit(&text::ToolsText::new(catalog, costs, context).slimming(&slim))
        }
        _ => context.emit(&Snapshot::of(&slim.catalog).text()),
    }
}
