//! What a tap adds to the header and to the other screens.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::i18n::Message;
use crate::base::text::{fit, visible};
use crate::inspection::Status;
use crate::protocol::catalog::Tool;
use crate::system::taps::TapState;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, Screen, State};
use crate::{msg, t};

const LONGEST_CLIENT: usize = 24;
const MARKER_COLUMNS: usize = 4;

/// How the header shows a tap.
pub struct TapWords {
    pub symbol: &'static str,
    pub style: Style,
    /// The words that say whether frames still come.
    pub state: String,
    /// The client's name and version.
    pub client: Option<(String, Option<String>)>,
}

pub fn header_words(state: &State) -> Option<TapWords> {
    let (inspection, theme) = (&state.inspection, &state.theme);
    let seen = inspection.recorded.tap.as_ref().map(|tap| tap.state);
    let (symbol, style, word) = match (&inspection.status, seen) {
        (Status::Idle, _) => return None,
        (Status::Connecting, _) => {
            inspection.followed_tap()?;
            ("◌", theme.warning, msg!("following-state-waiting"))
        }
        (_, None) => return None,
        (Status::Down(_), _) => ("✗", theme.error, msg!("status-down")),
        _ if inspection.followed_tap().is_none() => ("■", theme.accent, msg!("status-offline")),
        (_, Some(live @ TapState::Live)) => (live.symbol(), theme.good, live.message()),
        (_, Some(over)) => (TapState::Ended.symbol(), theme.dim, over.message()),
    };
    let client = (inspection.evidence.tapped.as_ref()).and_then(|it| it.client.as_ref());
    let shown = |text: &String| fit(&visible(text), LONGEST_CLIENT).into_owned();
    Some(TapWords {
        symbol,
        style,
        state: state.locale.say(&word),
        client: client.map(|it| (shown(&it.name), it.version.as_ref().map(shown))),
    })
}

/// Draws the tap's remark above the screen, or a panel in its place that says why there is nothing to show.
/// Returns the area that is left for the screen.
pub fn draw_above(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let (locale, theme) = (&state.locale, &state.theme);
    if let Some((title, why)) = why_nothing_shows(state).filter(|_| !area.is_empty()) {
        let inside = canvas.panel(area, Panel::new(locale.say(&title)));
        canvas.empty(inside, &locale.say(&why));
        return Rect::ZERO;
    }
    let Some((symbol, style, sentence, key)) = strip(state).filter(|_| !state.zoomed) else {
        return area;
    };
    let left = Line::styled(format!("{symbol} {}", locale.say(&sentence)), style);
    let right = Line::styled(format!(" {}", locale.say(&key)), theme.dim);
    canvas.ends(area.inner(Margin::new(1, 0)), left, right);
    below(area, 1)
}

fn why_nothing_shows(state: &State) -> Option<(Message, Message)> {
    let (inspection, shown) = (&state.inspection, state.screens.shown);
    let name = inspection.followed_tap()?;
    let has_calls = inspection.recorded.usage.called().next().is_some();
    let has_own_content = match shown {
        Screen::Wire => inspection.wire.last() > 0,
        Screen::History => has_calls,
        _ => false,
    };
    if inspection.listed.is_some() || has_own_content {
        return None;
    }
    let (key, wire) = (state.key_for("switch-server"), state.key_for("show-wire"));
    let why = match inspection.recorded.tap.as_ref().map(|tap| tap.state) {
        None => msg!("following-waits-for-tap", name = name, key = key),
        Some(TapState::Live) => msg!("following-waits-for-client", wire = wire),
        Some(_) => msg!("following-ended-early", wire = wire),
    };
    Some((msg!("following-tap", name = name), why))
}

/// The line above the screen: the main remark about the tapped client, or that this server is a copy.
fn strip(state: &State) -> Option<(&'static str, Style, Message, Message)> {
    let (inspection, theme, shown) = (&state.inspection, &state.theme, state.screens.shown);
    if state.screens.tap.copy.is_copy() {
        let key = msg!("following-to-tap", key = state.key_for("tap-turn"));
        return Some(("◆", theme.accent, msg!("following-is-copy"), key));
    }
    let tapped = inspection.evidence.tapped.as_ref()?;
    if !matches!(shown, Screen::Tools | Screen::History | Screen::Cost) {
        return None;
    }
    let key = msg!("following-to-summary", key = state.key_for("tap-summary"));
    let total = tapped.usage.total();
    let totals = msg!(
        "usage-totals",
        calls = msg!("usage-calls", count = total.calls),
        errors = msg!("usage-errors", count = total.errors),
        tokens = msg!("usage-result-tokens", count = total.result_tokens)
    );
    Some(
        match tapped.warnings(&inspection.catalog).into_iter().next() {
            Some(warning) => ("▲", theme.warning, warning, key),
            None => ("↔", theme.dim, totals, key),
        },
    )
}

/// What a list shows beside a tool that the client called: `×3`.
pub fn marker(state: &State, tool: &Tool) -> Option<Span<'static>> {
    let tapped = state.inspection.evidence.tapped.as_ref()?;
    let usage = tapped.usage.get(tool.name()?)?;
    let ink = match usage.errors {
        0 => state.theme.accent,
        _ => state.theme.error,
    };
    let count = state.locale.number(usage.calls);
    Some(Span::styled(format!("×{count}"), ink))
}

/// The columns that a list should set aside for markers.
pub fn marker_room(state: &State) -> usize {
    state
        .inspection
        .recorded
        .tap
        .as_ref()
        .map_or(0, |_| MARKER_COLUMNS)
}

/// How the client has used a tool, above that tool's page.
pub fn usage_line(state: &State, tool: &Tool, columns: usize) -> Vec<Line<'static>> {
    let (locale, theme) = (&state.locale, &state.theme);
    let Some((tapped, name)) = state.inspection.evidence.tapped.as_ref().zip(tool.name()) else {
        return Vec::new();
    };
    let mut facts = Vec::new();
    match tapped.usage.get(name) {
        None => facts.push(Span::styled(locale.say(&tapped.no_calls()), theme.dim)),
        Some(usage) => {
            let calls = t!(locale, "usage-calls", count = usage.calls);
            facts.push(Span::styled(calls, theme.accent));
            let errors = t!(locale, "usage-errors", count = usage.errors);
            facts.extend((usage.errors > 0).then(|| Span::styled(errors, theme.error)));
            let median = usage.percentile(50).map(|it| locale.number(it));
            facts.extend(median.map(|it| Span::styled(format!("p50 {it}"), theme.text)));
            let tokens = t!(locale, "usage-result-tokens", count = usage.result_tokens);
            facts.push(Span::styled(tokens, theme.text));
        }
    }
    let mut lines = spans::flow(facts, &Span::styled(" · ", theme.dim), columns);
    lines.push(Line::styled("─".repeat(columns), theme.border));
    lines
}
