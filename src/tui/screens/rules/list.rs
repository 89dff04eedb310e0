//! One line a rule, however many tools fail it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::browser::{Browser, RuleRow};
use super::filter::{RuleSection, Urgency};
use super::waiting::Supply;
use super::{browser_mut, place};
use crate::base::text::{fit, pad, width};
use crate::judge::rules::{EvidenceKind, RuleVerdict, Verdicts};
use crate::t;
use crate::tui::theme::Theme;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Panel, ScrollingList, Side, spans, verdict};
use crate::tui::{Canvas, State};

const ID_COLUMNS: usize = 5;
/// The note beside a rule keeps this many columns, even if a long title has to be cut.
const SHORTEST_ASIDE: usize = 17;
const LONGEST_ASIDE: usize = 24;

pub fn mark(urgency: Urgency, theme: &Theme) -> Span<'static> {
    verdict::state_mark(urgency.state(), urgency.level(), theme)
}

pub fn draw(
    state: &State,
    verdicts: &Verdicts,
    browser: &Browser,
    canvas: &mut Canvas,
    area: Rect,
) {
    let locale = &state.locale;
    let count = browser.rules().len();
    let title = match browser.tool {
        Some(tool) => t!(
            locale,
            "rules-tool-title",
            tool = place::tool_name(state, tool),
            count = count
        ),
        None => t!(locale, "rules-title", count = count),
    };
    let mut labels = browser.filter.labels(locale);
    labels.push(if browser.by_family {
        t!(locale, "rules-by-family")
    } else {
        t!(locale, "rules-worst-first")
    });
    let panel = Panel::new(title)
        .aside(labels.join(" · "))
        .focused(browser.focus == Side::Left);
    let inside = canvas.panel(area, panel);
    canvas.on_wheel(area, |state, motion| {
        browser_mut(state).move_in_list(motion)
    });
    let inside = draw_query(state, browser, canvas, inside);
    if browser.rows.is_empty() {
        return canvas.empty(
            inside,
            &t!(locale, "rules-none-match", key = state.key_for("back")),
        );
    }
    let list = ScrollingList {
        cursor: &browser.cursor,
        rows: browser.rows.len(),
        select: |state, row| {
            let browser = browser_mut(state);
            browser.select(row);
            browser.focus = Side::Left;
        },
    };
    let columns = usize::from(inside.width);
    canvas.list(inside, list, |row| match browser.rows[row] {
        RuleRow::Heading(section, count) => heading(state, section, count, columns),
        RuleRow::Waiting(supply, count) => waiting_line(state, browser, supply, count, columns),
        RuleRow::Rule(rule, urgency) => {
            let line = |verdict| rule_line(state, verdict, urgency, browser.tool, columns);
            verdicts.rule(rule.id).map(line).unwrap_or_default()
        }
    });
}

/// Draws the search line, if there is a search, and gives the room that is left beneath it.
pub fn draw_query(state: &State, browser: &Browser, canvas: &mut Canvas, area: Rect) -> Rect {
    if !browser.is_searching && browser.filter.query.text().is_empty() {
        return area;
    }
    canvas.line(area, Line::styled("/", state.theme.accent));
    let field = Rect {
        x: area.x + 2,
        width: area.width.saturating_sub(2),
        ..area
    };
    let placeholder = t!(state.locale, "rules-search-placeholder");
    canvas.text_input(
        field,
        &browser.filter.query,
        &placeholder,
        browser.is_searching,
    );
    below(area, 1)
}

fn heading(state: &State, section: RuleSection, count: usize, columns: usize) -> Line<'static> {
    let (theme, title) = (&state.theme, state.locale.say(&section.title()));
    let (title, style) = match section {
        RuleSection::Family(family) => (format!("{}  {title}", family.letter()), theme.heading),
        RuleSection::Gravity(urgency) => (title, mark(urgency, theme).style.bold()),
    };
    let count = format!(" {count}");
    let rule = "─".repeat(columns.saturating_sub(width(&title) + width(&count) + 1));
    Line::from(vec![
        Span::styled(title, style),
        Span::styled(format!(" {rule}"), theme.border),
        Span::styled(count, theme.dim),
    ])
}

fn waiting_line(
    state: &State,
    browser: &Browser,
    supply: Supply,
    count: usize,
    columns: usize,
) -> Line<'static> {
    let theme = &state.theme;
    let sign = if browser.unfolded.contains(&supply) {
        "−"
    } else {
        "+"
    };
    let left = Line::from(vec![
        Span::styled(format!("{sign} "), mark(Urgency::Unjudged, theme).style),
        Span::styled(state.locale.say(&supply.title(count)), theme.text),
    ]);
    let means = Line::styled(supply.means(state).unwrap_or_default(), theme.accent);
    spans::justify(left, means, columns)
}

fn rule_line(
    state: &State,
    verdict: &RuleVerdict,
    urgency: Urgency,
    tool: Option<usize>,
    columns: usize,
) -> Line<'static> {
    let theme = &state.theme;
    let mark = mark(urgency, theme);
    let (id, title) = match urgency {
        Urgency::Error | Urgency::Warning => (mark.style.bold(), theme.strong),
        Urgency::Convention | Urgency::Holds => (mark.style, theme.text),
        Urgency::Waived | Urgency::Unjudged | Urgency::Absent => (mark.style, theme.dim),
    };
    let left = Line::from(vec![
        mark,
        Span::styled(format!(" {}", pad(verdict.rule.id, ID_COLUMNS)), id),
        Span::styled(state.locale.say(&verdict.rule.title()), title),
    ]);
    let aside = aside(state, verdict, urgency, tool).unwrap_or_default();
    let room = columns
        .saturating_sub(left.width() + 1)
        .clamp(SHORTEST_ASIDE, LONGEST_ASIDE);
    spans::justify(
        left,
        Line::styled(fit(&aside, room).into_owned(), theme.dim),
        columns,
    )
}

/// The note beside a rule: who fails it, or what it waits for.
fn aside(
    state: &State,
    verdict: &RuleVerdict,
    urgency: Urgency,
    tool: Option<usize>,
) -> Option<String> {
    let locale = &state.locale;
    match urgency {
        Urgency::Holds | Urgency::Absent => {
            verdict.attestation().map(|_| t!(locale, "rules-attested"))
        }
        Urgency::Unjudged => {
            // The server's lists are always at hand, so "awaits the lists" would explain nothing and is not shown.
            let source = verdict
                .awaited(tool)
                .filter(|source| *source != EvidenceKind::List)?;
            Some(t!(locale, "rules-awaits", source = source.label()))
        }
        _ => {
            let mut findings = place::findings(verdict, tool);
            match (findings.next()?, place::finding_count(verdict, tool)) {
                (first, _) if first.server_wide && findings.all(|it| it.server_wide) => {
                    Some(t!(locale, "rules-all-tools"))
                }
                (_, 1) if tool.is_some() => None,
                (only, 1) => only
                    .tool
                    .map(|tool| locale.say(&place::tool_name(state, tool))),
                (_, count) => Some(t!(locale, "rules-finding-count", count = count)),
            }
        }
    }
}
