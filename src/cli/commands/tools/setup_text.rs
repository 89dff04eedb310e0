//! The text of `tools --all`: each server's tools, then the sum, where the eye lands.

use std::cmp::Reverse;

use super::ToolsArgs;
use super::counted_member::{CountedMember, Counting};
use super::text::{BAR_COLUMNS, ToolsText};
use crate::base::i18n::Message;
use crate::base::text::{bar, pad, visible, width};
use crate::cli::Context;
use crate::cli::setup::{Setup, SetupMember};
use crate::judge::cost::{percent, share_of_window};
use crate::judge::counted_view;
use crate::judge::offered::{Bill, ToolsAndTokens};
use crate::judge::views::RealClient;
use crate::protocol::catalog::List;
use crate::report::TextLayout;
use crate::{msg, t};

pub(super) fn page(
    args: &ToolsArgs,
    setup: &Setup,
    counted: &[Counting],
    client: Option<RealClient>,
) -> String {
    let context = &setup.context;
    let layout = TextLayout {
        paint: context.paint(),
        width: context.width(),
    };
    let mut members: Vec<_> = setup.members.iter().zip(counted).collect();
    if args.by_cost {
        members.sort_by_key(|(_, counted)| {
            Reverse(counted.as_ref().ok().map(|it| it.bill(args).total()))
        });
    }
    let mut lines = Vec::new();
    for (member, counted) in &members {
        if let Ok(counted) = counted {
            lines.push(layout.divider(&visible(&member.entry.name)));
            lines.extend(own_page(args, counted, layout, &member.context));
            lines.push(String::new());
        }
    }
    lines.push(layout.divider(&t!(
        context.locale,
        "setup-title",
        name = setup.declared.title()
    )));
    lines.extend(table(args, &members, layout, context));
    lines.push(String::new());
    lines.extend(budget_line(args, counted, context));
    let remarks = remarks(args, setup, counted, client).into_iter();
    lines.extend(remarks.map(|it| {
        layout
            .paint
            .dim(layout.hanging("", 0, &context.say_masked(&it)))
    }));
    lines.join("\n")
}

fn own_page(
    args: &ToolsArgs,
    counted: &CountedMember,
    layout: TextLayout,
    context: &Context,
) -> Vec<String> {
    let (catalog, costs, off) = (
        &counted.masked,
        &counted.offered.costs,
        &counted.offered.switched_off,
    );
    let page = match counted.shown_view(args) {
        Some(view) => ToolsText::new(catalog, &view.costs, context).seen(
            view,
            costs,
            &args.order(&view.costs),
            None,
        ),
        None => ToolsText::new(catalog, costs, context).tools(
            &args.order(costs),
            None,
            counted.savings(args).as_deref(),
        ),
    };
    let uncalled = counted.uncalled.as_ref().filter(|it| !it.tools.is_empty());
    let remarks = [
        (!off.tools.is_empty())
            .then(|| msg!("setup-switched-off-tools", tools = off.tools.clone())),
        uncalled.map(|it| msg!("setup-uncalled-tools", tools = it.tools.clone())),
    ];
    let remarks = remarks.into_iter().flatten();
    let remarks = remarks.map(|it| {
        layout
            .paint
            .dim(layout.hanging("", 0, &context.say_masked(&it)))
    });
    [page].into_iter().chain(remarks).collect()
}

