//! `tools --all`: what a client's servers cost together.

use std::sync::Arc;

use serde::Serialize;

use super::counted_member::{CountedMember, Counting};
use super::{ToolsArgs, ToolsOutput, output, seen_json, setup_text};
use crate::cli::setup::{Setup, SetupMember, gravest};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, served};
use crate::inspection::{Inspection, InspectionPlan, tap_usage};
use crate::judge::cost::{self, Costs, Saving, Tokenizer};
use crate::judge::counted_view::CountedView;
use crate::judge::offered::{Bill, ToolsAndTokens};
use crate::judge::views::RealClient;
use crate::protocol::catalog::List;
use crate::protocol::catalog::setup_snapshot::MemberJson;
use crate::report::seen::json::ClientJson;
use crate::system::taps::TapStore;

#[derive(Serialize)]
struct SetupToolsOutput<'a> {
    format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    client: Option<ClientJson>,
    tokenizer: Tokenizer,
    tokens: SetupTotals,
    servers: Vec<MemberJson<'a, MemberToolsOutput<'a>>>,
    disabled: Vec<&'a str>,
}

#[derive(Serialize)]
struct SetupTotals {
    tools: usize,
    instructions: usize,
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    upfront: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    served: Option<usize>,
}

#[derive(Serialize)]
struct MemberToolsOutput<'a> {
    #[serde(flatten)]
    served: Option<ToolsOutput<'a>>,
    #[serde(flatten)]
    seen: Option<seen_json::SeenToolsOutput<'a>>,
    switched_off: &'a ToolsAndTokens,
    #[serde(skip_serializing_if = "Option::is_none")]
    never_called: Option<&'a ToolsAndTokens>,
}

pub async fn run(args: &ToolsArgs, format: Format, context: &Context) -> CommandResult {
    let for_one = [
        ("--slim", args.slim),
        (args.provider.flag(), args.provider.is_asked()),
    ];
    let setup = args.setup.resolve(&args.target, &for_one, context)?;
    let context = &setup.context;
    let inspected = setup
        .inspect(&InspectionPlan::listing(&[List::Tools]))
        .await;
    let own_client = setup
        .declared
        .real_client()
        .filter(|_| format == Format::Text);
    let client = args.seen_as.client.or(own_client);
    let counted: Vec<Counting> = (setup.members.iter().zip(inspected))
        .map(|(member, inspection)| Ok(CountedMember::of(member, &inspection?, client)))
        .collect();
    let bill: Bill = counted.iter().flatten().map(|it| it.bill(args)).sum();
    match format {
        Format::Text => context.emit(&setup_text::page(args, &setup, &counted, client))?,
        _ => context.emit_json(&json(args, &setup, &counted, bill))?,
    }

    let exit = gravest(setup.members.iter().zip(&counted).map(|(member, counted)| {
        let exit = |it: &CountedMember| match served::shortfall(
            &it.masked,
            List::Tools,
            &member.context,
        ) {
            // The list is incomplete, and the missing tools could take the total over the budget.
            Exit::Done if args.budget.is_some() && !it.masked.is_whole(List::Tools) => {
                Exit::Unjudged
            }
            exit => exit,
        };
        member.conclude(counted.as_ref().map(exit))
    }));
    let total = bill.total();
    match args.budget.filter(|budget| total > *budget) {
        Some(budget) => {
            let message = args.over_budget(total, budget);
            Err(CommandFailure::new(Exit::FellShort, message))
        }
        None => Ok(exit),
    }
}

impl CountedMember {
    fn of(member: &SetupMember, inspection: &Inspection, client: Option<RealClient>) -> Self {
        let (entry, context) = (&member.entry, &member.context);
        let tokenizer = context.settings.tokenizer;
        let costs = Arc::new(Costs::of(&inspection.catalog, tokenizer));
        let offered = entry.offered(&inspection.catalog, &costs);
        let masked = served::masked(&offered.catalog, context);
        let view = |client| {
            CountedView::masked(
                client,
                [&offered.catalog, &masked],
                Some(&entry.name),
                &offered.costs,
            )
        };
        let tapped = (context.home.as_ref())
            .and_then(|home| tap_usage(&TapStore::of(home), entry.tap_name(), tokenizer));
        Self {
            seen: client.map(view),
            uncalled: tapped.map(|tapped| offered.uncalled(&tapped.usage)),
            offered,
            masked,
        }
    }

    /// The client's view of this server, only if `--as` asked for one.
    pub fn shown_view(&self, args: &ToolsArgs) -> Option<&CountedView> {
        args.seen_as.client.and(self.seen.as_ref())
    }

    pub fn bill(&self, args: &ToolsArgs) -> Bill {
        self.shown_view(args)
            .map_or(Bill::served(&self.offered.costs), Bill::seen)
    }

    pub fn savings(&self, args: &ToolsArgs) -> Option<Vec<Saving>> {
        args.savings
            .then(|| cost::savings(&self.masked, self.offered.costs.tokenizer))
    }

    fn json<'a>(&'a self, args: &ToolsArgs, context: &'a Context) -> MemberToolsOutput<'a> {
        let (catalog, costs, view) = (&self.masked, &self.offered.costs, self.shown_view(args));
        MemberToolsOutput {
            served: view
                .is_none()
                .then(|| output(catalog, costs, &args.order(costs), self.savings(args))),
            seen: view.map(|it| {
                seen_json::output(catalog, costs, None, it, args.order(&it.costs), context)
            }),
            switched_off: &self.offered.switched_off,
            never_called: self.uncalled.as_ref(),
        }
    }
}

fn json<'a>(
    args: &ToolsArgs,
    setup: &'a Setup,
    counted: &'a [Counting],
    bill: Bill,
) -> SetupToolsOutput<'a> {
    let servers = setup.members.iter().zip(counted).map(|(member, counted)| {
        let output = counted.as_ref().map(|it| it.json(args, &member.context));
        MemberJson::new(&member.entry.name, output.map_err(|it| member.cause(it)))
    });
    let client = args.seen_as.client;
    SetupToolsOutput {
        format: 1,
        client: client.map(Into::into),
        tokenizer: setup.context.settings.tokenizer,
        tokens: SetupTotals {
            tools: bill.tools,
            instructions: bill.instructions,
            total: bill.total(),
            upfront: client.map(|_| bill.upfront),
            served: client.map(|_| {
                counted
                    .iter()
                    .flatten()
                    .map(|it| it.offered.costs.total())
                    .sum()
            }),
        },
        servers: servers.collect(),
        disabled: setup
            .declared
            .disabled
            .iter()
            .map(|it| it.name.as_str())
            .collect(),
    }
}
