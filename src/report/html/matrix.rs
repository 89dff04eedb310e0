//! Tools against the rules that could be judged on them.

use std::cmp::Reverse;

use super::{Section, link};
use crate::judge::rules::{Level, RuleState, RuleVerdict};
use crate::report::Report;
use crate::report::markup::{Markup, element};
use crate::{msg, t};

const WAIVED: &str = "○";
const MOST_TOOLS: usize = 100;
/// As many rule columns as fit on a printed page.
const MOST_COLUMNS: usize = 42;

pub fn section(report: &Report) -> Option<Section> {
    let count = report.evidence.catalog.tools.entries.len();
    let mut tools: Vec<_> = (0..count).collect();
    if count > MOST_TOOLS {
        tools.sort_by_cached_key(|tool| Reverse(report.verdicts.badge(*tool)));
        tools.truncate(MOST_TOOLS);
    }
    let was_judged = |verdict: &&RuleVerdict| {
        let mut standings = tools.iter().filter_map(|tool| verdict.standing_of(*tool));
        standings.any(|it| matches!(it.state, RuleState::Present | RuleState::NonConforming))
    };
    let rules: Vec<_> = report.verdicts.rules.iter().filter(was_judged).collect();
    if rules.is_empty() {
        return None;
    }
    let columns = rules.len().div_ceil(rules.len().div_ceil(MOST_COLUMNS));
    let tables = rules
        .chunks(columns)
        .map(|rules| table(report, &tools, rules));
    let legend = legend(report);
    let mut note = t!(report.locale, "report-matrix-note");
    if count > MOST_TOOLS {
        let cut = t!(
            report.locale,
            "report-matrix-cut",
            shown = MOST_TOOLS,
            count = count
        );
        note.extend([" ", &cut]);
    }
    Some(Section {
        id: "matrix",
        heading: t!(report.locale, "report-heading-matrix"),
        body: tables
            .chain([legend, element("p").class("muted small").text(note)])
            .collect(),
    })
}

fn table(report: &Report, tools: &[usize], rules: &[&RuleVerdict]) -> Markup {
    let heads = rules.iter().map(|verdict| {
        let head = element("th").set("title", report.say(&verdict.rule.title()));
        head.holding([link(verdict.rule.id, verdict.rule.id)])
    });
    let head = element("tr").holding([element("td").text("")].into_iter().chain(heads));
    let rows = tools.iter().map(|tool| {
        let name = element("th").holding([element("code").text(report.tool_label(*tool))]);
        element("tr").holding(
            [name]
                .into_iter()
                .chain(rules.iter().map(|it| cell(it, *tool))),
        )
    });
    let parts = [
        element("thead").holding([head]),
        element("tbody").lines(rows),
    ];
    element("div")
        .class("matrix")
        .holding([element("table").lines(parts)])
}

fn cell(verdict: &RuleVerdict, tool: usize) -> Markup {
    let Some(state) = verdict.standing_of(tool).map(|standing| standing.state) else {
        return element("td").text("");
    };
    let unwaived = verdict
        .findings_of(tool)
        .filter(|found| found.waiver.is_none());
    let (class, symbol) = match unwaived.map(|found| found.level).max() {
        Some(level) => (level.id(), level.symbol()),
        None if state == RuleState::NonConforming => ("waived", WAIVED),
        None => (state.id(), state.symbol()),
    };
    element("td").class(class).text(symbol)
}

fn legend(report: &Report) -> Markup {
    let levels = Level::ALL.map(|it| (it.id(), it.symbol(), it.label()));
    let states = RuleState::ALL
        .map(|it| (it.id(), it.symbol(), it.label()))
        .into_iter()
        .skip(1);
    let waived = ("waived", WAIVED, msg!("report-legend-waived"));
    let keys = levels
        .into_iter()
        .chain([waived])
        .chain(states)
        .map(|(class, symbol, label)| {
            let symbol = element("span")
                .class(format!("symbol {class}"))
                .text(symbol);
            element("span").holding([symbol, Markup::text(&report.say(&label))])
        });
    element("p").class("legend small").lines(keys)
}
