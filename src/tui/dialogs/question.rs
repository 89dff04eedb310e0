//! One short question: yes or no, or a line of text. Esc is no.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::base::i18n::Message;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::canvas::row;
use crate::tui::widgets::{Panel, TextInput, dialog_columns, spans};
use crate::tui::{Canvas, Input, Pane, State};
use crate::{msg, t};

pub static KEYS: KeyGroup = KeyGroup {
    name: "question",
    bindings: &[bind("question-accept", "enter y o", accept).footer()],
};

#[derive(Debug)]
pub struct QuestionDialog {
    title: Message,
    text: Message,
    answer: DialogAnswer,
}

#[derive(Debug)]
enum DialogAnswer {
    Yes(fn(&mut State)),
    Text(Box<TextInput>, fn(&mut State, String)),
    Path(Box<TextInput>, Vec<u8>),
    Replace(SaveRequest),
}

#[derive(Debug)]
pub struct SaveRequest {
    pub path: PathBuf,
    pub contents: Contents,
    pub may_replace: bool,
}

#[derive(Debug)]
pub enum Contents {
    Bytes(Vec<u8>),
    /// The wire log, as a recording.
    Frames,
}

struct QuestionPane;

impl State {
    /// Asks yes or no, and runs `then` on a yes. `then` captures nothing, so the asker keeps its data in its own model.
    pub fn confirm(&mut self, title: Message, text: Message, then: fn(&mut State)) {
        self.put(title, text, DialogAnswer::Yes(then));
    }

    /// Asks for a line of text. `then` is never given a blank one.
    pub fn ask_text(
        &mut self,
        title: Message,
        text: Message,
        initial: &str,
        then: fn(&mut State, String),
    ) {
        self.put(
            title,
            text,
            DialogAnswer::Text(TextInput::suggesting(initial).into(), then),
        );
    }

    /// Asks for a file name, and writes `bytes` there.
    pub fn save_as(&mut self, suggested: &str, bytes: Vec<u8>) {
        let text = msg!("question-save-text", size = Message::size(bytes.len()));
        self.put(
            msg!("question-save-title"),
            text,
            DialogAnswer::Path(TextInput::suggesting(suggested).into(), bytes),
        );
    }

    pub(in crate::tui) fn confirm_replacing(&mut self, saving: SaveRequest) {
        let text = msg!("question-replace-text", path = &saving.path);
        self.put(
            msg!("question-save-title"),
            text,
            DialogAnswer::Replace(saving),
        );
    }

    fn put(&mut self, title: Message, text: Message, answer: DialogAnswer) {
        self.question = Some(QuestionDialog {
            title,
            text,
            answer,
        });
        self.open(&QuestionPane);
    }
}

impl QuestionDialog {
    fn field(&self) -> Option<&TextInput> {
        match &self.answer {
            DialogAnswer::Yes(_) | DialogAnswer::Replace(_) => None,
            DialogAnswer::Text(field, _) | DialogAnswer::Path(field, _) => Some(field),
        }
    }
}

fn accept(state: &mut State) {
    let is_answered = |question: &mut QuestionDialog| {
        question
            .field()
            .is_none_or(|field| !field.text().trim().is_empty())
    };
    let Some(question) = state.question.take_if(is_answered) else {
        return;
    };
    state.close(&QuestionPane);
    match question.answer {
        DialogAnswer::Yes(then) => then(state),
        DialogAnswer::Text(field, then) => then(state, field.text().trim().to_owned()),
        DialogAnswer::Path(field, bytes) => state.request(SaveRequest {
            path: field.text().trim().into(),
            contents: Contents::Bytes(bytes),
            may_replace: false,
        }),
        DialogAnswer::Replace(saving) => state.request(SaveRequest {
            may_replace: true,
            ..saving
        }),
    }
}

impl Pane for QuestionPane {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(question) = &state.question else {
            return;
        };
        let (theme, locale) = (&state.theme, &state.locale);
        let columns = dialog_columns(area, 60);
        let mut lines = spans::paragraph(&locale.say(&question.text), theme.text, columns);
        let field_row = lines.len() + 1;
        lines.extend(vec![
            Line::default();
            if question.field().is_some() { 3 } else { 1 }
        ]);
        let keys = t!(
            locale,
            "question-keys",
            accept = state.key_for("question-accept"),
            back = state.key_for("back")
        );
        lines.push(Line::styled(keys, theme.dim).right_aligned());
        let inside = canvas.dialog(
            area,
            Panel::new(locale.say(&question.title)),
            columns,
            lines.len(),
        );
        canvas.lines(inside, lines);
        if let Some(field) = question.field() {
            canvas.paint(row(inside, field_row), theme.base.underlined());
            canvas.text_input(row(inside, field_row), field, "", true);
        }
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS]
    }

    fn is_typing(&self, state: &State) -> bool {
        state
            .question
            .as_ref()
            .and_then(QuestionDialog::field)
            .is_some()
    }

    fn input(&self, state: &mut State, input: Input) {
        let answer = state.question.as_mut().map(|question| &mut question.answer);
        if let Some(DialogAnswer::Text(field, _) | DialogAnswer::Path(field, _)) = answer {
            field.input(input);
        }
    }

    fn back(&self, state: &mut State) {
        state.question = None;
        state.close(&QuestionPane);
    }
}
