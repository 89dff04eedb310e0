//! The server at a glance: its cost, what each client makes of it, and what to fix first.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::i18n::Locale;
use crate::base::text::{pad, visible, width};
use crate::judge::analysis::Analysis;
use crate::judge::rules::{Level, PlacedFinding, RuleState, Verdicts};
use crate::t;
use crate::tui::State;
use crate::tui::screens::clients::summary;
use crate::tui::screens::tools::page;
use crate::tui::widgets::{large_digits, spans, verdict};

const MOST_DEAREST: usize = 8;
const MOST_FIXES: usize = 3;

/// How much is said of each thing to fix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FixDetail {
    WithRemedy,
    WholeFinding,
    OneLine,
}

pub fn lines(
    state: &State,
    analysis: &Analysis,
    locale: &Locale,
    room: Rect,
) -> Vec<Line<'static>> {
    let (columns, rows) = (usize::from(room.width), usize::from(room.height));
    let headed = |title: String, lines: Vec<Line<'static>>| {
        let heading = (!lines.is_empty()).then(|| Line::styled(title, state.theme.heading));
        heading.into_iter().chain(lines).collect::<Vec<_>>()
    };
    let layout = |detail| {
        let fixes = first_fixes(state, &analysis.verdicts, locale, columns, detail);
        let mut sections = vec![
            cost(state, analysis, locale, columns),
            clients(state, locale, columns),
            headed(t!(locale, "slide-fix-first"), fixes),
            tally(state, &analysis.verdicts, locale, columns),
        ];
        sections.retain(|lines| !lines.is_empty());
        sections.join(&Line::default())
    };
    let mut fuller = [FixDetail::WithRemedy, FixDetail::WholeFinding]
        .into_iter()
        .map(layout);
    let mut lines = fuller
        .find(|it| it.len() <= rows)
        .unwrap_or_else(|| layout(FixDetail::OneLine));
    let spare = rows.saturating_sub(lines.len() + 3).min(MOST_DEAREST);
    if spare > 2 && !analysis.costs.tools.is_empty() {
        let dearest = dearest(state, &analysis.costs.tools, locale, columns).take(spare);
        lines.push(Line::default());
        lines.extend(headed(t!(locale, "slide-dearest"), dearest.collect()));
    }
    lines
}

fn clients(state: &State, locale: &Locale, columns: usize) -> Vec<Line<'static>> {
    if state.inspection.catalog.tools.entries.is_empty() {
        return Vec::new();
    }
    let title = Line::from(Span::styled(
        t!(locale, "slide-clients-heading"),
        state.theme.heading,
    ));
    let footnote = Line::styled(t!(locale, "seen-read-footnote"), state.theme.dim);
    let heading = match title.width() + footnote.width() < columns {
        true => spans::justify(title, footnote, columns),
        false => title,
    };
    // The served total is already above, in large figures.
    let totals = summary::totals(state, locale, columns).into_iter().skip(1);
    [heading].into_iter().chain(totals).collect()
}

/// The gravest rules, and among equals those with the most findings.
fn first_fixes(
    state: &State,
    verdicts: &Verdicts,
    locale: &Locale,
    columns: usize,
    detail: FixDetail,
) -> Vec<Line<'static>> {
    let theme = &state.theme;
    let mut failing: Vec<_> = verdicts
        .rules
        .iter()
        .filter(|it| it.failing_level().is_some())
        .collect();
    failing.sort_by_cached_key(|it| Reverse((it.failing_level(), it.shown_count())));
    let mut lines = Vec::new();
    for rule in failing.into_iter().take(MOST_FIXES) {
        let is_gravest =
            |it: &&PlacedFinding| it.waiver.is_none() && Some(it.level) == rule.failing_level();
        let Some(first) = rule.shown_findings().find(is_gravest) else {
            continue;
        };
        let mark = verdict::state_mark(rule.state, rule.failing_level(), theme);
        let lead = Span::styled(
            format!("{} {:<5}", mark.content, rule.rule.id),
            mark.style.bold(),
        );
        let text = match first.tool {
            Some(tool) => t!(
                locale,
                "slide-finding",
                place = page::name(state, tool),
                finding = first.statement()
            ),
            None => locale.say(&first.statement()),
        };
        let indent = Span::raw(" ".repeat(lead.width()));
        if detail == FixDetail::OneLine {
            let line = Line::from(vec![lead, Span::styled(text, theme.text)]);
            lines.push(spans::fit(line, columns));
        } else {
            lines.extend(spans::hanging(vec![lead], &text, theme.text, columns));
        }
        if detail == FixDetail::WithRemedy {
            let remedy = locale.say(&first.fix());
            lines.extend(spans::hanging(vec![indent], &remedy, theme.dim, columns));
        }
    }
    lines
}