fn table(
    args: &ToolsArgs,
    members: &[(&SetupMember, &Counting)],
    layout: TextLayout,
    context: &Context,
) -> Vec<String> {
    let (locale, paint) = (&context.locale, layout.paint);
    let bills = || {
        members
            .iter()
            .filter_map(|(_, it)| Some(it.as_ref().ok()?.bill(args)))
    };
    let (sum, dearest) = (
        bills().sum::<Bill>(),
        bills().map(Bill::total).max().unwrap_or(0),
    );
    let (server, total) = (t!(locale, "setup-column-server"), t!(locale, "tools-total"));
    let names = members
        .iter()
        .map(|(it, _)| width(&visible(&it.entry.name)));
    let names = names.fold(width(&server).max(width(&total)), usize::max);
    let cells = |name: &str, tools: String, tokens: String| {
        format!("{}  {tools:>6}  {tokens:>9}", pad(name, names))
    };
    let figures = |name: &str, bill: Bill| {
        cells(
            name,
            locale.number(bill.tool_count),
            locale.number(bill.total()),
        )
    };
    let headings = cells(
        &server,
        t!(locale, "setup-column-tools"),
        t!(locale, "setup-column-tokens"),
    );
    let mut lines = vec![paint.dim(&headings)];
    for (member, counted) in members {
        let name = visible(&member.entry.name);
        lines.push(match counted.as_ref().map(|it| it.bill(args)) {
            Ok(bill) => format!(
                "{} {}",
                figures(&name, bill),
                paint.accent(bar(bill.total(), dearest, BAR_COLUMNS))
            ),
            Err(failure) => {
                let lead = format!("{}  {} ", pad(&name, names), paint.error("✗"));
                layout.hanging(&lead, names + 4, &member.cause(failure))
            }
        });
    }
    lines.push(paint.dim("─".repeat(width(&headings))));
    let tokenizer = paint.dim(context.settings.tokenizer.name());
    lines.push(format!(
        "{} {tokenizer}",
        paint.strong(figures(&total, sum))
    ));
    lines
}

fn budget_line(args: &ToolsArgs, counted: &[Counting], context: &Context) -> Option<String> {
    let (budget, paint) = (args.budget?, context.paint());
    let total = counted
        .iter()
        .flatten()
        .map(|it| it.bill(args).total())
        .sum();
    let share = t!(
        context.locale,
        "tools-of-budget",
        percent = percent(total, budget),
        budget = budget
    );
    Some(
        match counted
            .iter()
            .all(|it| it.as_ref().is_ok_and(|it| it.masked.is_whole(List::Tools)))
        {
            _ if total > budget => paint.error(format!("✗ {share}")),
            true => paint.good(format!("✓ {share}")),
            false => paint.warning(format!(
                "? {}",
                t!(context.locale, "tools-at-least", share = share)
            )),
        },
    )
}

fn remarks(
    args: &ToolsArgs,
    setup: &Setup,
    counted: &[Counting],
    client: Option<RealClient>,
) -> Vec<Message> {
    let listed = || counted.iter().flatten();
    let total = listed().map(|it| it.bill(args).total()).sum();
    let seen: Bill = listed()
        .filter_map(|it| it.seen.as_ref())
        .map(Bill::seen)
        .sum();
    let (off, off_tokens) = sum(listed().map(|it| &it.offered.switched_off));
    let (uncalled, uncalled_tokens) = sum(listed().filter_map(|it| it.uncalled.as_ref()));
    let missing = counted.len() - listed().count();
    let disabled: Vec<_> = setup.declared.disabled.iter().map(|it| &it.name).collect();
    let through = |client| {
        msg!(
            "report-pair",
            label = counted_view::title(client),
            text = seen.message()
        )
    };
    let remarks = [
        Some(share_of_window(
            total,
            setup.context.settings.context_window,
        )),
        client.map(through),
        (missing > 0).then(|| msg!("setup-not-counted", count = missing)),
        (off > 0).then(|| msg!("setup-switched-off", count = off, tokens = off_tokens)),
        (uncalled > 0).then(|| msg!("setup-uncalled", count = uncalled, tokens = uncalled_tokens)),
        (!disabled.is_empty()).then(|| msg!("setup-disabled", servers = disabled)),
    ];
    remarks.into_iter().flatten().collect()
}

/// How many tools, and how many tokens.
fn sum<'a>(groups: impl Iterator<Item = &'a ToolsAndTokens>) -> (usize, usize) {
    groups.fold((0, 0), |(count, tokens), it| {
        (count + it.tools.len(), tokens + it.tokens)
    })
}
