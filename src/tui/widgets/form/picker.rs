//! The list that opens over a form: choices, variants or suggestions, filtered as one types.

use std::cmp::Reverse;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::FormEditor;
use super::values::offer_label;
use crate::base::i18n::Locale;
use crate::base::text::{visible, width};
use crate::protocol::form::{Control, typed_form};
use crate::t;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Cursor, Fuzzy, Panel, ScrollingList, TextInput, spans};
use crate::tui::{Canvas, Input, Motion, State};

const MOST_ROWS: usize = 12;

#[derive(Debug)]
pub(super) enum PickerPurpose {
    Choose,
    Tick,
    /// The variants of a field, and one more entry that lets the typed text decide the variant.
    Variant,
    Complete(Vec<String>),
}

#[derive(Debug)]
pub(super) struct Picker {
    purpose: PickerPurpose,
    labels: Vec<String>,
    query: TextInput,
    /// Positions in `labels`, the best first.
    matches: Vec<usize>,
    cursor: Cursor,
}

impl Picker {
    /// `None` where the focused field has nothing to list.
    pub fn new(editor: &FormEditor, purpose: PickerPurpose, locale: &Locale) -> Option<Self> {
        let (field, glossary) = (editor.field()?, editor.glossary_on_screen());
        let (labels, current): (Vec<_>, _) = match (&purpose, &field.control) {
            (PickerPurpose::Variant, _) => {
                let variants = field.variants.as_ref()?;
                let labels = variants.alternatives.iter().map(|it| locale.say(&it.label));
                let labels =
                    labels.map(|it| visible(&glossary.label(&field.pointer, &it)).into_owned());
                (
                    labels
                        .chain([t!(locale, "form-variant-automatic")])
                        .collect(),
                    variants.current,
                )
            }
            (PickerPurpose::Complete(texts), _) => {
                (texts.iter().map(|it| visible(it).into()).collect(), 0)
            }
            (_, Control::Choice(offers) | Control::Several(offers, _)) => (
                offers
                    .iter()
                    .map(|it| offer_label(it, field, &glossary))
                    .collect(),
                editor.chosen(field).unwrap_or(0),
            ),
            _ => return None,
        };
        let mut cursor = Cursor::default();
        cursor.selected = current;
        (!labels.is_empty()).then(|| Self {
            purpose,
            matches: (0..labels.len()).collect(),
            labels,
            query: TextInput::default(),
            cursor,
        })
    }

    pub fn moved(&mut self, motion: Motion) {
        self.cursor.moved(motion, self.matches.len());
    }

    fn selected(&self) -> Option<usize> {
        self.matches.get(self.cursor.selected).copied()
    }

    /// Ranks the entries. `exact` is the one whose value is the query itself, and always comes first.
    fn search(&mut self, exact: Option<usize>) {
        let mut fuzzy = Fuzzy::new(self.query.text());
        let rank = |(position, label): (usize, &String)| {
            let score = fuzzy
                .score(label)
                .or((exact == Some(position)).then_some(0))?;
            Some((exact != Some(position), Reverse(score), position))
        };
        let mut ranked: Vec<_> = self.labels.iter().enumerate().filter_map(rank).collect();
        ranked.sort_unstable();
        self.matches = ranked.into_iter().map(|(.., position)| position).collect();
        self.cursor = Cursor::default();
    }
}

impl FormEditor {
    pub(super) fn input_in_picker(&mut self, input: Input) {
        let (Some(picker), Some(field)) = (&mut self.picker, self.form.fields().get(self.row))
        else {
            return;
        };
        let is_space = matches!(&input, Input::Key(key) if key.code == KeyCode::Char(' '));
        if is_space && matches!(picker.purpose, PickerPurpose::Tick) {
            self.tick_selected();
        } else if picker.query.input(input) {
            let exact = match (&picker.purpose, &field.control) {
                (
                    PickerPurpose::Choose | PickerPurpose::Tick,
                    Control::Choice(offers) | Control::Several(offers, _),
                ) => offers
                    .iter()
                    .position(|it| typed_form(&it.value) == picker.query.text()),
                _ => None,
            };
            picker.search(exact);
        }
    }

    fn tick_selected(&mut self) {
        let (Some(picker), Some(field)) = (&mut self.picker, self.form.fields().get(self.row))
        else {
            return;
        };
        if let Some(offer) = picker.selected() {
            picker.query = TextInput::default();
            picker.search(None);
            picker.cursor.selected = offer;
            self.form.tick(&field.pointer.clone(), offer);
        }
    }