fn cost(state: &State, analysis: &Analysis, locale: &Locale, columns: usize) -> Vec<Line<'static>> {
    let (theme, server, costs) = (
        &state.theme,
        &state.inspection.catalog.server,
        &analysis.costs,
    );
    let share = costs.total() as f64 / state.inspection.ceiling().max(1) as f64;
    let style = verdict::share_style(share, theme);
    let name = [
        server.name().unwrap_or(&state.inspection.label),
        server.version().unwrap_or_default(),
    ]
    .join(" ");
    let (percent, ceiling) = ((share * 100.0).round() as u64, state.inspection.ceiling());
    let against = match state.inspection.evidence.ceiling().global {
        Some(_) => t!(
            locale,
            "slide-ceiling",
            percent = percent,
            ceiling = ceiling
        ),
        None => t!(
            locale,
            "slide-default-ceiling",
            percent = percent,
            ceiling = ceiling
        ),
    };
    let counted = t!(
        locale,
        "slide-tokens",
        tools = costs.tools.len(),
        tokenizer = costs.tokenizer.name()
    );
    let words = vec![
        Line::styled(visible(&name).into_owned(), theme.strong),
        Line::styled(counted, theme.text),
        Line::styled(against, style),
    ];
    let figure = locale.number(costs.total());
    let tall = large_digits(&figure).map(|row| Line::styled(row, style.bold()));
    let start = tall[0].width() + 3;
    let has_room = words.iter().all(|line| start + line.width() <= columns);
    let mut lines = if has_room && !state.settings.ascii {
        spans::beside(tall.to_vec(), words, start)
    } else {
        [vec![Line::styled(figure, style.bold())], words].concat()
    };
    lines.push(spans::gauge(share, columns, style, theme).to_vec().into());
    lines
}

fn tally(
    state: &State,
    verdicts: &Verdicts,
    locale: &Locale,
    columns: usize,
) -> Vec<Line<'static>> {
    let summary = verdicts.summary();
    let failing = Level::ALL.map(|level| {
        let count = verdicts.failing_at(level);
        (
            RuleState::NonConforming,
            Some(level),
            count,
            t!(locale, "slide-failing", count = count, level = level.id()),
        )
    });
    let (unjudged, present, absent) = (summary.could_not_judge, summary.present, summary.absent);
    let others = [
        (
            RuleState::NonConforming,
            None,
            summary.waived,
            t!(locale, "slide-waived", count = summary.waived),
        ),
        (
            RuleState::CouldNotJudge,
            None,
            unjudged,
            t!(locale, "slide-unjudged", count = unjudged),
        ),
        (
            RuleState::Present,
            None,
            present,
            t!(locale, "slide-present", count = present),
        ),
        (
            RuleState::Absent,
            None,
            absent,
            t!(locale, "slide-absent", count = absent),
        ),
    ];
    let counts = failing
        .into_iter()
        .chain(others)
        .filter(|(_, _, count, _)| *count > 0);
    let items = counts.map(|(standing, level, _, text)| {
        let mark = verdict::state_mark(standing, level, &state.theme);
        Span::styled(format!("{} {text}", mark.content), mark.style.bold())
    });
    spans::flow(items.collect(), &"   ".into(), columns)
}

fn dearest(
    state: &State,
    costs: &[usize],
    locale: &Locale,
    columns: usize,
) -> impl Iterator<Item = Line<'static>> {
    let mut order: Vec<_> = (0..costs.len()).collect();
    order.sort_by_key(|index| Reverse(costs[*index]));
    order.truncate(MOST_DEAREST);
    let most = order.first().map_or(1, |index| costs[*index].max(1));
    let longest = order
        .iter()
        .map(|index| width(&page::name(state, *index)))
        .max();
    let name_columns = longest.unwrap_or(0).min(columns / 2);
    order.into_iter().map(move |index| {
        let mut line = Line::from(format!(
            "{} {:>7} ",
            pad(&page::name(state, index), name_columns),
            locale.number(costs[index])
        ));
        let room = columns.saturating_sub(line.width());
        line.extend(spans::gauge(
            costs[index] as f64 / most as f64,
            room,
            state.theme.series(0),
            &state.theme,
        ));
        line
    })
}
