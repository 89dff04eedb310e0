//! The exact arguments that would be sent, and their cost.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::{Effect, ToolWorkspace};
use crate::base::text::{fit, visible, width};
use crate::judge::cost::Tokenizer;
use crate::t;
use crate::tui::theme::Theme;
use crate::tui::widgets::Panel;
use crate::tui::{self, Canvas, State};

/// One count runs at a time, and only the newest text waits for it.
#[derive(Debug, Default)]
pub(super) struct Count {
    /// What the running count, or else the last one, is of.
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
        state.request(tui::Effect::Call(Effect::Count(subject.0, subject.1)));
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
    let mut writer = Writer {
        lines: vec![Line::default()],
        used: 0,
        columns: columns.max(1),
        height,
        theme,
    };
    match workspace.editor.shown_arguments() {
        Some(arguments) => writer.value(&arguments),
        None => writer.piece(&t!(locale, "calls-nothing-to-send"), theme.dim),
    }
    let mut lines = writer.lines;
    if lines.len() > height {
        lines.truncate(height);
        lines
            .last_mut()
            .into_iter()
            .for_each(|last| last.push_span("……"));
    }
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

/// Writes compact JSON in colour, and stops once it has more lines than are wanted.
struct Writer<'a> {
    lines: Vec<Line<'static>>,
    used: usize,
    columns: usize,
    height: usize,
    theme: &'a Theme,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value) {
        let theme = self.theme;
        match value {
            Value::Array(items) => self.children(["[", "]"], items.iter().map(|it| (None, it))),
            Value::Object(members) => {
                self.children(
                    ["{", "}"],
                    members.iter().map(|(name, it)| (Some(&**name), it)),
                );
            }
            Value::String(text) => self.string(text, theme.json_string),
            Value::Number(number) => self.piece(number.as_str(), theme.json_number),
            literal => self.piece(&literal.to_string(), theme.json_literal),
        }
    }

    fn children<'v>(
        &mut self,
        [open, close]: [&str; 2],
        children: impl Iterator<Item = (Option<&'v str>, &'v Value)>,
    ) {
        self.piece(open, self.theme.dim);
        for (position, (name, child)) in children.enumerate() {
            if self.lines.len() > self.height {
                return;
            }
            self.piece(if position > 0 { "," } else { "" }, self.theme.dim);
            if let Some(name) = name {
                self.string(name, self.theme.json_key);
                self.piece(":", self.theme.dim);
            }
            self.value(child);
        }
        self.piece(close, self.theme.dim);
    }

    fn string(&mut self, text: &str, style: Style) {
        let in_sight = fit(text, self.columns * (self.height + 1));
        self.piece(&visible(&Value::from(in_sight).to_string()), style);
    }

    fn piece(&mut self, text: &str, style: Style) {
        for grapheme in text.graphemes(true) {
            if self.used + width(grapheme) > self.columns {
                self.lines.push(Line::default());
                self.used = 0;
            }
            let is_wanted = self.lines.len() <= self.height;
            let Some(line) = self.lines.last_mut().filter(|_| is_wanted) else {
                return;
            };
            self.used += width(grapheme);
            match line.spans.last_mut().filter(|span| span.style == style) {
                Some(span) => span.content.to_mut().push_str(grapheme),
                None => line.push_span(Span::styled(grapheme.to_owned(), style)),
            }
        }
    }
}
