//! What the connection costs against its ceiling, then tool by tool.

use std::cmp::Reverse;

use super::{Section, bar};
use crate::judge::cost::Costs;
use crate::protocol::catalog::declarations::DEFAULT_CEILING;
use crate::report::Report;
use crate::report::markup::{Markup, element};
use crate::t;

const MOST_BARS: usize = 25;

pub fn section(report: &Report) -> Option<Section> {
    let costs = report
        .evidence
        .costs
        .as_ref()
        .filter(|costs| costs.total() > 0)?;
    let note = t!(
        report.locale,
        "report-cost-note",
        tokenizer = costs.tokenizer.name()
    );
    Some(Section {
        id: "cost",
        heading: t!(report.locale, "report-heading-cost"),
        body: vec![
            meter(report, costs.total()),
            element("table")
                .class("chart costs")
                .lines(rows(report, costs)),
            element("p").class("muted small").text(note),
        ],
    })
}

fn meter(report: &Report, total: usize) -> Markup {
    let declared = report.evidence.ceiling().global;
    let ceiling = declared.unwrap_or(DEFAULT_CEILING);
    let (locale, percent) = (
        report.locale,
        (100.0 * total as f64 / ceiling.max(1) as f64).round() as usize,
    );
    let against = match declared {
        Some(_) => t!(
            locale,
            "report-cost-ceiling",
            percent = percent,
            ceiling = ceiling
        ),
        None => t!(
            locale,
            "report-cost-default-ceiling",
            percent = percent,
            ceiling = ceiling
        ),
    };
    let whole = total.max(ceiling);
    let pieces = [
        bar("spent", total.min(ceiling), whole),
        bar("non-conforming", total.saturating_sub(ceiling), whole),
    ];
    let figure = element("b").text(t!(locale, "unit-tokens", count = total));
    element("div").class("meter").lines([
        element("p").holding([figure, Markup::text(" "), element("span").text(against)]),
        element("div").holding(pieces),
    ])
}

/// The rows of the cost table, the dearest first. With the last row they add up to the total.
fn rows(report: &Report, costs: &Costs) -> Vec<Markup> {
    let mut order: Vec<_> = (0..costs.tools.len()).collect();
    order.sort_by_key(|index| Reverse(costs.tool(*index)));
    let (dearest, rest) = order.split_at(order.len().min(MOST_BARS));
    let tools = dearest.iter().map(|index| {
        let name = element("code").text(report.tool_label(*index));
        (name, costs.tool(*index), "spent")
    });
    let others = [
        (
            t!(report.locale, "report-cost-instructions"),
            costs.instructions,
        ),
        (
            t!(report.locale, "report-cost-others", count = rest.len()),
            rest.iter().map(|index| costs.tool(*index)).sum(),
        ),
    ];
    let others = others.into_iter().filter(|(_, tokens)| *tokens > 0);
    let others = others.map(|(name, tokens)| (Markup::text(&name), tokens, "absent"));
    let lines: Vec<_> = tools.chain(others).collect();
    let longest = lines
        .iter()
        .map(|(_, tokens, _)| *tokens)
        .max()
        .unwrap_or_default();
    let rows = lines.into_iter().map(|(name, tokens, class)| {
        let share = 100.0 * tokens as f64 / costs.total() as f64;
        element("tr").holding([
            element("th").holding([name]),
            element("td")
                .class("bars")
                .holding([element("div").holding([bar(class, tokens, longest)])]),
            element("td")
                .class("count")
                .text(report.locale.number(tokens)),
            element("td").class("count muted").text(t!(
                report.locale,
                "unit-percent",
                value = share
            )),
        ])
    });
    rows.collect()
}
