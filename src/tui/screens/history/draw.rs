use std::sync::Arc;
use std::time::Duration;

use chrono::Local;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::calls::{CallEntry, CallFilter};
use super::{move_selection, read, select, violations};
use crate::base::i18n::Message;
use crate::base::text::{self, fit, visible};
use crate::report::document::Tone;
use crate::system::history::{Call, CallStatus, Caller, Latency};
use crate::tui::features::{sandbox, tap, viewer};
use crate::tui::theme::Theme;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Panel, ScrollingList, Side, spans};
use crate::tui::{Canvas, Motion, State};
use crate::{msg, t};

const MOST_ARGUMENT_ROWS: usize = 3;
/// From this width on, a row of the list has room for the result's cost.
const WIDE_LIST: usize = 44;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.screens.history, &state.locale);
    let title = t!(locale, "history-title", count = model.entries.len());
    let filter = match model.filter {
        CallFilter::All if model.counts_tests => t!(locale, "history-filter-with-tests"),
        CallFilter::All => String::new(),
        CallFilter::Failed if model.counts_tests => t!(locale, "history-filter-failed-with-tests"),
        CallFilter::Failed => t!(locale, "history-filter-failed"),
        CallFilter::Saved => t!(locale, "history-filter-saved"),
    };
    let panel = Panel::new(title)
        .aside(filter)
        .focused(model.focus == Side::Left);
    let Some(entry) = model.entry() else {
        let inside = canvas.panel(area, panel);
        return canvas.empty(inside, &locale.say(&why_empty(state)));
    };
    let [left, right] = canvas.split(state, area, (area.width * 2 / 5).clamp(36, 60), model.focus);
    let inside = canvas.panel(left, panel);
    canvas.on_wheel(left, move_selection);
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.entries.len(),
        select,
    };
    canvas.list(inside, list, |index| {
        row(state, &model.entries[index], inside.width.into())
    });
    if !right.is_empty() {
        let right = sandbox::draw_under(canvas, right, state, &entry.call);
        details(state, canvas, right, entry);
    }
}

impl super::HistoryModel {
    /// The call whose details are on show.
    pub fn shown_call(&self) -> Option<&Call> {
        Some(&self.entry()?.call)
    }
}

fn why_empty(state: &State) -> Message {
    match state.screens.history.filter {
        CallFilter::All if tap::is_tapped(state) => msg!("following-no-calls"),
        CallFilter::All if tap::is_on_demo(state) => msg!(
            "following-demo-history",
            tools = state.key_for("show-tools"),
            key = state.key_for("tap-demo")
        ),
        CallFilter::All => msg!("history-empty", key = state.key_for("show-tools")),
        CallFilter::Failed
            if state.screens.history.statistics.tests > 0
                && !state.screens.history.counts_tests =>
        {
            msg!(
                "history-empty-own",
                tests = state.key_for("history-tests"),
                key = state.key_for("history-filter")
            )
        }
        _ => msg!(
            "history-empty-filtered",
            key = state.key_for("history-filter")
        ),
    }
}

fn row(state: &State, entry: &CallEntry, columns: usize) -> Line<'static> {
    let (theme, locale, CallEntry { name, call, .. }) = (&state.theme, &state.locale, entry);
    let mut left = vec![entry_mark(entry, theme)];
    if state
        .screens
        .history
        .marked
        .as_ref()
        .is_some_and(|marked| Arc::ptr_eq(marked, call))
    {
        left.push(Span::styled("± ", theme.accent));
    }
    if state.screens.watch.is_pinned(call) {
        left.push(Span::styled("◉ ", theme.accent));
    }
    let tag = match call.caller {
        Caller::Probe => Some(t!(locale, "history-tag-probe")),
        Caller::Eval => Some(t!(locale, "history-tag-eval")),
        Caller::Screen | Caller::Command | Caller::Pin | Caller::Client => None,
    };
    left.extend(tag.map(|tag| Span::styled(format!("[{tag}] "), theme.unjudged)));
    let (label, ink) = match name {
        Some(name) => (format!("★ {}", visible(name)), theme.accent),
        None if call.reply.is_some() || entry.is_open => {
            (visible(&call.tool).into_owned(), theme.text)
        }
        None => (visible(&call.tool).into_owned(), theme.dim),
    };
    let mut marks = Vec::new();
    marks.extend((!call.violations.is_empty()).then(|| Span::styled(" ▲", theme.warning)));
    let was_refused = call
        .sandbox
        .iter()
        .flat_map(|it| &it.acts)
        .any(|act| act.refused);
    marks.extend(was_refused.then(|| Span::styled(" ■", theme.error)));
    let duration = format!("{:>6}", locale.say(&duration(state, entry)));
    let duration = Span::styled(
        duration,
        if entry.is_open {
            theme.warning
        } else {
            theme.dim
        },
    );
    let mut right = String::new();
    if columns >= WIDE_LIST {
        right += &format!(
            " {:>13}",
            t!(locale, "unit-tokens", count = call.tokens.result)
        );
    }
    right += &format!(" {:>5}", when(state, call));
    let right = vec![duration, Span::styled(right, theme.dim)];
    // The name is cut to fit, so that the marks after it stay in sight.
    let taken: usize = left
        .iter()
        .chain(&marks)
        .chain(&right)
        .map(Span::width)
        .sum();
    let label = fit(&label, columns.saturating_sub(taken + 1)).into_owned();
    left.push(Span::styled(label, ink));
    left.extend(marks);
    spans::justify(left.into(), right.into(), columns)
}

/// How long a call took or, if it is still open, how long it has been waiting.
fn duration(state: &State, entry: &CallEntry) -> Message {
    let waited = (state.date - entry.call.time).to_std().unwrap_or_default();
    match entry.is_open {
        true if waited < Duration::from_secs(60) => {
            msg!("unit-seconds", value = waited.as_secs_f64())
        }
        true => waited.into(),
        false => entry.call.duration.into(),
    }
}

