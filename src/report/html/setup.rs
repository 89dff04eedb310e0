//! A set-up on one page: the summary and its rules, then each server's own page, folded.

use super::{Section, bar, content, link, page, section, symbol, tint};
use crate::judge::rules::{Family, SetupVerdict};
use crate::msg;
use crate::report::SetupReport;
use crate::report::markup::{Markup, element};

const MOST_FINDINGS: usize = 200;

pub fn write(setup: &SetupReport) -> String {
    let ((state, headline), gravest) = (setup.headline(), setup.gravest());
    let header = element("header").lines([
        element("p")
            .class("kicker")
            .text(setup.say(&msg!("report-kicker"))),
        element("h1").text(setup.title()),
        element("p").class("muted").text(setup.facts()),
        element("p")
            .class(format!("headline {}", tint(state, gravest)))
            .holding([symbol(state, gravest), element("strong").text(headline)]),
    ]);
    let sections = [
        ("servers", msg!("setup-servers-title"), vec![table(setup)]),
        (
            "setup",
            Family::Setup.title(),
            setup
                .verdicts
                .rules
                .iter()
                .map(|it| card(setup, it))
                .collect(),
        ),
        ("members", msg!("setup-each-server"), members(setup)),
    ];
    let sections = sections.into_iter().filter(|(.., body)| !body.is_empty());
    let sections = sections.map(|(id, heading, body)| {
        section(Section {
            id,
            heading: setup.say(&heading),
            body,
        })
    });
    let footer = element("footer").text(setup.made_by());
    page(
        setup.locale,
        &setup.title(),
        [header, element("main").lines(sections), footer],
    )
}

/// The prefix of a server's HTML ids. It uses the position, since a name may hold anything.
fn scope(position: usize) -> String {
    format!("server-{}", position + 1)
}

fn table(setup: &SetupReport) -> Markup {
    let [server, tools, tokens, verdict] = setup.column_headings();
    let head = element("tr").holding([
        element("th").text(server),
        element("th").class("count").text(tools),
        element("th").class("count").text(tokens),
        element("th").text(""),
        element("th").text(verdict),
    ]);
    let dearest = setup
        .members
        .iter()
        .map(|it| it.bill.total())
        .max()
        .unwrap_or(0);
    let rows = setup
        .lines()
        .into_iter()
        .zip(&setup.members)
        .map(|(line, member)| {
            let name = match setup.judged().position(|(it, _)| it.entry == member.entry) {
                Some(position) => link(&scope(position), &line.entry),
                None => Markup::text(&line.entry),
            };
            let share = element("div").holding([bar("spent", member.bill.total(), dearest)]);
            element("tr").holding([
                element("th").holding([name]),
                element("td").class("count").text(line.tools),
                element("td").class("count").text(line.tokens),
                element("td").class("bars").holding([share]),
                element("td").holding([
                    symbol(line.state, line.gravest),
                    Markup::text(&line.verdict),
                ]),
            ])
        });
    element("table").class("members").lines([
        element("thead").holding([head]),
        element("tbody").lines(rows),
    ])
}

fn card(setup: &SetupReport, verdict: &SetupVerdict) -> Markup {
    let (rule, gravest) = (verdict.rule, verdict.failing_level());
    let paragraph = |class, message| element("p").class(class).text(setup.say(&message));
    let mut content = vec![element("h3").holding([
        symbol(verdict.state, gravest),
        element("span").class("id").text(rule.id),
        element("span").text(setup.say(&rule.title())),
        element("small").text(setup.say(&verdict.state.label())),
    ])];
    if !verdict.findings.is_empty() {
        let shown = verdict.findings.iter().take(MOST_FINDINGS);
        let items = shown.map(|found| element("li").text(setup.statement(found)));
        content.extend([
            paragraph("muted", rule.reason()),
            element("ul").lines(items),
        ]);
    }
    let more = verdict.findings.len().saturating_sub(MOST_FINDINGS);
    content.extend((more > 0).then(|| paragraph("muted", msg!("report-more", count = more))));
    content.extend(
        verdict
            .reason
            .clone()
            .map(|reason| paragraph("muted", reason)),
    );
    content.extend(gravest.map(|_| element("p").class("fix").text(setup.fix(rule.fix()))));
    element("article")
        .set("id", rule.id)
        .class(tint(verdict.state, gravest))
        .lines(content)
}

fn members(setup: &SetupReport) -> Vec<Markup> {
    let members = setup
        .judged()
        .enumerate()
        .map(|(position, (member, report))| {
            let mark = symbol(report.headline().0, report.verdicts.failing_level());
            let summary = element("summary").holding([mark, Markup::text(&setup.entry(member))]);
            let own = content(report, "div").map(|part| part.scoped(&scope(position)));
            element("details")
                .class("member")
                .set("id", scope(position))
                .lines([summary].into_iter().chain(own))
        });
    members.collect()
}
