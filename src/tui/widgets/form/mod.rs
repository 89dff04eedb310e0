//! A [`Form`] on screen. A pane hosts one through [`Pane::form`](crate::tui::Pane::form), puts
//! [`keys`] among its own, and hands its input to [`input`].

mod bindings;
mod details;
mod picker;
mod rows;
mod typing;
mod values;
mod wording;

use std::cell::Cell;

use serde_json::Value;

pub use bindings::{FORM, FieldText, LIST, input, keys, take_edited};
pub use rows::height;

use super::TextBox;
use crate::base::i18n::Message;
use crate::protocol::form::{Control, Field, FieldState, Form, typed_form};
use crate::protocol::schema::Breach;
use crate::tui::Motion;
use picker::Picker;

#[derive(Debug)]
pub struct FormEditor {
    form: Form,
    row: usize,
    /// The text of the field at `row`, if it takes any.
    text: TextBox,
    picker: Option<Picker>,
    /// Secrets are shown in clear.
    revealed: bool,
    /// Sending was tried, so a missing field is now an error and not only still to do.
    insisted: bool,
    /// What a server proposes for the field at this pointer.
    suggested: Option<(String, Vec<String>)>,
    /// The first row in sight when it was last drawn.
    top: Cell<usize>,
    wording: wording::FormWording,
}

impl FormEditor {
    pub fn new(form: Form) -> Self {
        let mut editor = Self {
            form,
            row: 0,
            text: TextBox::default(),
            picker: None,
            revealed: false,
            insisted: false,
            suggested: None,
            top: Cell::new(0),
            wording: wording::FormWording::default(),
        };
        editor.reload_text();
        editor
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The field with the focus. Only a form with no field has none.
    pub fn field(&self) -> Option<&Field> {
        self.form.fields().get(self.row)
    }

    /// The arguments as they may be shown: secrets are masked until they are revealed.
    pub fn shown_arguments(&self) -> Option<Value> {
        if self.revealed {
            self.form.arguments().cloned()
        } else {
            self.form.masked_arguments()
        }
    }

    /// Changes the form, and keeps the focus on its field or as near as may be.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Form) -> T) -> T {
        let focused = self.field().map(|field| field.pointer.clone());
        let outcome = change(&mut self.form);
        let same = self
            .form
            .fields()
            .iter()
            .position(|it| Some(&it.pointer) == focused.as_ref());
        self.row = same
            .unwrap_or(self.row)
            .min(self.form.fields().len().saturating_sub(1));
        self.picker = None;
        self.reload_text();
        outcome
    }

    pub fn focus(&mut self, pointer: &str) {
        if let Some(row) = self.form.row_of(pointer) {
            self.row = row;
            self.picker = None;
            self.reload_text();
        }
    }

    pub fn focus_first(&mut self) {
        self.go_to(0);
    }

    pub fn page(&mut self, motion: Motion) {
        const ROWS_A_PAGE: usize = 10;
        let last = self.form.fields().len().saturating_sub(1);
        self.go_to(motion.applied(self.row, last, ROWS_A_PAGE));
    }

    /// Whether the form's list of choices is open.
    pub fn is_listing(&self) -> bool {
        self.picker.is_some()
    }

    /// Whether the only problems are fields still to be filled, and the operator has not yet tried to send.
    pub fn is_only_incomplete(&self) -> bool {
        !self.insisted
            && self
                .form
                .problems()
                .iter()
                .all(|it| it.breach == Breach::Missing)
    }

    /// Completions for a text field, from outside its schema.
    pub fn suggest(&mut self, pointer: &str, texts: Vec<String>) {
        self.suggested = Some((pointer.to_owned(), texts));
    }

    /// Gives the arguments if they may be sent. Otherwise gives the first problem, and focuses its field.
    pub fn ready(&mut self) -> Result<Value, Message> {
        let arguments = self.as_it_is();
        let Some(problem) = self.form.problems().first().cloned() else {
            self.insisted = false;
            return arguments;
        };
        self.insisted = true;
        self.focus(&problem.pointer);
        Err(problem.located())
    }

    /// The arguments, valid or not. Only raw JSON that does not parse gives none.
    pub fn as_it_is(&mut self) -> Result<Value, Message> {
        self.take_filtered_choice();
        let problem = || self.form.problems().first().map(|it| it.located());
        self.form
            .arguments()
            .cloned()
            .ok_or_else(|| problem().unwrap_or(Message::verbatim("")))
    }

    /// Closes the list of choices, and tells whether it was open, in which case Esc has done its work.
    pub fn close_picker(&mut self) -> bool {
        self.picker.take().is_some()
    }

    fn go_to(&mut self, row: usize) {
        let Some(target) = self
            .form
            .fields()
            .get(row)
            .map(|field| field.pointer.clone())
        else {
            return;
        };
        if let Some(left) = self.field().map(|field| field.pointer.clone()) {
            self.form.settle(&left);
        }
        self.focus(&target);
    }

    fn reload_text(&mut self) {
        let typed = self
            .field()
            .filter(|it| it.takes_text() && it.state == FieldState::Set);
        let text = typed.map_or("", |field| &field.text);
        if self.text.text() != text {
            self.text = TextBox::new(text);
        }
    }

    fn is_masked(&self, field: &Field) -> bool {
        field.secret && !self.revealed
    }

    /// What the focused text field could hold: the server's proposals, then the schema's.
    fn suggestions(&self) -> Vec<String> {
        let Some(
            field @ Field {
                control: Control::Text(offers),
                ..
            },
        ) = self.field()
        else {
            return Vec::new();
        };
        let proposed = self
            .suggested
            .iter()
            .filter(|(pointer, _)| *pointer == field.pointer);
        let mut texts: Vec<_> = proposed.flat_map(|(_, texts)| texts.clone()).collect();
        let stated = field.about.default.iter().chain(&field.about.examples);
        let stated = stated.map(|value| &**value);
        let values = stated.chain(offers.iter().map(|offer| &offer.value));
        for text in values
            .filter(|value| !value.is_null())
            .map(typed_form)
            .take(1_000)
        {
            if !text.is_empty() && !texts.contains(&text) {
                texts.push(text);
            }
        }
        texts
    }

    /// The rest of the first suggestion that starts with what is typed.
    fn completion(&self) -> Option<String> {
        let typed = self.text.text();
        let rest = |text: &String| Some(text.strip_prefix(&typed)?.to_owned());
        let offered = self.text.is_at_end() && !self.field().is_some_and(|it| self.is_masked(it));
        let suggestions = if offered {
            self.suggestions()
        } else {
            Vec::new()
        };
        suggestions
            .iter()
            .filter_map(rest)
            .find(|rest| !rest.is_empty())
    }
}
