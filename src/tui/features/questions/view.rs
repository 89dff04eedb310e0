use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{KEYS, WaitingQuestion, finish, first};
use crate::base::text::{fit, visible, visible_lines};
use crate::protocol::catalog::translation::{TextMember, TextOwner};
use crate::protocol::content;
use crate::protocol::json::Served;
use crate::sources::session::{Question, QuestionKind};
use crate::t;
use crate::tui::keymap::KeyGroup;
use crate::tui::widgets::canvas::{below, cells};
use crate::tui::widgets::form::{self, FormEditor};
use crate::tui::widgets::{Panel, dialog_columns, spans};
use crate::tui::{Canvas, Input, Pane, State};

const COLUMNS: usize = 84;
/// The text is cut here, since it is wrapped at each drawing. The Wire screen has the whole of it.
const LONGEST_TEXT: usize = 100_000;

pub(super) struct Asked;

impl Pane for Asked {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(waiting) = first(state) else { return };
        let locale = &state.locale;
        let columns = dialog_columns(area, COLUMNS.min(usize::from(area.width.saturating_sub(8))));
        let text = text(waiting, state, columns);
        let form_lines = waiting
            .editor
            .as_ref()
            .map_or(0, |it| form::height(it, state, columns) + 1);
        let title = match waiting.question.kind {
            QuestionKind::Form => t!(locale, "asked-form-title"),
            QuestionKind::Url => t!(locale, "asked-url-title"),
            QuestionKind::Sampling => t!(locale, "asked-sampling-title"),
        };
        let server = state
            .inspection
            .server
            .as_ref()
            .and_then(|server| server.name());
        let asker = server.into_iter().chain(waiting.question.during.as_deref());
        let mut aside: Vec<_> = asker
            .map(|name| visible(&fit(name, 24)).into_owned())
            .collect();
        let others = state.screens.questions.waiting.len() - 1;
        aside.extend((others > 0).then(|| t!(locale, "asked-more", count = others)));
        let panel = Panel::new(title).aside(aside.join(" · "));
        let inside = canvas.dialog(area, panel, columns, text.len() + form_lines);

        let lines = usize::from(inside.height);
        let text_lines = text
            .len()
            .min(lines.saturating_sub(form_lines).max(lines / 3));
        canvas.scrolled(
            Rect {
                height: cells(text_lines),
                ..inside
            },
            &text,
            &waiting.scroll,
        );
        if waiting.scroll.window(text.len(), text_lines).end == text.len() {
            waiting.was_read.set(true);
        }
        if let Some(editor) = &waiting.editor {
            canvas.form(below(inside, text_lines + 1), area, state, editor, true);
        }
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match self.form(state) {
            Some(editor) if editor.is_listing() => vec![form::keys(editor), &KEYS],
            Some(editor) => vec![&KEYS, form::keys(editor)],
            None => vec![&KEYS],
        }
    }

    fn is_typing(&self, _: &State) -> bool {
        true
    }

    fn input(&self, state: &mut State, input: Input) {
        form::input(state, input);
    }

    fn back(&self, state: &mut State) {
        if !self.form_mut(state).is_some_and(FormEditor::close_picker) {
            finish(state, Question::dismiss);
        }
    }

    fn form<'s>(&self, state: &'s State) -> Option<&'s FormEditor> {
        first(state)?.editor.as_ref()
    }

    fn form_mut<'s>(&self, state: &'s mut State) -> Option<&'s mut FormEditor> {
        state.screens.questions.waiting.front_mut()?.editor.as_mut()
    }
}

fn text(waiting: &WaitingQuestion, state: &State, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale, params) = (&state.theme, &state.locale, &waiting.question.params);
    let paragraph = |text: &str, style| {
        spans::paragraph(
            &visible_lines(&fit(text.trim_end(), LONGEST_TEXT)),
            style,
            columns,
        )
    };
    let message = state
        .translator(locale)
        .shown(&TextOwner::question(params).text(TextMember::Message));
    let message = message.as_ref().map_or("", |it| &it.text);
    let mut lines = Vec::new();
    match waiting.question.kind {
        QuestionKind::Form => lines = paragraph(message, theme.text),
        QuestionKind::Sampling => {
            if let Some(prompt) = params["systemPrompt"].as_str() {
                lines.push(Line::styled(
                    t!(locale, "asked-system-prompt"),
                    theme.heading,
                ));
                lines.extend(paragraph(prompt, theme.dim));
            }
            let messages = content::plain_text(Served::from(&**params).json(), locale).to_string();
            lines.extend(paragraph(&messages, theme.text));
            let limit = params["maxTokens"]
                .as_u64()
                .map(|it| t!(locale, "asked-most-tokens", count = it));
            lines.extend(limit.map(|limit| Line::styled(limit, theme.dim)));
        }
        QuestionKind::Url => {
            lines = paragraph(message, theme.text);
            lines.push(Line::default());
            let verdict = match waiting
                .address
                .as_ref()
                .and_then(|address| address.host_str())
            {
                Some(host) => Span::styled(t!(locale, "asked-site", host = host), theme.strong),
                None => Span::styled(format!("✗ {}", t!(locale, "asked-not-web")), theme.error),
            };
            lines.extend(spans::paragraph(&verdict.content, verdict.style, columns));
            lines.extend(spans::paragraph(
                &visible(waiting.address_text()),
                theme.link,
                columns,
            ));
        }
    }
    lines
}
