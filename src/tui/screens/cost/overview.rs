//! The top of the screen: the total, what it is made of, and what it is measured against.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{provider, work};
use crate::base::i18n::Message;
use crate::base::text;
use crate::judge::cost::{Costs, Movement, Share, percent, share_of_window};
use crate::judge::counted_view::title;
use crate::tui::theme::{ColourDepth, Theme};
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Panel, spans, verdict};
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// Under this height the lists need every row.
const SHORTEST_SCREEN: u16 = 14;
const GAP: usize = 3;

pub(super) fn style(share: Share, theme: &Theme) -> Style {
    match share {
        Share::UnusedDefinitions => theme.warning,
        Share::Schemas => theme.accent,
        Share::Descriptions => theme.good,
        Share::Names => theme.convention,
        Share::Instructions => theme.dim,
    }
}

fn glyph(share: Share, state: &State) -> &'static str {
    match (share, state.depth) {
        (Share::UnusedDefinitions, ColourDepth::None) => "▒",
        (Share::Descriptions, ColourDepth::None) => "=",
        (Share::Names, ColourDepth::None) => "+",
        (Share::Instructions, ColourDepth::None) => ":",
        _ => "█",
    }
}

/// Draws the overview, if there is room, and returns the area that is left below it.
pub(super) fn draw(state: &State, costs: &Costs, canvas: &mut Canvas, area: Rect) -> Rect {
    if area.height < SHORTEST_SCREEN {
        return area;
    }
    let columns = usize::from(area.width.saturating_sub(4));
    let mut lines = composition(state, costs, columns);
    lines.extend((area.height > 28).then(Line::default));
    lines.extend(gauges(state, costs, columns));
    let provider = provider::lines(state, costs, columns);
    let tallest = area.height / 2 + cells(provider.len()).min(area.height / 4);
    lines.extend(provider);
    lines.extend(pack(figures(state, costs), columns));
    let height = cells(lines.len() + 2).min(tallest);
    let [top, rest] =
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
    let total = msg!("unit-tokens", count = costs.total());
    let title = match state.client {
        Some(client) => t!(
            state.locale,
            "seen-cost-overview",
            total = total,
            client = title(client)
        ),
        None => t!(state.locale, "cost-overview", total = total),
    };
    let inside = canvas.panel(top, Panel::new(title).aside(costs.tokenizer.name()));
    canvas.lines(inside, lines);
    rest
}

fn composition(state: &State, costs: &Costs, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let Some(study) = work::study(state) else {
        let waiting = Line::styled(t!(locale, "cost-counting"), theme.dim);
        return vec![Line::styled("─".repeat(columns), theme.border), waiting];
    };
    let (mut bar, mut legend, mut sum, mut drawn) = (Line::default(), Vec::new(), 0, 0);
    for (share, tokens) in study.shares.iter().copied() {
        // Rounding the running sum keeps the bar exactly as wide as the panel.
        sum += tokens;
        let end = (sum * columns + costs.total() / 2) / costs.total().max(1);
        let (glyph, ink) = (glyph(share, state), style(share, theme));
        bar.push_span(Span::styled(glyph.repeat(end.saturating_sub(drawn)), ink));
        drawn = end;
        let label = if share == Share::UnusedDefinitions {
            ink
        } else {
            theme.text
        };
        legend.push(Line::from(vec![
            Span::styled(format!("{} ", glyph.replace('█', "■")), ink),
            Span::styled(locale.say(&share.label()), label),
            Span::styled(format!(" {}", locale.number(tokens)), theme.strong),
        ]));
    }
    [bar].into_iter().chain(pack(legend, columns)).collect()
}

fn gauges(state: &State, costs: &Costs, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let total = costs
        .total()
        .saturating_sub(state.screens.cost.left_out_sum.0);
    let (ceiling, window) = (state.inspection.ceiling(), state.settings.context_window);
    let share = percent(total, ceiling);
    let of_ceiling = match state.inspection.evidence.ceiling().global {
        Some(_) => msg!("cost-of-ceiling", percent = share, ceiling = ceiling),
        None => msg!(
            "cost-of-default-ceiling",
            percent = share,
            ceiling = ceiling
        ),
    };
    let rows = [
        (ceiling, of_ceiling),
        (window, share_of_window(total, window)),
    ];
    let rows = rows.map(|(limit, label)| (limit, locale.say(&label)));
    let widest = rows.iter().map(|(_, label)| text::width(label)).max();
    let length = columns.saturating_sub(widest.unwrap_or(0) + 3).min(40);
    let gauge = |(limit, label): (usize, String)| {
        let share = total as f64 / limit.max(1) as f64;
        let mut line = Line::from_iter(spans::gauge(
            share,
            length,
            verdict::share_style(share, theme),
            theme,
        ));
        line.push_span(if total > limit {
            Span::styled(format!(" ✗ {label}"), theme.error)
        } else {
            Span::styled(format!("   {label}"), theme.text)
        });
        line
    };
    rows.map(gauge).into()
}

fn figures(state: &State, costs: &Costs) -> Vec<Line<'static>> {
    let (theme, locale, model) = (&state.theme, &state.locale, &state.screens.cost);
    let figure = |label: Message, value: String, ink: Style| {
        Line::from(vec![
            Span::styled(format!("{} ", locale.say(&label)), theme.dim),
            Span::styled(value, ink),
        ])
    };
    let lowered = |after: usize| {
        let difference = Movement {
            before: costs.total(),
            after,
        }
        .difference();
        format!("{} ({})", locale.number(after), locale.say(&difference))
    };
    let mut figures = Vec::new();
    if let (tokens, count @ 1..) = model.left_out_sum {
        let label = msg!("cost-without", count = count);
        figures.push(figure(
            label,
            lowered(costs.total().saturating_sub(tokens)),
            theme.heading,
        ));
    }
    if let Some((counted, served)) = state.seen().zip(state.inspection.costs.as_ref()) {
        let upfront = locale.number(counted.upfront);
        figures.extend(
            counted
                .defers()
                .then(|| figure(msg!("seen-upfront"), upfront, theme.heading)),
        );
        figures.push(figure(
            msg!("seen-as-served"),
            lowered(served.total()),
            theme.text,
        ));
        let savings = t!(locale, "seen-cost-savings", key = state.key_for("client"));
        figures.push(Line::from(Span::styled(savings, theme.dim)));
        return figures;
    }
    if let Some(slim) = work::slim(state).filter(|it| it.costs.total() != costs.total()) {
        figures.push(figure(
            msg!("cost-slimmed"),
            lowered(slim.costs.total()),
            theme.good,
        ));
    }
    let whole =
        work::study(state).map(|it| it.as_served.iter().sum::<usize>() + costs.instructions);
    let whole = whole.map_or_else(|| "…".to_owned(), |it| locale.number(it));
    figures.push(figure(msg!("cost-as-served"), whole, theme.text));
    let spent = model.spending.figure(model.spending.all, costs.tokenizer);
    figures.push(figure(msg!("cost-results"), locale.say(&spent), theme.text));
    figures
}

/// Sets the items side by side, and starts a new line when the next does not fit.
fn pack(items: Vec<Line<'static>>, columns: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + GAP + item.width() <= columns => {
                line.push_span(" ".repeat(GAP));
                line.spans.extend(item.spans);
            }
            _ => lines.push(item),
        }
    }
    lines
}
