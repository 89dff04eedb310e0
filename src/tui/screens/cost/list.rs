//! The left pane: savings and tools, each with a tick and a bar.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::rows::{self, Row};
use super::{overview, work};
use crate::cost::{Costs, Movement, Share};
use crate::text::{self, bar, visible};
use crate::tui::widgets::{List, Panel, Side, spans};
use crate::tui::{Canvas, State};
use crate::t;

/// A label, then a figure and a bar that line up from row to row.
pub(super) struct Chart {
    pub columns: usize,
    pub whole: usize,
    figure: usize,
    bar: usize,
}

impl Chart {
    pub fn new(state: &State, area: Rect, whole: usize, largest_figure: usize) -> Self {
        let columns = usize::from(area.width);
        Self {
            columns,
            whole,
            figure: text::width(&state.locale.number(largest_figure)) + 1,
            bar: if columns < 44 { columns / 6 } else { (columns / 3).min(40) },
        }
    }

    pub fn line(&self, label: Vec<Span<'static>>, figure: Span<'static>, tokens: usize, ink: Style) -> Line<'static> {
        let padded = format!("{:>1$} ", figure.content, self.figure);
        let right = vec![Span::styled(padded, figure.style), Span::styled(bar(tokens, self.whole, self.bar), ink)];
        spans::justify(label.into(), right.into(), self.columns)
    }
}

pub(super) fn tool_name(state: &State, index: usize) -> String {
    let name = state.catalog.tools.entries.get(index).and_then(|it| it.name());
    name.map_or_else(|| t!(state.locale, "diff-unnamed"), |name| visible(name).into_owned())
}

pub(super) fn draw(state: &State, costs: &Costs, canvas: &mut Canvas, area: Rect) {
    let model = &state.cost;
    let panel = Panel::new(t!(state.locale, "cost-list")).focused(model.focus == Side::Left);
    let inside = canvas.panel(area, panel);
    let dearest = model.rows.iter().find_map(|row| match row {
        Row::Tool(index) => Some(costs.tool(*index)),
        Row::Instructions => Some(costs.instructions),
        _ => None,
    });
    let largest = costs.total().max(model.spending.all.indentation);
    let tools = Chart::new(state, inside, dearest.unwrap_or(0), largest);
    let list = List {
        cursor: &model.cursor,
        rows: model.rows.len(),
        select: |state, index| {
            state.cost.focus = Side::Left;
            rows::select(state, index);
        },
    };
    canvas.on_wheel(area, rows::travel);
    canvas.list(inside, list, |index| line(state, costs, &tools, model.rows[index]));
}

fn line(state: &State, costs: &Costs, chart: &Chart, row: Row) -> Line<'static> {
    let (theme, locale, model) = (&state.theme, &state.locale, &state.cost);
    let label = |tick: Option<bool>, text: String, ink: Style| {
        let tick = match tick {
            Some(true) => Span::styled("■ ", theme.accent),
            Some(false) => Span::styled("□ ", theme.dim),
            None => Span::raw("  "),
        };
        vec![tick, Span::styled(text, ink)]
    };
    let saving = |tick, title, tokens, whole, ink| {
        let figure = locale.say(&Movement { before: tokens, after: 0 }.difference());
        let chart = Chart { whole, ..*chart };
        chart.line(label(tick, title, theme.text), Span::styled(figure, theme.good), tokens, ink)
    };
    match row {
        Row::SavingsHeading => Line::styled(t!(locale, "cost-heading-savings"), theme.dim),
        Row::ToolsHeading => Line::styled(t!(locale, "cost-heading-served"), theme.dim),
        Row::Saving(cut) => {
            let mut savings = work::study(state).into_iter().flat_map(|it| &it.savings);
            let tokens = savings.find(|it| it.cut == cut).map_or(0, |it| it.tokens);
            let tick = Some(model.cuts.contains(&cut));
            saving(tick, locale.say(&cut.title()), tokens, costs.total(), theme.warning)
        }
        Row::Indentation => {
            let spent = model.spending.all;
            saving(None, t!(locale, "cost-indentation"), spent.indentation, spent.tokens, theme.warning)
        }
        Row::Instructions => {
            let label = label(None, t!(locale, "tools-instructions"), theme.text.italic());
            let figure = Span::styled(locale.number(costs.instructions), theme.text);
            chart.line(label, figure, costs.instructions, overview::style(Share::Instructions, theme))
        }
        Row::Tool(index) => {
            let (tokens, is_counted) = (costs.tool(index), !rows::is_left_out(state, index));
            let is_over = state.evidence.ceiling().per_tool.is_some_and(|most| tokens > most);
            let (text, ink) = match (is_counted, is_over) {
                (false, _) => (theme.dim, theme.border),
                (true, true) => (theme.text, theme.error),
                (true, false) => (theme.text, theme.accent),
            };
            let label = label(Some(is_counted), tool_name(state, index), text);
            chart.line(label, Span::styled(locale.number(tokens), text), tokens, ink)
        }
    }
}
