//! What letters, Space, the side arrows and a paste do, which depends on the field.

use crossterm::event::KeyCode;

use super::FormEditor;
use super::picker::{Picker, PickerPurpose};
use super::values::MOST_CYCLED;
use crate::base::i18n::Locale;
use crate::protocol::form::{Control, Field, FieldState, read_json};
use crate::protocol::schema::{pointer, same_value};
use crate::tui::Input;
use crate::tui::widgets::TextBox;

enum Gesture {
    Space,
    Sideways {
        forward: bool,
    },
    /// A letter or a paste.
    Text,
    Erase,
    Other,
}

fn gesture(input: &Input) -> Gesture {
    match input {
        Input::Paste(_) => Gesture::Text,
        Input::Key(key) if !key.modifiers.is_empty() => Gesture::Other,
        Input::Key(key) => match key.code {
            KeyCode::Char(' ') => Gesture::Space,
            KeyCode::Char(_) => Gesture::Text,
            KeyCode::Left | KeyCode::Right => Gesture::Sideways {
                forward: key.code == KeyCode::Right,
            },
            KeyCode::Backspace | KeyCode::Delete => Gesture::Erase,
            _ => Gesture::Other,
        },
    }
}

impl FormEditor {
    pub(super) fn input(&mut self, input: Input, locale: &Locale) {
        if self.picker.is_some() {
            return self.input_in_picker(input);
        }
        let Some(field) = self.field().cloned() else {
            return;
        };
        let path = field.pointer.as_str();
        let is_group = matches!(field.control, Control::Object { .. } | Control::List { .. });
        match (&field.control, gesture(&input)) {
            (Control::Text(_) | Control::Json, _) => self.type_into(&field, input),
            (Control::AddEntry, _) => drop(self.text.input(single_line(input))),
            (_, Gesture::Text) if is_group && is_json(&input) => {
                self.type_into(&field, input);
                self.change(|form| form.settle(path));
            }
            (Control::Choice(_) | Control::Several(..), Gesture::Erase) => {
                self.change(|form| form.unset(path));
            }
            (Control::Choice(_), Gesture::Sideways { forward }) => self.cycle(&field, forward),
            (Control::Choice(offers), Gesture::Space) if offers.len() <= MOST_CYCLED => {
                self.cycle(&field, true);
            }
            (Control::Choice(_) | Control::Several(..), Gesture::Space) => self.list_offers(locale),
            (Control::Choice(_) | Control::Several(..), Gesture::Text) => {
                self.list_offers(locale);
                self.input_in_picker(input);
            }
            (_, Gesture::Sideways { forward }) if field.variants.is_some() => {
                self.turn_variant(&field, forward);
            }
            (Control::Object { unfolded: true }, Gesture::Space) if field.variants.is_some() => {
                self.list_variants(locale);
            }
            (Control::Object { .. } | Control::List { tuple: true, .. }, Gesture::Space) => {
                self.toggle_fold(&field);
            }
            (
                Control::Object { unfolded }
                | Control::List {
                    tuple: true,
                    unfolded,
                    ..
                },
                Gesture::Sideways { forward },
            ) if forward != *unfolded => self.toggle_fold(&field),
            (Control::List { .. } | Control::AddItem, Gesture::Space) => self.add_item(&field),
            (Control::List { tuple: false, .. } | Control::AddItem, Gesture::Text) => {
                self.add_item(&field);
                let is_leaf =
                    |it: &Field| it.takes_text() || matches!(it.control, Control::Choice(_));
                if self.field().is_some_and(is_leaf) {
                    self.input(input, locale);
                }
            }
            _ => {}
        }
    }

    fn type_into(&mut self, field: &Field, input: Input) {
        let accepts = matches!(gesture(&input), Gesture::Sideways { forward: true });
        let erases = matches!(gesture(&input), Gesture::Erase);
        let input = self
            .completion()
            .filter(|_| accepts)
            .map_or(input, Input::Paste);
        // Erasing null or the empty string leaves the field unset, as erasing any text does.
        let is_blank_value =
            self.text.is_empty() && matches!(field.state, FieldState::Null | FieldState::Set);
        if self.text.input(input) || (erases && is_blank_value) {
            self.commit_text();
        }
    }

    pub(super) fn commit_text(&mut self) {
        if let Some(path) = self.field().map(|field| field.pointer.clone()) {
            self.form.type_text(&path, &self.text.text());
            // The row is looked up again, since a member typed here may add rows above it.
            self.row = self.form.row_of(&path).unwrap_or(0);
        }
    }

    pub(super) fn replace_text(&mut self, text: &str) {
        self.text = TextBox::new(text);
        self.commit_text();
    }

    pub(super) fn is_multiline(&self) -> bool {
        self.form.is_raw() || self.text.lines().len() > 1
    }