    /// Takes the selected entry and closes the list. A text that matches no choice is kept as
    /// typed, so that the form can refuse it, or send it on purpose.
    pub(super) fn take_choice(&mut self) {
        let is_filtered = self
            .picker
            .as_ref()
            .is_some_and(|it| !it.query.text().is_empty());
        if is_filtered
            && self
                .picker
                .as_ref()
                .is_some_and(|it| matches!(it.purpose, PickerPurpose::Tick))
        {
            self.tick_selected();
        }
        let (Some(picker), Some(field)) = (self.picker.take(), self.field().cloned()) else {
            return;
        };
        let path = field.pointer.as_str();
        match (&picker.purpose, &field.control, picker.selected()) {
            (PickerPurpose::Choose, Control::Choice(offers), selected) => {
                self.change(|form| match selected.and_then(|it| offers.get(it)) {
                    Some(offer) => form.choose(path, &offer.value),
                    None => form.type_text(path, picker.query.text()),
                });
                self.go_to(self.row + 1);
            }
            (PickerPurpose::Variant, _, Some(selected)) => {
                let by_hand = selected + 1 < picker.labels.len();
                self.change(|form| form.pick(path, by_hand.then_some(selected)));
            }
            (PickerPurpose::Complete(texts), _, Some(selected)) => {
                texts
                    .get(selected)
                    .into_iter()
                    .for_each(|text| self.replace_text(text));
            }
            _ => {}
        }
    }

    /// Closes the list before the field is left or the form is sent.
    /// The selected choice is taken only if a query was typed.
    pub(super) fn take_filtered_choice(&mut self) {
        let field = self.field().map(|field| field.pointer.clone());
        if self
            .picker
            .as_ref()
            .is_some_and(|it| !it.query.text().is_empty())
        {
            self.take_choice();
            field.into_iter().for_each(|pointer| self.focus(&pointer));
        }
        self.picker = None;
    }

    pub(super) fn click_choice(&mut self, row: usize) {
        let Some(picker) = &mut self.picker else {
            return;
        };
        picker.cursor.selected = row;
        match picker.purpose {
            PickerPurpose::Tick => self.tick_selected(),
            _ => self.take_choice(),
        }
    }
}

/// `area` is what the list may cover.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, state: &State, editor: &FormEditor) {
    let (Some(picker), Some(field)) = (&editor.picker, editor.field()) else {
        return;
    };
    let (theme, locale) = (&state.theme, &state.locale);
    let counts = t!(
        locale,
        "form-list-count",
        shown = picker.matches.len(),
        count = picker.labels.len()
    );
    let panel = Panel::new(super::values::name(field, locale)).aside(counts);
    let hint = match picker.purpose {
        PickerPurpose::Tick => t!(locale, "form-list-tick"),
        _ => t!(locale, "form-list-filter"),
    };
    let widest = picker
        .labels
        .iter()
        .take(200)
        .map(|it| width(it) + 2)
        .max()
        .unwrap_or(0);
    let columns = widest.clamp(width(&hint).clamp(36, 64), 64);
    let inside = canvas.dialog(area, panel, columns, picker.labels.len().min(MOST_ROWS) + 1);
    canvas.text_input(inside, &picker.query, &hint, true);
    if picker.matches.is_empty() {
        return canvas.line(
            below(inside, 1),
            Line::styled(t!(locale, "form-list-nothing"), theme.dim),
        );
    }
    let list = ScrollingList {
        cursor: &picker.cursor,
        rows: picker.matches.len(),
        select: |state, row| super::bindings::edit(state, |editor| editor.click_choice(row)),
    };
    let (mut fuzzy, chosen) = (Fuzzy::new(picker.query.text()), editor.chosen(field));
    canvas.list(below(inside, 1), list, |row| {
        let position = picker.matches[row];
        let label = &picker.labels[position];
        let mark = match (&picker.purpose, &field.control) {
            (PickerPurpose::Tick, Control::Several(_, ticked)) if ticked.contains(&position) => {
                "[x] "
            }
            (PickerPurpose::Tick, _) => "[ ] ",
            (PickerPurpose::Choose, _) if chosen == Some(position) => "● ",
            (PickerPurpose::Choose, _) => "○ ",
            _ => "",
        };
        let mut line = Line::from(Span::styled(mark, theme.accent));
        line.extend(spans::highlight(
            label,
            &fuzzy.ranges(label),
            theme.text,
            theme.found,
        ));
        line
    });
}
