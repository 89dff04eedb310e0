//! The result pane: a call's result or, until there is one, the tool's description.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::log::CallLog;
use super::{ToolWorkspace, log_view};
use crate::judge::cost::{Movement, Tokenizer};
use crate::judge::counted_view;
use crate::judge::views::RealClient;
use crate::protocol::catalog::translation::TextOwner;
use crate::system::history::{Call, CallStatus};
use crate::t;
use crate::tui::features::{sandbox, tap};
use crate::tui::screens::history::status_mark;
use crate::tui::widgets::viewer::Viewer;
use crate::tui::widgets::{Panel, Side, spans};
use crate::tui::{Canvas, Motion, State};

#[derive(Debug)]
pub(super) struct Shown {
    /// The call's rank among those sent.
    pub id: u64,
    pub call: Arc<Call>,
    pub viewer: Viewer,
    /// The chosen client's version, which is shown in place of the served result.
    pub passed: Option<Passed>,
    /// The form has not been touched since the result came, so the result may take the form's room.
    pub is_fresh: bool,
    pub log: CallLog,
    pub predates_restart: bool,
}

#[derive(Debug)]
pub(super) struct Passed {
    pub client: RealClient,
    pub tokenizer: Tokenizer,
    /// The viewer and its cost in tokens, once they are computed.
    pub ready: Option<(Viewer, usize)>,
}

impl Shown {
    /// `None` while a client's version is being computed.
    pub fn viewer(&self) -> Option<&Viewer> {
        match &self.passed {
            Some(passed) => passed.ready.as_ref().map(|(viewer, _)| viewer),
            None => Some(&self.viewer),
        }
    }

    pub fn viewer_mut(&mut self) -> Option<&mut Viewer> {
        match &mut self.passed {
            Some(passed) => passed.ready.as_mut().map(|(viewer, _)| viewer),
            None => Some(&mut self.viewer),
        }
    }
}

impl super::CallModel {
    /// The call whose result is on show.
    pub fn shown_call(&self) -> Option<&Call> {
        Some(&self.workspace()?.result.as_ref()?.call)
    }
}

/// Gives the form back the room that a fresh result took.
pub(super) fn yield_to_form(state: &mut State) {
    if let Some(ToolWorkspace {
        result: Some(shown),
        ..
    }) = state.screens.call.workspace_mut()
    {
        shown.is_fresh = false;
    }
}

pub(super) fn scroll(state: &mut State, motion: Motion) {
    let locale = state.locale.clone();
    let workspace = state.screens.call.workspace_mut();
    if let Some(viewer) = workspace.and_then(|it| it.result.as_mut()?.viewer_mut()) {
        viewer.moved(&locale, motion);
    }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, state: &State, workspace: &ToolWorkspace) {
    let (theme, locale) = (&state.theme, &state.locale);
    let Some(shown @ Shown { call, passed, .. }) = &workspace.result else {
        return draw_description(canvas, area, state, workspace);
    };
    let focused = state.screens.call.focus == Side::Right;
    let area = sandbox::draw_under(canvas, area, state, call);
    let area = match state.zoomed {
        true => area,
        false => log_view::draw(canvas, area, state, &shown.log, call.status),
    };
    let heading = match shown.predates_restart {
        true => Span::styled(t!(locale, "calls-result-stale"), theme.warning),
        false => Span::raw(t!(locale, "calls-result")),
    };
    let mut title = Line::from(vec![status_mark(call.status, theme), heading]);
    let client = passed.as_ref().map(|it| counted_view::title(it.client));
    if let Some(client) = &client {
        title.push_span(format!(" → {}", locale.say(client)));
    }
    let mut aside = vec![locale.say(&call.duration.into())];
    let was_answered = matches!(call.status, CallStatus::Ok | CallStatus::ToolError);
    aside.extend(was_answered.then(|| t!(locale, "unit-tokens", count = call.tokens.result)));
    aside.push(
        call.time
            .with_timezone(&chrono::Local)
            .format("%H:%M:%S")
            .to_string(),
    );
    // Through a client, the aside shows only the change in tokens, which leaves the title room for the client's name.
    if let Some(passed) = passed {
        let before = call.tokens.result;
        let moved = passed.ready.iter().map(|(_, after)| Movement {
            before,
            after: *after,
        });
        aside = moved.map(|moved| locale.say(&moved.message())).collect();
    }
    let inside = canvas.panel(
        area,
        Panel::new(title).aside(aside.join(" · ")).focused(focused),
    );
    if let Some(viewer) = shown.viewer() {
        canvas.viewer(inside, state, viewer, focused);
    } else if let Some(client) = client {
        canvas.empty(inside, &t!(locale, "seen-computing", client = client));
    }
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
        _ if tap::is_tapped(state) => t!(
            locale,
            "following-form-hint",
            key = state.key_for("call-send")
        ),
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
