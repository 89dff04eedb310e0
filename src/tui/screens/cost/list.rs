//! The left pane: savings and tools, each with a tick and a bar.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::chart::Chart;
use super::rows::{self, CostRow};
use super::{overview, work};
use crate::base::text::visible;
use crate::judge::cost::{Costs, Movement, Share};
use crate::judge::counted_view::ServedItem;
use crate::t;
use crate::tui::widgets::{Panel, ScrollingList, Side, fate};
use crate::tui::{Canvas, State};

pub(super) fn tool_name(state: &State, index: usize) -> String {
    let name = state
        .inspection
        .catalog
        .tools
        .entries
        .get(index)
        .and_then(|it| it.name());
    name.map_or_else(
        || t!(state.locale, "diff-unnamed"),
        |name| visible(name).into_owned(),
    )
}

pub(super) fn draw(state: &State, costs: &Costs, canvas: &mut Canvas, area: Rect) {
    let model = &state.screens.cost;
    let panel = Panel::new(t!(state.locale, "cost-list")).focused(model.focus == Side::Left);
    let inside = canvas.panel(area, panel);
    let dearest = model.rows.iter().find_map(|row| match row {
        CostRow::Tool(index) => Some(costs.tool(*index)),
        CostRow::Instructions => Some(costs.instructions),
        _ => None,
    });
    let largest = costs.total().max(model.spending.all.indentation);
    let tools = Chart::new(
        state,
        inside,
        model.widest_label,
        dearest.unwrap_or(0),
        largest,
    );
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.rows.len(),
        select: |state, index| {
            state.screens.cost.focus = Side::Left;
            rows::select(state, index);
        },
    };
    canvas.on_wheel(area, rows::travel);
    canvas.list(inside, list, |index| {
        line(state, costs, &tools, model.rows[index])
    });
}

fn line(state: &State, costs: &Costs, chart: &Chart, row: CostRow) -> Line<'static> {
    let (theme, locale, model) = (&state.theme, &state.locale, &state.screens.cost);
    let label = |tick: Option<bool>, text: String, ink: Style| {
        let tick = match tick {
            Some(true) => Span::styled("■ ", theme.accent),
            Some(false) => Span::styled("□ ", theme.dim),
            None => Span::raw("  "),
        };
        vec![tick, Span::styled(text, ink)]
    };
    let saving = |tick, title, tokens, whole, ink| {
        let figure = locale.say(
            &Movement {
                before: tokens,
                after: 0,
            }
            .difference(),
        );
        let mut chart = *chart;
        chart.whole = whole;
        chart.line(
            label(tick, title, theme.text),
            Span::styled(figure, theme.good),
            tokens,
            ink,
        )
    };
    match row {
        CostRow::SavingsHeading => Line::styled(t!(locale, "cost-heading-savings"), theme.dim),
        CostRow::ToolsHeading => Line::styled(t!(locale, "cost-heading-served"), theme.dim),
        CostRow::Saving(cut) => {
            let mut savings = work::study(state).into_iter().flat_map(|it| &it.savings);
            let tokens = savings.find(|it| it.cut == cut).map_or(0, |it| it.tokens);
            let tick = Some(model.cuts.contains(&cut));
            saving(
                tick,
                locale.say(&cut.title()),
                tokens,
                costs.total(),
                theme.warning,
            )
        }
        CostRow::Indentation => {
            let spent = model.spending.all;
            saving(
                None,
                t!(locale, "cost-indentation"),
                spent.indentation,
                spent.tokens,
                theme.warning,
            )
        }
        CostRow::Instructions => {
            let label = label(None, t!(locale, "tools-instructions"), theme.text.italic());
            let figure = Span::styled(locale.number(costs.instructions), theme.text);
            chart.line(
                label,
                figure,
                costs.instructions,
                overview::style(Share::Instructions, theme),
            )
        }
        CostRow::Tool(index) => {
            let (tokens, is_counted) = (costs.tool(index), !rows::is_left_out(state, index));
            let is_over = state
                .inspection
                .evidence
                .ceiling()
                .per_tool
                .is_some_and(|most| tokens > most);
            let (text, ink) = match (is_counted, is_over) {
                (false, _) => (theme.dim, theme.border),
                (true, true) => (theme.text, theme.error),
                (true, false) => (theme.text, theme.accent),
            };
            let mut label = label(Some(is_counted), tool_name(state, index), text);
            if let Some(counted) = state.seen() {
                let fate = counted.passage(ServedItem::Tool(index)).fate;
                label.splice(
                    1..1,
                    [fate::mark(fate, counted.client(), theme), " ".into()],
                );
            }
            chart.line(
                label,
                Span::styled(locale.number(tokens), text),
                tokens,
                ink,
            )
        }
    }
}
