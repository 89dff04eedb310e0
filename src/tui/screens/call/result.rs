//! What came back; until something has, the tool's description.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::log::CallLog;
use super::{ToolWorkspace, log_view};
use crate::protocol::catalog::translation::TextOwner;
use crate::system::history::{Call, CallStatus};
use crate::t;
use crate::tui::features::viewer::Viewer;
use crate::tui::screens::history::status_mark;
use crate::tui::widgets::{Motion, Panel, Side, spans};
use crate::tui::{Canvas, State};

#[derive(Debug)]
pub(super) struct Shown {
    /// The call's rank among those sent.
    pub id: u64,
    pub call: Arc<Call>,
    pub viewer: Viewer,
    /// The form was not touched since it came, so it may take the form's room.
    pub is_fresh: bool,
    pub log: CallLog,
    pub predates_restart: bool,
}

pub(super) fn scroll(state: &mut State, motion: Motion) {
    let locale = state.locale.clone();
    if let Some(ToolWorkspace {
        result: Some(shown),
        ..
    }) = state.screens.call.workspace_mut()
    {
        shown.viewer.moved(&locale, motion);
    }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, state: &State, workspace: &ToolWorkspace) {
    let (theme, locale) = (&state.theme, &state.locale);
    let Some(shown @ Shown { call, viewer, .. }) = &workspace.result else {
        return draw_description(canvas, area, state, workspace);
    };
    let focused = state.screens.call.focus == Side::Right;
    let area = match state.zoomed {
        true => area,
        false => log_view::draw(canvas, area, state, shown),
    };
    let heading = match shown.predates_restart {
        true => Span::styled(t!(locale, "calls-result-stale"), theme.warning),
        false => Span::raw(t!(locale, "calls-result")),
    };
    let title = Line::from(vec![status_mark(call.status, theme), heading]);
    let mut aside = vec![locale.say(&call.duration.into())];
    let was_answered = matches!(call.status, CallStatus::Ok | CallStatus::ToolError);
    aside.extend(was_answered.then(|| t!(locale, "unit-tokens", count = call.tokens.result)));
    aside.push(
        call.time
            .with_timezone(&chrono::Local)
            .format("%H:%M:%S")
            .to_string(),
    );
    let inside = canvas.panel(
        area,
        Panel::new(title).aside(aside.join(" · ")).focused(focused),
    );
    canvas.viewer(inside, state, viewer, focused);
    if !focused {
        canvas.on_press(area, |state| state.screens.call.focus = Side::Right);
        canvas.on_wheel(area, scroll);
    }
}

fn draw_description(canvas: &mut Canvas, area: Rect, state: &State, workspace: &ToolWorkspace) {
    let (theme, locale) = (&state.theme, &state.locale);
    let inside = canvas.panel(area, Panel::new(t!(locale, "calls-result")));
    let (columns, height) = (usize::from(inside.width), usize::from(inside.height));
    let hint = match state.cannot_send() {
        Some(obstacle) => locale.say(&obstacle),
        None => t!(locale, "calls-no-result", key = state.key_for("call-send")),
    };
    let mut lines = spans::paragraph(&hint, theme.dim, columns);
    if let Some(description) = state
        .translator(locale)
        .description(TextOwner::tool(&workspace.tool))
    {
        lines.push(Line::default());
        lines.extend(state.prose(&description, locale, 4 * columns * height, columns));
    }
    canvas.lines(inside, lines);
}
