//! Tools against clients: what each client gives the model, and what it loses on the way.

use std::cmp::Reverse;

use super::Section;
use crate::judge::cost::Costs;
use crate::judge::counted_view::{CountedView, ServedItem};
use crate::judge::views::{Fate, RealClient};
use crate::report::markup::{Markup, element};
use crate::report::{Report, seen};
use crate::t;

const MOST_ROWS: usize = 100;
const MOST_CHANGES: usize = 8;

pub fn section(report: &Report) -> Option<Section> {
    let (locale, evidence) = (report.locale, report.evidence);
    let (catalog, served) = (&*evidence.catalog, evidence.costs.as_deref()?);
    if catalog.tools.entries.is_empty() {
        return None;
    }
    let masked = report.log.masker().catalog(catalog);
    let views = RealClient::ALL.map(|client| {
        CountedView::masked(client, [catalog, &masked], evidence.entry_name(), served)
    });
    let mut items: Vec<_> = ServedItem::all_in(catalog).collect();
    let mut note = t!(locale, "seen-report-note");
    if let count @ MOST_ROWS.. = items.len().saturating_sub(1) {
        items.sort_by_cached_key(|item| Reverse(item.harm(views.iter())));
        items.truncate(MOST_ROWS);
        let cut = t!(
            locale,
            "seen-report-cut",
            shown = MOST_ROWS,
            count = count + 1
        );
        note.extend([" ", &cut]);
    }
    let mut body = vec![
        table(report, served, &views, &items),
        legend(report),
        element("p").class("muted small").text(note),
    ];
    body.extend(views.iter().map(|it| losses(report, it, &items)));
    Some(Section {
        id: "clients",
        heading: t!(locale, "seen-heading"),
        body,
    })
}

fn table(report: &Report, served: &Costs, views: &[CountedView], items: &[ServedItem]) -> Markup {
    let locale = report.locale;
    let figure = |tokens: usize| element("td").text(locale.number(tokens));
    let heads = views.iter().map(|counted| {
        let version = element("small").text(seen::starred_version(counted.client()));
        element("th").holding([Markup::text(counted.client().name()), version])
    });
    let first = [
        element("td").text(""),
        element("th").text(t!(locale, "seen-column-served")),
    ];
    let rows = items.iter().map(|item| {
        let name = element("th").holding([name(report, *item)]);
        let cells = views.iter().map(|counted| cell(report, counted, *item));
        element("tr").holding([name, figure(item.tokens(served))].into_iter().chain(cells))
    });
    let sum = |label: String, of: fn(&CountedView) -> usize| {
        let first = [element("th").text(label), figure(served.total())];
        element("tr").holding(first.into_iter().chain(views.iter().map(of).map(figure)))
    };
    let total = sum(t!(locale, "tools-total"), |it| it.costs.total());
    let defers = views.iter().any(CountedView::defers);
    let upfront = defers.then(|| sum(t!(locale, "seen-upfront"), |it| it.upfront));
    let table = element("table").lines([
        element("thead").holding([element("tr").holding(first.into_iter().chain(heads))]),
        element("tbody").lines(rows),
        element("tfoot").lines([total].into_iter().chain(upfront)),
    ]);
    element("div").class("clients").holding([table])
}

fn name(report: &Report, item: ServedItem) -> Markup {
    match item {
        ServedItem::Tool(index) => element("code").text(report.tool_label(index)),
        ServedItem::Instructions => element("i").text(t!(report.locale, "tools-instructions")),
    }
}

fn cell(report: &Report, counted: &CountedView, item: ServedItem) -> Markup {
    let passage = counted.passage(item);
    let figure = match passage.fate {
        Fate::Dropped => report.say(&seen::fate_label(Fate::Dropped)),
        _ => report.locale.number(passage.tokens),
    };
    let tint = tint(passage.fate, counted.client().is_measured());
    let symbol = symbol(passage.fate, tint);
    element("td")
        .class(tint)
        .holding([symbol, Markup::text(&figure)])
}

/// The CSS class of a fate. Green is only for a client whose behaviour was measured.
fn tint(fate: Fate, is_measured: bool) -> &'static str {
    match fate {
        Fate::Intact if is_measured => "present",
        Fate::Intact => "absent",
        Fate::Altered => "warning",
        Fate::Dropped => "error",
    }
}

fn symbol(fate: Fate, tint: &str) -> Markup {
    element("span")
        .class(format!("symbol {tint}"))
        .text(seen::fate_symbol(fate))
}

fn legend(report: &Report) -> Markup {
    let keys = seen::FATES.map(|fate| {
        let label = Markup::text(&report.say(&seen::fate_label(fate)));
        element("span").holding([symbol(fate, tint(fate, true)), label])
    });
    let footnote = element("span").text(t!(report.locale, "seen-read-footnote"));
    element("p")
        .class("legend small")
        .lines(keys.into_iter().chain([footnote]))
}

/// One client's outcome, which unfolds to its changes.
fn losses(report: &Report, counted: &CountedView, items: &[ServedItem]) -> Markup {
    let (fate, outcome) = seen::outcome(counted);
    let mut heading = vec![
        symbol(fate, tint(fate, counted.client().is_measured())),
        Markup::text(&report.say(&outcome)),
    ];
    let fault = seen::list_fault(counted);
    heading.extend(fault.map(|fault| Markup::text(&format!(" {}", report.say(&fault)))));
    let entries = items.iter().filter_map(|item| {
        let changes: Vec<_> = counted.passage(*item).notable().collect();
        let shown = changes.iter().take(MOST_CHANGES);
        let mut lines: Vec<_> = shown.map(|it| report.say(&seen::located(it))).collect();
        if let more @ 1.. = changes.len().saturating_sub(MOST_CHANGES) {
            lines.push(t!(report.locale, "seen-more", count = more));
        }
        let list = element("ul").lines(lines.iter().map(|line| element("li").text(line)));
        (!lines.is_empty()).then(|| element("li").holding([name(report, *item), list]))
    });
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() || counted.view.lost.is_some() {
        return element("p").class("losses").holding(heading);
    }
    element("details").class("losses").lines([
        element("summary").holding(heading),
        element("ul").lines(entries),
    ])
}