    pub(super) fn break_line(&mut self) {
        self.text
            .break_line(self.field().is_some_and(|it| it.control == Control::Json));
        self.commit_text();
    }

    /// Handles Enter: it adds an item or an entry on a row for adding, breaks the line in a
    /// multi-line text, and otherwise moves on.
    pub(super) fn enter(&mut self) {
        let Some(field) = self.field().cloned() else {
            return;
        };
        match (&field.control, pointer::split(&field.pointer)) {
            (Control::AddItem, _) => self.add_item(&field),
            (Control::AddEntry, Some((map, _))) if !self.text.is_empty() => {
                let entry = self.form.add_entry(map, &self.text.text());
                self.enter_row(&entry);
            }
            _ if field.takes_text() && self.is_multiline() => self.break_line(),
            _ => self.go_to(self.row + 1),
        }
    }

    /// Up or down: through the lines of the text, then through the rows.
    pub(super) fn step(&mut self, upward: bool) {
        if !self.text.step(upward) {
            self.go_to(if upward {
                self.row.saturating_sub(1)
            } else {
                self.row + 1
            });
        }
    }

    /// Handles Tab: moves to the next or the previous row, wrapping round at the ends.
    pub(super) fn turn(&mut self, forward: bool) {
        self.take_filtered_choice();
        self.go_to(around(self.row, self.form.fields().len(), forward));
    }

    fn add_item(&mut self, field: &Field) {
        let parent = pointer::split(&field.pointer).filter(|_| field.is_add_row());
        if let Some(item) = self
            .form
            .add_item(parent.map_or(&field.pointer, |(list, _)| list))
        {
            self.enter_row(&item);
        }
    }

    /// Puts the focus on the row at `path` or, if that is a plain object, on its first member.
    fn enter_row(&mut self, path: &str) {
        self.focus(path);
        let is_heading =
            |it: &Field| it.control == Control::Object { unfolded: true } && it.variants.is_none();
        let next = self
            .form
            .fields()
            .get(self.row + 1)
            .map(|field| field.pointer.clone());
        let first = next.filter(|it| pointer::is_within(it, path));
        if let Some(first) = first.filter(|_| self.field().is_some_and(is_heading)) {
            self.focus(&first);
        }
    }

    fn toggle_fold(&mut self, field: &Field) {
        self.form.toggle_fold(&field.pointer);
        self.enter_row(&field.pointer);
    }

    fn cycle(&mut self, field: &Field, forward: bool) {
        let Control::Choice(offers) = &field.control else {
            return;
        };
        let next = match self.chosen(field) {
            Some(current) => around(current, offers.len(), forward),
            None if forward => 0,
            None => offers.len().saturating_sub(1),
        };
        if let Some(offer) = offers.get(next) {
            self.change(|form| form.choose(&field.pointer, &offer.value));
        }
    }

    /// The position, among a choice field's offers, of the one that would be sent.
    pub(super) fn chosen(&self, field: &Field) -> Option<usize> {
        let Control::Choice(offers) = &field.control else {
            return None;
        };
        let sent = self.form.arguments()?.pointer(&field.pointer)?;
        offers
            .iter()
            .position(|offer| same_value(&offer.value, sent))
    }

    fn turn_variant(&mut self, field: &Field, forward: bool) {
        if let Some(variants) = &field.variants {
            // A blank union only shows its first branch, so the first press takes that one.
            let next = match field.state {
                FieldState::Unset if forward && !variants.by_hand => variants.current,
                _ => around(variants.current, variants.alternatives.len(), forward),
            };
            self.change(|form| form.pick(&field.pointer, Some(next)));
        }
    }

    pub(super) fn list_offers(&mut self, locale: &Locale) {
        let purpose = match self.field().map(|field| &field.control) {
            Some(Control::Choice(_)) => PickerPurpose::Choose,
            Some(Control::Several(..)) => PickerPurpose::Tick,
            _ => PickerPurpose::Complete(self.suggestions()),
        };
        self.picker = Picker::new(self, purpose, locale);
    }

    pub(super) fn list_variants(&mut self, locale: &Locale) {
        self.picker = Picker::new(self, PickerPurpose::Variant, locale);
    }
}

fn around(position: usize, count: usize, forward: bool) -> usize {
    (position + if forward { 1 } else { count.saturating_sub(1) }) % count.max(1)
}

fn is_json(input: &Input) -> bool {
    let is_container = |text: &str| read_json(text).is_ok_and(|it| it.is_array() || it.is_object());
    matches!(input, Input::Paste(text) if is_container(text))
}

fn single_line(input: Input) -> Input {
    match input {
        Input::Paste(text) => Input::Paste(text.replace('\n', " ")),
        key @ Input::Key(_) => key,
    }
}
