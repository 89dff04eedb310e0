//! How many rules are in each state, in all and by family.

use super::{Section, bar, link, symbol, tint};
use crate::judge::rules::{Family, RuleState};
use crate::report::Report;
use crate::report::markup::{Markup, element};
use crate::t;

pub fn section(report: &Report) -> Option<Section> {
    let gravest = report.verdicts.failing_level();
    let tiles = report.tally().map(|(state, count)| {
        let number =
            element("b").holding([symbol(state, gravest), Markup::text(&count.to_string())]);
        let label = element("span").text(report.counted_state(state, count));
        element("div")
            .class(format!("tile {}", tint(state, gravest)))
            .holding([number, label])
    });
    let counts = Family::ALL.map(|family| (family, counts(report, family)));
    let largest = counts.iter().map(|(_, counts)| counts.iter().sum()).max();
    let largest = largest.filter(|largest| *largest > 0)?;
    let families = counts.into_iter().filter(|(_, counts)| *counts != [0; 4]);
    let rows = families.map(|(family, counts)| row(report, family, counts, largest));
    let summary = report.verdicts.summary();
    let remark = (summary.attested + summary.waived > 0).then(|| {
        let (attested, waived) = (summary.attested, summary.waived);
        let text = t!(
            report.locale,
            "report-by-hand",
            attested = attested,
            waived = waived
        );
        element("p").class("muted").text(text)
    });
    let body = [
        element("div").class("tiles").lines(tiles),
        element("table").class("chart families").lines(rows),
    ];
    Some(Section {
        id: "summary",
        heading: t!(report.locale, "report-heading-summary"),
        body: body.into_iter().chain(remark).collect(),
    })
}

fn counts(report: &Report, family: Family) -> [usize; 4] {
    RuleState::ALL.map(|state| {
        let rules = report.verdicts.rules.iter();
        rules
            .filter(|it| it.rule.family() == family && it.state == state)
            .count()
    })
}

fn row(report: &Report, family: Family, counts: [usize; 4], largest: usize) -> Markup {
    let rules = report
        .verdicts
        .rules
        .iter()
        .filter(|it| it.rule.family() == family);
    let gravest = rules.filter_map(|it| it.failing_level()).max();
    let states = || RuleState::ALL.into_iter().zip(counts);
    let pieces = states().filter(|(_, count)| *count > 0);
    let pieces = pieces.map(|(state, count)| bar(tint(state, gravest), count, largest));
    let name = format!("{} · {}", family.letter(), report.say(&family.title()));
    let cells = [
        element("th").holding([link(&format!("family-{}", family.letter()), &name)]),
        element("td")
            .class("bars")
            .holding([element("div").holding(pieces)]),
    ];
    let numbers = states().map(|(state, count)| {
        let cell = element("td").class(if count == 0 { "count none" } else { "count" });
        cell.holding([symbol(state, gravest), Markup::text(&count.to_string())])
    });
    element("tr").holding(cells.into_iter().chain(numbers))
}
