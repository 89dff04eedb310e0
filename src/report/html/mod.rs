//! One page that needs nothing else: no script, no font and no request.

mod catalogue;
mod clients;
mod cost;
mod findings;
mod matrix;
mod rules;
mod sandbox;
pub mod setup;
mod summary;
mod usage;

use super::Report;
use super::markup::{Markup, element};
use crate::base::i18n::{Locale, Message};
use crate::base::text::without_flags;
use crate::judge::rules::{Level, RuleState};
use crate::t;

/// With this policy, text that slipped through unescaped could still neither run nor load anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

struct Section {
    id: &'static str,
    heading: String,
    body: Vec<Markup>,
}

pub fn write(report: &Report) -> String {
    let title = t!(
        report.locale,
        "report-title",
        server = report.server_title()
    );
    let footer = element("footer").text(report.made_by());
    page(
        report.locale,
        &title,
        content(report, "main").into_iter().chain([footer]),
    )
}

fn page(locale: &Locale, title: &str, body: impl IntoIterator<Item = Markup>) -> String {
    let head = element("head").lines([
        element("meta").set("charset", "utf-8").empty(),
        element("meta")
            .set("name", "viewport")
            .set("content", "width=device-width")
            .empty(),
        element("meta")
            .set("http-equiv", "Content-Security-Policy")
            .set("content", POLICY)
            .empty(),
        element("title").text(title),
        element("style").holding([Markup::literal(include_str!("page.css"))]),
    ]);
    let body = element("body").lines(body);
    let page = element("html")
        .set("lang", locale.tag())
        .lines([head, body]);
    format!("<!DOCTYPE html>\n{page}\n")
}

/// The header, then the sections inside an element named `holder`.
fn content(report: &Report, holder: &'static str) -> [Markup; 2] {
    let sections = [
        summary::section(report),
        cost::section(report),
        clients::section(report),
        usage::section(report),
        sandbox::section(report),
        matrix::section(report),
    ];
    let sections: Vec<_> = sections
        .into_iter()
        .flatten()
        .chain(findings::sections(report))
        .chain(catalogue::section(report))
        .chain(rules::section(report))
        .collect();
    [
        header(report, &sections),
        element(holder).lines(sections.into_iter().map(section)),
    ]
}

fn header(report: &Report, sections: &[Section]) -> Markup {
    let (state, headline) = report.headline();
    let gravest = report.verdicts.failing_level();
    let verdict = [symbol(state, gravest), element("strong").text(headline)];
    let scope = report
        .scope()
        .map(|scope| element("span").class("scope").text(scope));
    let links = sections.iter().map(|it| link(it.id, &it.heading));
    element("header").lines([
        element("p")
            .class("kicker")
            .text(t!(report.locale, "report-kicker")),
        element("h1").text(report.server_title()),
        element("p").class("muted").text(report.server_facts()),
        element("p")
            .class(format!("headline {}", tint(state, gravest)))
            .holding(verdict.into_iter().chain(scope)),
        element("nav").lines(links),
    ])
}

fn section(section: Section) -> Markup {
    let heading = element("h2").text(section.heading);
    element("section")
        .set("id", section.id)
        .lines([heading].into_iter().chain(section.body))
}

/// Words a reason or a fix without its flags, for a reader who has no command line.
fn plainly(report: &Report, message: &Message) -> String {
    without_flags(&report.say(message)).into_owned()
}

fn link(id: &str, text: &str) -> Markup {
    element("a").set("href", format!("#{id}")).text(text)
}

/// The class that colours a state. A failure has the colour of its gravest level.
fn tint(state: RuleState, gravest: Option<Level>) -> &'static str {
    let level = gravest.filter(|_| state == RuleState::NonConforming);
    level.map_or(state.id(), Level::id)
}

fn symbol(state: RuleState, gravest: Option<Level>) -> Markup {
    element("span")
        .class(format!("symbol {}", tint(state, gravest)))
        .text(state.symbol_at(gravest))
}

/// A state always has its symbol and its name, and not only a colour.
fn labelled(report: &Report, state: RuleState, gravest: Option<Level>) -> Markup {
    let name = Markup::text(&report.say(&state.label()));
    element("span")
        .class("state")
        .holding([symbol(state, gravest), name])
}

/// A piece of a bar, `value` wide out of `whole`.
fn bar(class: &str, value: usize, whole: usize) -> Markup {
    let percent = 100.0 * value.min(whole) as f64 / whole.max(1) as f64;
    element("span")
        .class(class)
        .set("style", format!("width:{percent:.2}%"))
        .text("")
}
