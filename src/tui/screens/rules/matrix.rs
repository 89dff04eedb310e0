//! Tools against the rules that concern tools, in the order and under the filters of the list.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::filter::Urgency;
use super::{list, overlay, place};
use crate::base::text::{pad, width};
use crate::judge::rules::{RuleVerdict, Verdicts};
use crate::t;
use crate::tui::widgets::canvas::{below, cells, row};
use crate::tui::widgets::{Cursor, Panel, ScrollingList, spans};
use crate::tui::{Canvas, Motion, State};

const CELL_COLUMNS: usize = 3;
const HEAD_ROWS: usize = 2;
const CAPTION_ROWS: usize = 4;
/// Measuring every name of a huge list at each frame would gain nothing.
const NAMES_MEASURED: usize = 500;

#[derive(Debug, Default)]
pub struct MatrixModel {
    /// The selected tool.
    pub cursor: Cursor,
    column: Cursor,
}

fn columns<'a>(state: &State, verdicts: &'a Verdicts) -> Vec<&'a RuleVerdict> {
    let listed = state
        .screens
        .rules
        .screen
        .rules()
        .iter()
        .filter_map(|rule| verdicts.rule(rule.id));
    listed.filter(|verdict| verdict.concerns_tools()).collect()
}

fn selected_rule(state: &State) -> Option<&RuleVerdict> {
    let columns = columns(state, state.inspection.verdicts()?);
    columns
        .get(state.screens.rules.matrix.as_ref()?.column.selected)
        .or(columns.last())
        .copied()
}

pub fn toggle(state: &mut State) {
    state.screens.rules.matrix = state
        .screens
        .rules
        .matrix
        .is_none()
        .then(MatrixModel::default);
}

pub fn move_across(state: &mut State, motion: Motion) {
    let count = state
        .inspection
        .verdicts()
        .map_or(0, |verdicts| columns(state, verdicts).len());
    if let Some(model) = &mut state.screens.rules.matrix {
        model.column.moved(motion, count);
    }
}

pub fn open_cell(state: &mut State) {
    if let Some(tool) = state.judged_tool() {
        overlay::open(
            state,
            tool,
            selected_rule(state).map(|verdict| verdict.rule),
        );
    }
}

pub fn draw(
    state: &State,
    verdicts: &Verdicts,
    model: &MatrixModel,
    canvas: &mut Canvas,
    area: Rect,
) {
    let (theme, locale) = (&state.theme, &state.locale);
    let (rules, tools) = (
        columns(state, verdicts),
        state.inspection.catalog.tools.entries.len(),
    );
    let title = t!(
        locale,
        "rules-matrix-title",
        tools = tools,
        rules = rules.len()
    );
    let aside = state.screens.rules.screen.filter.labels(locale).join(" · ");
    let inside = canvas.panel(area, Panel::new(title).aside(aside).focused(true));
    let inside = list::draw_query(state, &state.screens.rules.screen, canvas, inside);
    if rules.is_empty() || tools == 0 {
        return canvas.empty(
            inside,
            &t!(locale, "rules-matrix-empty", key = state.key_for("back")),
        );
    }
    let name = |tool| locale.say(&place::tool_name(state, tool));
    let longest = (0..tools.min(NAMES_MEASURED))
        .map(|tool| width(&name(tool)))
        .max();
    let name_columns = longest
        .unwrap_or_default()
        .min(usize::from(inside.width) / 3)
        + 1;
    let across = usize::from(inside.width).saturating_sub(name_columns + 1) / CELL_COLUMNS;
    let window = model.column.window(rules.len(), across);
    let column = model.column.selected.min(rules.len() - 1);
    let shown = || window.clone().map(|index| (index, rules[index]));

    for line in 0..HEAD_ROWS {
        let arrow = |is_more, arrow| {
            Span::styled(if is_more && line == 1 { arrow } else { " " }, theme.accent)
        };
        let mut head = Line::from(vec![
            pad("", name_columns - 1).into(),
            arrow(window.start > 0, "←"),
        ]);
        head.extend(shown().map(|(index, verdict)| {
            let piece = verdict.rule.id.split('-').nth(line).unwrap_or_default();
            let style = if index == column {
                theme.heading.reversed()
            } else {
                theme.dim
            };
            Span::styled(format!("{piece:^CELL_COLUMNS$}"), style)
        }));
        head.push_span(arrow(window.end < rules.len(), "→"));
        canvas.line(row(inside, line), head);
    }
    let rest = below(inside, HEAD_ROWS);
    let grid = Rect {
        height: rest
            .height
            .saturating_sub(cells(CAPTION_ROWS))
            .min(cells(tools)),
        ..rest
    };
    let tool = model.cursor.selected.min(tools - 1);
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: tools,
        select: select_tool,
    };
    canvas.list(grid, list, |index| {
        let mut line = Line::from(Span::styled(
            pad(&name(index), name_columns - 1) + " ",
            theme.text,
        ));
        line.extend(shown().map(|(position, verdict)| {
            let urgency = Urgency::of(verdict, Some(index));
            let mark = urgency.map_or(Span::raw(" "), |urgency| list::mark(urgency, theme));
            let is_selected = (index, position) == (tool, column);
            let text = if is_selected {
                format!("[{}]", mark.content)
            } else {
                format!(" {} ", mark.content)
            };
            Span::styled(text, mark.style)
        }));
        line
    });
    let caption = caption(state, rules[column], tool, inside.width.into());
    canvas.lines(below(rest, usize::from(grid.height) + 1), caption);
}

fn select_tool(state: &mut State, tool: usize) {
    if let Some(model) = &mut state.screens.rules.matrix {
        model.cursor.selected = tool;
    }
}

fn caption(
    state: &State,
    verdict: &RuleVerdict,
    tool: usize,
    columns: usize,
) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut lines = vec![Line::from(vec![
        Span::styled(format!("{}  ", verdict.rule.id), theme.heading),
        Span::styled(locale.say(&verdict.rule.title()), theme.strong),
    ])];
    let (Some(urgency), Some(standing)) =
        (Urgency::of(verdict, Some(tool)), verdict.standing_of(tool))
    else {
        return lines;
    };
    let finding = verdict.findings_of(tool).next().map(|found| &found.message);
    let said = finding
        .or(standing.reason.as_deref())
        .cloned()
        .unwrap_or_else(|| standing.state.label());
    let lead = vec![list::mark(urgency, theme), " ".into()];
    lines.extend(spans::hanging(
        lead,
        &locale.say(&said),
        theme.text,
        columns,
    ));
    lines
}
