//! The exact arguments that would be sent, and their cost.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{CallEffect, ToolWorkspace};
use crate::judge::cost::Tokenizer;
use crate::t;
use crate::tui::widgets::{Panel, compact_json, spans};
use crate::tui::{Canvas, State};

/// The token count of the arguments. One count runs at a time, and only the newest text waits for its turn.
#[derive(Debug, Default)]
pub(super) struct OutgoingCount {
    /// The text and the tokenizer of the running count, or else of the last one.
    subject: Option<(Arc<str>, Tokenizer)>,
    is_running: bool,
    tokens: Option<usize>,
}

pub(super) fn recount(state: &mut State) {
    let arguments = state
        .screens
        .call
        .workspace()
        .and_then(|workspace| workspace.editor.form().arguments());
    let Some(arguments) = arguments.filter(|_| !state.screens.call.outgoing.is_running) else {
        return;
    };
    let subject = (
        Arc::from(arguments.to_string()),
        state.inspection.evidence.tokenizer,
    );
    let count = &mut state.screens.call.outgoing;
    if count.subject.as_ref() != Some(&subject) {
        count.subject = Some(subject.clone());
        count.is_running = true;
        state.request(CallEffect::Count(subject.0, subject.1));
    }
}

pub(super) fn counted(state: &mut State, tokens: usize) {
    state.screens.call.outgoing.is_running = false;
    state.screens.call.outgoing.tokens = Some(tokens);
    recount(state);
}

/// The arguments on at most `height` lines, then what is wrong that no field shows.
pub(super) fn lines(
    workspace: &ToolWorkspace,
    state: &State,
    columns: usize,
    height: usize,
) -> Vec<Line<'static>> {
    let (form, theme, locale) = (workspace.editor.form(), &state.theme, &state.locale);
    let mut lines = match workspace.editor.shown_arguments() {
        Some(arguments) => compact_json::lines(&arguments, theme, columns, height),
        None => spans::paragraph(&t!(locale, "calls-nothing-to-send"), theme.dim, columns),
    };
    let homeless = form
        .problems()
        .iter()
        .find(|it| form.row_of(&it.pointer).is_none());
    let problem = homeless.map(|it| format!("✗ {}", locale.say(&it.located())));
    lines.extend(problem.map(|text| Line::styled(text, theme.error)));
    let caveat = form
        .unchecked()
        .map(|reason| t!(locale, "calls-unchecked", reason = reason));
    lines.extend(caveat.map(|text| Line::styled(format!("? {text}"), theme.warning)));
    lines
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    state: &State,
    workspace: &ToolWorkspace,
    lines: Vec<Line>,
) {
    let (form, theme, locale) = (workspace.editor.form(), &state.theme, &state.locale);
    let verdict = match (form.problems().len(), form.unchecked()) {
        (0, None) => Span::styled(format!("✓ {}", t!(locale, "calls-valid")), theme.good),
        (0, Some(_)) => Span::styled(
            format!("? {}", t!(locale, "calls-not-checked")),
            theme.warning,
        ),
        (count, _) if workspace.editor.is_only_incomplete() => Span::styled(
            format!("○ {}", t!(locale, "calls-to-fill", count = count)),
            theme.warning,
        ),
        (count, _) => Span::styled(
            format!("✗ {}", t!(locale, "calls-problems", count = count)),
            theme.error,
        ),
    };
    let mut aside = Line::from(verdict);
    if let Some(count) = state
        .screens
        .call
        .outgoing
        .tokens
        .filter(|_| form.arguments().is_some())
    {
        aside.push_span(format!(" · {}", t!(locale, "unit-tokens", count = count)));
    }
    let inside = canvas.panel(area, Panel::new(t!(locale, "calls-outgoing")).aside(aside));
    canvas.lines(inside, lines);
}
