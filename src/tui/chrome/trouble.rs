//! Why the server is gone or unreadable, with its last words, above whatever it had listed.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::base::text::{fit, visible};
use crate::inspection::Status;
use crate::t;
use crate::tui::features::sandbox;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, Screen, State};

/// Draws the server's trouble, if any, and returns the area that is left for the screen.
pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let Status::Down(trouble) = &state.inspection.status else {
        return draw_broken_output(state, canvas, area);
    };
    let (theme, locale) = (&state.theme, &state.locale);
    let columns = usize::from(area.width.saturating_sub(4));
    let is_stale = state.inspection.listed.is_some();
    let is_alone = !is_stale && state.screens.shown != Screen::Wire;
    let mut lines = spans::paragraph(&locale.say(&trouble.message), theme.strong, columns);

    // The Wire screen shows the server's output itself, and needs the rows.
    if state.screens.shown != Screen::Wire {
        let advice = trouble
            .advice
            .iter()
            .flat_map(|advice| spans::paragraph(&locale.say(advice), theme.text, columns));
        let advice: Vec<_> = advice.chain(sandbox::offer_lines(state, columns)).collect();
        let quote = |line: &String| {
            spans::hanging(
                vec![Span::styled("│ ", theme.border)],
                &visible(line),
                theme.code,
                columns,
            )
        };
        let output: Vec<_> = trouble.output.iter().flat_map(quote).collect();
        let rows = usize::from(if is_alone {
            area.height.saturating_sub(4)
        } else {
            area.height / 3
        });
        let room = rows.saturating_sub(lines.len() + advice.len()).max(2);
        for part in [&output[output.len().saturating_sub(room)..], &advice] {
            lines.extend((is_alone && !part.is_empty()).then(Line::default));
            lines.extend_from_slice(part);
        }
    }
    let height = if is_alone {
        area.height
    } else {
        cells(lines.len() + 2).min(area.height / 2)
    };
    let [place, rest] =
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
    let title = if is_stale {
        t!(locale, "trouble-stale")
    } else {
        t!(locale, "trouble-title")
    };
    let reload = state.key_for("reload");
    let keys = match state.shown_pane().is_typing(state) {
        true => t!(locale, "trouble-reconnect", reload = reload),
        false => t!(
            locale,
            "trouble-keys",
            reload = reload,
            wire = state.key_for("show-wire")
        ),
    };
    let inside = canvas.panel(
        place,
        Panel::new(Line::styled(format!("✗ {title}"), theme.error)).aside(keys),
    );
    canvas.lines(inside, lines);
    rest
}

/// Warns of broken output, except on the Wire screen, which marks the frames themselves and needs the rows.
fn draw_broken_output(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let trouble = state.inspection.broken_output.as_ref();
    let Some(trouble) = trouble.filter(|_| state.screens.shown != Screen::Wire && !state.zoomed)
    else {
        return area;
    };
    let (theme, locale) = (&state.theme, &state.locale);
    let columns = usize::from(area.width.saturating_sub(4));
    let mut lines = spans::paragraph(&locale.say(&trouble.message), theme.strong, columns);
    lines.extend(trouble.output.iter().map(|output| {
        let quoted = fit(&visible(output), columns.saturating_sub(2)).into_owned();
        Line::from(vec![
            Span::styled("│ ", theme.border),
            Span::styled(quoted, theme.code),
        ])
    }));
    if let Some(advice) = &trouble.advice {
        lines.extend(spans::paragraph(&locale.say(advice), theme.text, columns));
    }
    let height = cells(lines.len() + 2).min(area.height / 3);
    let [place, rest] =
        Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
    let title = format!("✗ {}", t!(locale, "broken-output-title"));
    let inside = canvas.panel(place, Panel::new(Line::styled(title, theme.error)));
    canvas.lines(inside, lines);
    rest
}