fn entry_mark(entry: &CallEntry, theme: &Theme) -> Span<'static> {
    match entry.is_open {
        true => Span::styled("◌ ", theme.warning),
        false => status_mark(entry.call.status, theme),
    }
}

/// The time for a call of today, and the day for an older one.
pub fn when(state: &State, call: &Call) -> String {
    let time = call.time.with_timezone(&Local);
    if time.date_naive() == state.date.with_timezone(&Local).date_naive() {
        return time.format("%H:%M").to_string();
    }
    let [day, month] = ["%d", "%m"].map(|part| time.format(part).to_string());
    t!(state.locale, "history-day", day = day, month = month)
}

/// The symbol of the way in which a call ended, and a space.
pub fn status_mark(status: CallStatus, theme: &Theme) -> Span<'static> {
    let tone = match status {
        CallStatus::Ok => Tone::Conforms,
        CallStatus::ToolError => Tone::ToolError,
        CallStatus::ProtocolError => Tone::ProtocolError,
        CallStatus::Cancelled => return Span::styled("– ", theme.dim),
        CallStatus::TimedOut | CallStatus::Failed => Tone::LocalFailure,
    };
    Span::styled(viewer::symbol(tone), viewer::tone_style(tone, theme))
}

fn details(state: &State, canvas: &mut Canvas, area: Rect, entry: &CallEntry) {
    let (model, locale, call) = (&state.screens.history, &state.locale, &entry.call);
    let focused = model.focus == Side::Right;
    let tokens = msg!("unit-tokens", count = call.tokens.result);
    let measure = t!(
        locale,
        "viewer-measure",
        duration = call.duration,
        tokens = tokens
    );
    let panel = Panel::new(visible(&call.tool))
        .aside(if entry.is_open {
            String::new()
        } else {
            measure
        })
        .focused(focused);
    let inside = canvas.panel(area, panel);
    canvas.on_press(inside, read);
    canvas.on_wheel(area, scroll_result);

    let mut lines = summary(state, entry, inside.width.into());
    let sixths = if call.violations.is_empty() { 3 } else { 4 };
    lines.truncate(usize::from(inside.height) * sixths / 6);
    lines.push(Line::styled(
        "─".repeat(inside.width.into()),
        state.theme.border,
    ));
    let rest = below(inside, lines.len());
    canvas.lines(inside, lines);
    if let Some((_, viewer)) = &model.shown {
        canvas.viewer(rest, state, viewer, focused);
    }
}

fn summary(state: &State, entry: &CallEntry, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale, call) = (&state.theme, &state.locale, &entry.call);
    let dim = |text: String| Span::styled(text, theme.dim);
    let separator = dim(" · ".to_owned());
    let mark = entry_mark(entry, theme);
    let status = match (call.caller, call.status) {
        _ if entry.is_open => msg!("following-call-open", duration = duration(state, entry)),
        (Caller::Client, CallStatus::Cancelled) => msg!("following-call-abandoned"),
        (_, status) => status.message(),
    };
    let status = Span::styled(format!("{mark}{}", locale.say(&status)), mark.style);
    let time = call.time.with_timezone(&Local).format("%Y-%m-%d %H:%M:%S");
    let mut facts = vec![status, dim(time.to_string())];
    let origin = origin(call.caller).filter(|_| entry.name.is_some() || !tap::is_tapped(state));
    facts.extend(origin.map(|origin| dim(locale.say(&origin))));
    let mut lines = spans::flow(facts, &separator, columns);
    if !call.violations.is_empty() {
        lines.extend(violations::lines(state, call, columns));
        return lines;
    }

    if let Some(tool) = state
        .screens
        .history
        .statistics
        .tools
        .iter()
        .find(|it| it.tool == call.tool)
    {
        let percent = tool.error_percent();
        let mut figures = vec![dim(t!(
            locale,
            "history-count",
            calls = tool.calls,
            percent = percent
        ))];
        figures.extend(tool.latency.map(|Latency { p50, p95, p99 }| {
            dim(t!(
                locale,
                "history-latency",
                p50 = p50,
                p95 = p95,
                p99 = p99
            ))
        }));
        lines.extend(spans::flow(figures, &separator, columns));
    }
    if entry.is_open {
        return lines;
    }
    if call.reply.is_none() {
        lines.extend(spans::paragraph(
            &t!(locale, "history-no-result"),
            theme.unjudged,
            columns,
        ));
        return lines;
    }
    let arguments = call.arguments_excerpt(columns * MOST_ARGUMENT_ROWS);
    let lead = vec![Span::styled("→ ", theme.accent)];
    let mut rows = spans::hanging(lead, &text::visible(&arguments), theme.code, columns);
    if rows.len() > MOST_ARGUMENT_ROWS {
        rows.truncate(MOST_ARGUMENT_ROWS);
        rows.iter_mut()
            .next_back()
            .into_iter()
            .for_each(|row| row.push_span("…"));
    }
    lines.extend(rows);
    lines
}

fn origin(caller: Caller) -> Option<Message> {
    Some(match caller {
        Caller::Screen => return None,
        Caller::Command => msg!("history-by-command"),
        Caller::Eval => msg!("history-by-eval"),
        Caller::Probe => msg!("history-by-probe"),
        Caller::Pin => msg!("history-by-pin"),
        Caller::Client => msg!("following-by-client"),
    })
}

fn scroll_result(state: &mut State, motion: Motion) {
    if let Some((_, viewer)) = &mut state.screens.history.shown {
        viewer.moved(&state.locale, motion);
    }
}
