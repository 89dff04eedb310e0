//! One rule: its verdict, why it matters, what was found and how to mend it.

use ratatui::text::{Line, Span};

use crate::base::i18n::{Locale, Message};
use crate::base::text::without_flags;
use crate::judge::rules::{PlacedFinding, RuleVerdict};
use crate::t;
use crate::tui::State;
use crate::tui::screens::tools::page;
use crate::tui::widgets::{spans, verdict as marks};

const MOST_FINDINGS: usize = 8;

pub fn lines(
    state: &State,
    verdict: &RuleVerdict,
    locale: &Locale,
    columns: usize,
) -> Vec<Line<'static>> {
    let (theme, rule) = (&state.theme, verdict.rule);
    let prose = |message: &Message, style| {
        spans::paragraph(&without_flags(&locale.say(message)), style, columns)
    };
    let headed = |heading: String, body: Vec<Line<'static>>| {
        [vec![Line::styled(heading, theme.heading)], body].concat()
    };

    let mark = marks::state_mark(verdict.state, verdict.failing_level(), theme);
    let label = locale.say(&verdict.state.label()).to_uppercase();
    let mut standing = Line::from(Span::styled(
        format!(" {} {label} ", mark.content),
        mark.style.bold().reversed(),
    ));
    standing.extend(
        verdict
            .failing_level()
            .map(|level| Span::styled(format!("  {}", locale.say(&level.label())), mark.style)),
    );
    if verdict.attestation().is_some() {
        standing.push_span(Span::styled(
            format!("  {}", t!(locale, "slide-attested")),
            theme.dim,
        ));
    }
    let mut sections = vec![vec![standing], prose(&rule.title(), theme.strong)];
    sections.extend(
        verdict
            .reason
            .iter()
            .map(|reason| prose(reason, theme.unjudged)),
    );

    let mut findings = verdict.shown_findings();
    let mut found: Vec<_> = findings
        .by_ref()
        .take(MOST_FINDINGS)
        .flat_map(|found| finding(state, found, locale, columns))
        .collect();
    if let more @ 1.. = findings.count() {
        found.push(Line::styled(
            t!(locale, "slide-more", count = more),
            theme.dim,
        ));
    }
    sections.extend((!found.is_empty()).then(|| headed(t!(locale, "slide-found"), found)));
    sections.push(headed(
        t!(locale, "slide-why"),
        prose(&rule.reason(), theme.text),
    ));
    if let Some(first) = verdict.shown_findings().next() {
        sections.push(headed(
            t!(locale, "slide-fix"),
            prose(&first.fix(), theme.text),
        ));
    }
    sections.join(&Line::default())
}

fn finding(
    state: &State,
    found: &PlacedFinding,
    locale: &Locale,
    columns: usize,
) -> Vec<Line<'static>> {
    let theme = &state.theme;
    let mut statement = found.statement();
    if found.waiver.is_some() {
        statement = crate::msg!("toolbox-waived", finding = statement);
    }
    let place = found
        .tool
        .map(|index| page::name(state, index))
        .or(found.file.as_ref().map(ToString::to_string));
    let text = match place {
        Some(place) => t!(locale, "slide-finding", place = place, finding = statement),
        None => locale.say(&statement),
    };
    let lead = Span::styled(
        format!("{} ", found.level.symbol()),
        marks::level_style(found.level, theme),
    );
    spans::hanging(vec![lead], &text, theme.text, columns)
}
