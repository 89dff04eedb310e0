//! Each rule that is not met, with its evidence, its reason and its fix.

use super::{Section, link, plainly};
use crate::judge::rules::{Level, PlacedFinding};
use crate::report::Report;
use crate::report::markup::{Markup, element};
use crate::report::outline::{Group, OutlineEntry};
use crate::{msg, t};

const IN_SIGHT: usize = 3;
const MOST_IN_A_GROUP: usize = 200;
const QUOTE_COLUMNS: usize = 180;

pub fn sections(report: &Report) -> impl Iterator<Item = Section> {
    let levels = Level::ALL.map(|it| (it.id(), report.level_heading(it), report.failing(it)));
    let waived = (
        "waived",
        t!(report.locale, "report-heading-waived"),
        report.waived(),
    );
    let sections = levels.into_iter().chain([waived]);
    sections
        .filter(|(_, _, entries)| !entries.is_empty())
        .map(|(id, heading, entries)| Section {
            id,
            heading,
            body: entries
                .iter()
                .map(|entry| card(report, entry, id))
                .collect(),
        })
}

fn card(report: &Report, entry: &OutlineEntry, class: &str) -> Markup {
    let rule = entry.verdict.rule;
    let heading = element("h3").holding([
        element("span")
            .class("id")
            .holding([link(rule.id, rule.id)]),
        element("span").text(report.say(&rule.title())),
        element("small").text(t!(
            report.locale,
            "report-findings",
            count = entry.count_after(0)
        )),
    ]);
    let reason = element("p")
        .class("muted")
        .text(plainly(report, &rule.reason()));
    let runs = entry.by_fix(entry.groups.len()).flat_map(|(groups, fix)| {
        let label = element("b").text(t!(report.locale, "report-fix"));
        let fix = Markup::text(&format!(" {}", plainly(report, &fix)));
        let example = groups[0].first.example().into_iter().flat_map(|example| {
            let introduction = report.say(&example.introduction());
            [
                element("p").class("muted").text(introduction),
                element("blockquote").text(example.code()),
            ]
        });
        let groups = groups.iter().map(|it| group(report, it));
        groups
            .chain([element("p").class("fix").holding([label, fix])])
            .chain(example)
    });
    let content = [heading, reason].into_iter().chain(runs);
    element("article")
        .set("id", format!("{class}-{}", rule.id))
        .class(class)
        .lines(content)
}

fn group(report: &Report, group: &Group) -> Markup {
    let items = |skipped, taken| {
        let findings = group.findings().skip(skipped).take(taken);
        element("ul").lines(findings.map(|found| item(report, found)))
    };
    let more = |shown: usize| {
        let count = group
            .count()
            .checked_sub(shown)
            .filter(|count| *count > 0)?;
        Some(t!(report.locale, "report-more", count = count))
    };
    let folded = more(IN_SIGHT).map(|summary| {
        let beyond = more(MOST_IN_A_GROUP).map(|text| element("p").class("muted").text(text));
        let content = [
            element("summary").text(summary),
            items(IN_SIGHT, MOST_IN_A_GROUP - IN_SIGHT),
        ];
        element("details").lines(content.into_iter().chain(beyond))
    });
    let waiver = group.first.waiver.as_ref().map(|reason| {
        let text = report.say(&msg!("report-waiver", reason = reason.as_str()));
        element("p").class("waiver").text(text)
    });
    [items(0, IN_SIGHT)]
        .into_iter()
        .chain(folded)
        .chain(waiver)
        .collect()
}

fn item(report: &Report, found: &PlacedFinding) -> Markup {
    let place = Some(report.place(found)).filter(|place| !place.is_empty());
    let place = place.map(|place| element("code").class("place").text(place));
    let quote = report.excerpt(found, QUOTE_COLUMNS).map(|excerpt| {
        let is_whole =
            excerpt.marked.is_empty() || (excerpt.before.is_empty() && excerpt.after.is_empty());
        let request = excerpt
            .request_line()
            .map(|it| element("div").class("muted").text(it));
        let marked = element(if is_whole { "span" } else { "mark" }).text(excerpt.marked);
        let pieces = [
            Markup::text(&excerpt.before),
            marked,
            Markup::text(&excerpt.after),
        ];
        element("blockquote").holding(request.into_iter().chain(pieces))
    });
    let statement = element("span").text(report.say(&found.statement()));
    element("li").lines(place.into_iter().chain([statement]).chain(quote))
}
