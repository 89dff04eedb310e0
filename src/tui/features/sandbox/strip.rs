//! A call's acts, under its result.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{act_lines, dialog, offered};
use crate::inspection::Status;
use crate::system::history::Call;
use crate::t;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, State};

/// A panel's two borders.
const FRAME: usize = 2;
/// The result keeps its borders and two lines.
const ROWS_OF_RESULT: usize = 4;
const MOST_IN_A_SUMMARY: usize = 3;

/// The lines that offer the allow key, with the whole allowance that it would add.
pub fn offer_lines(state: &State, columns: usize) -> Vec<Line<'static>> {
    let lines = offered(state).map(|allowance| {
        let key = Span::styled(
            format!("{} ", state.key_for("sandbox-allow")),
            state.theme.heading,
        );
        let text = t!(state.locale, "sandbox-offer", flag = allowance.to_string());
        spans::hanging(vec![key], &text, state.theme.strong, columns)
    });
    lines.unwrap_or_default()
}

/// The gravest acts of a call, for a place with no room for a panel.
pub fn summary_lines(state: &State, call: &Call, columns: usize) -> Vec<Line<'static>> {
    let Some(acts) = call.sandbox.as_ref().filter(|it| !it.is_empty()) else {
        return Vec::new();
    };
    let (theme, locale) = (&state.theme, &state.locale);
    let heading = Line::from(vec![
        Span::styled(format!("{} · ", t!(locale, "sandbox-title")), theme.dim),
        Span::styled(state.key_for("sandbox-open"), theme.heading),
        Span::styled(format!(" {}", t!(locale, "sandbox-see-all")), theme.dim),
    ]);
    let listed = acts.gravest_first().into_iter().take(MOST_IN_A_SUMMARY);
    let caveats = acts
        .caveats()
        .map(|it| Line::styled(format!("? {}", locale.say(&it)), theme.unjudged));
    let told = listed.flat_map(|act| act_lines(state, act, columns));
    [heading].into_iter().chain(told).chain(caveats).collect()
}

/// Draws at the bottom of `area`, and gives what is left of it.
pub fn draw_under(canvas: &mut Canvas, area: Rect, state: &State, call: &Call) -> Rect {
    let Some(acts) = call.sandbox.as_ref().filter(|_| !state.zoomed) else {
        return area;
    };
    let (theme, locale) = (&state.theme, &state.locale);
    let (columns, height) = (
        usize::from(area.width.saturating_sub(4)),
        usize::from(area.height),
    );
    let room = (height * 3 / 5)
        .min(height.saturating_sub(ROWS_OF_RESULT))
        .saturating_sub(FRAME);
    // For a server that is down, the offer is already shown with its failure, above the screen.
    let offer = match state.inspection.status {
        Status::Down(_) => Vec::new(),
        _ => offer_lines(state, columns),
    };
    let caveats = acts
        .caveats()
        .map(|it| Line::styled(format!("? {}", locale.say(&it)), theme.unjudged));
    let listed = acts.gravest_first().into_iter().take(room);
    let mut lines: Vec<_> = caveats
        .chain(listed.flat_map(|act| act_lines(state, act, columns)))
        .collect();
    lines.extend(
        acts.is_empty()
            .then(|| Line::styled(t!(locale, "sandbox-nothing"), theme.dim)),
    );
    lines.truncate(room.saturating_sub(offer.len()).max(1));
    lines.extend(offer);

    let heights = [
        Constraint::Fill(1),
        Constraint::Length(cells(lines.len() + FRAME)),
    ];
    let [rest, own] = Layout::vertical(heights).areas(area);
    let refused = acts.acts.iter().filter(|act| act.refused).count();
    let mut title = Line::from(t!(locale, "sandbox-title"));
    if refused > 0 {
        let count = t!(locale, "sandbox-refusals", count = refused);
        title.push_span(Span::styled(format!(" · {count}"), theme.error));
    }
    let key = Span::styled(state.key_for("sandbox-open"), theme.heading);
    let aside = vec![key, format!(" {}", t!(locale, "sandbox-see-all")).into()];
    let inside = canvas.panel(own, Panel::new(title).aside(aside));
    canvas.lines(inside, lines);
    canvas.on_press(own, dialog::open);
    rest
}
