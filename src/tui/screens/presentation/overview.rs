//! The server at a glance: its cost against the ceiling, and its verdicts by family.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::i18n::Locale;
use crate::base::text::{pad, visible, width};
use crate::judge::analysis::Analysis;
use crate::judge::rules::{Family, Level, RuleState as Standing, Verdicts};
use crate::t;
use crate::tui::State;
use crate::tui::screens::tools::page;
use crate::tui::widgets::{large_digits, spans, verdict};

const MOST_DEAREST: usize = 8;

pub fn lines(
    state: &State,
    analysis: &Analysis,
    locale: &Locale,
    room: Rect,
) -> Vec<Line<'static>> {
    let columns = usize::from(room.width);
    let sections = [
        cost(state, analysis, locale, columns),
        tally(state, &analysis.verdicts, locale, columns),
        families(state, &analysis.verdicts, locale, columns),
    ];
    let mut lines = sections.join(&Line::default());
    let spare = usize::from(room.height)
        .saturating_sub(lines.len() + 3)
        .min(MOST_DEAREST);
    if spare > 2 && !analysis.costs.tools.is_empty() {
        lines.extend([
            Line::default(),
            Line::styled(t!(locale, "slide-dearest"), state.theme.heading),
        ]);
        lines.extend(dearest(state, &analysis.costs.tools, locale, columns).take(spare));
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
            Standing::NonConforming,
            Some(level),
            count,
            t!(locale, "slide-failing", count = count, level = level.id()),
        )
    });
    let (unjudged, present, absent) = (summary.could_not_judge, summary.present, summary.absent);
    let others = [
        (
            Standing::NonConforming,
            None,
            summary.waived,
            t!(locale, "slide-waived", count = summary.waived),
        ),
        (
            Standing::CouldNotJudge,
            None,
            unjudged,
            t!(locale, "slide-unjudged", count = unjudged),
        ),
        (
            Standing::Present,
            None,
            present,
            t!(locale, "slide-present", count = present),
        ),
        (
            Standing::Absent,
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

/// A symbol for each rule, the worst first.
fn families(
    state: &State,
    verdicts: &Verdicts,
    locale: &Locale,
    columns: usize,
) -> Vec<Line<'static>> {
    let theme = &state.theme;
    let rows = Family::ALL.map(|family| {
        let mut rules: Vec<_> = verdicts
            .rules
            .iter()
            .filter(|it| it.rule.family() == family)
            .collect();
        rules.sort_by_key(|it| Reverse((it.failing_level(), it.state)));
        let marks: Vec<_> = rules
            .iter()
            .map(|it| verdict::state_mark(it.state, it.failing_level(), theme))
            .collect();
        (family.letter(), locale.say(&family.title()), marks)
    });
    let most = rows
        .iter()
        .map(|(_, _, marks)| marks.len())
        .max()
        .unwrap_or(0);
    let longest = rows
        .iter()
        .map(|(_, title, _)| width(title))
        .max()
        .unwrap_or(0);
    let gap = if longest + 4 + 2 * most <= columns {
        " "
    } else {
        ""
    };
    let title_columns =
        Some(longest.min(columns.saturating_sub(most + 4))).filter(|room| *room >= 10);
    let row = |(letter, title, marks): (&str, String, Vec<Span<'static>>)| {
        let mut line = Line::from(Span::styled(format!("{letter} "), theme.heading));
        line.extend(title_columns.map(|room| Span::styled(pad(&title, room) + "  ", theme.text)));
        line.extend(marks.into_iter().flat_map(|mark| [mark, gap.into()]));
        line
    };
    rows.into_iter().map(row).collect()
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
