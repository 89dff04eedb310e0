//! Every selected rule, with the state of each part and what it rests on.

use super::{Section, labelled, link, plainly, symbol};
use crate::judge::rules::{Family, PartVerdict, RuleVerdict};
use crate::report::Report;
use crate::report::markup::{Markup, element};
use crate::t;

const MOST_LEADS: usize = 20;

pub fn section(report: &Report) -> Option<Section> {
    let body: Vec<_> = Family::ALL
        .into_iter()
        .filter_map(|it| family(report, it))
        .collect();
    (!body.is_empty()).then(|| Section {
        id: "rules",
        heading: t!(report.locale, "report-heading-rules"),
        body,
    })
}

fn family(report: &Report, family: Family) -> Option<Markup> {
    let rules = report
        .verdicts
        .rules
        .iter()
        .filter(|it| it.rule.family() == family);
    let rows: Vec<_> = rules.map(|verdict| row(report, verdict)).collect();
    let name = format!("{} · {}", family.letter(), report.say(&family.title()));
    let heading = element("h3")
        .set("id", format!("family-{}", family.letter()))
        .text(name);
    (!rows.is_empty()).then(|| {
        [heading, element("table").class("rules").lines(rows)]
            .into_iter()
            .collect()
    })
}

fn row(report: &Report, verdict: &RuleVerdict) -> Markup {
    let rule = verdict.rule;
    let title = element("span").text(report.say(&rule.title()));
    let remark = |text: String| element("p").class("muted small").text(text);
    let mut details: Vec<_> = match &verdict.parts[..] {
        [_] => verdict
            .reason
            .iter()
            .map(|it| remark(plainly(report, it)))
            .collect(),
        parts => parts.iter().map(|it| part(report, it)).collect(),
    };
    details.extend(
        verdict
            .attestation()
            .map(|it| remark(report.attestation(it))),
    );
    details.extend(verdict.leads().take(MOST_LEADS).map(|(tool, lead)| {
        element("p")
            .class("lead small")
            .text(report.lead(tool, lead))
    }));
    let more = verdict.leads().count().saturating_sub(MOST_LEADS);
    details.extend((more > 0).then(|| remark(t!(report.locale, "report-more", count = more))));

    let count = verdict.shown_findings().count();
    let findings = (count > 0).then(|| {
        let section = verdict.failing_level().map_or("waived", |level| level.id());
        let text = t!(report.locale, "report-findings", count = count);
        element("p")
            .class("small")
            .holding([link(&format!("{section}-{}", rule.id), &text)])
    });
    let kinds: Vec<_> = rule
        .kinds
        .iter()
        .map(|kind| report.say(&kind.label()))
        .collect();
    element("tr").set("id", rule.id).holding([
        element("th").text(rule.id),
        element("td").holding([title].into_iter().chain(details)),
        element("td").class("muted small").text(kinds.join(" + ")),
        element("td").holding(
            [labelled(report, verdict.state, verdict.failing_level())]
                .into_iter()
                .chain(findings),
        ),
    ])
}

fn part(report: &Report, part: &PartVerdict) -> Markup {
    let mut text = report.say(&part.title());
    if let Some(reason) = &part.standing.reason {
        text.extend([" — ", &plainly(report, reason)]);
    }
    let content = [
        symbol(part.standing.state, part.failing_level(None)),
        Markup::text(&text),
    ];
    element("p").class("muted small").holding(content)
}
