//! How a field's name and value are written on its row.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::FormEditor;
use crate::base::i18n::Locale;
use crate::base::text::MASK;
use crate::base::text::{fit, visible};
use crate::protocol::catalog::translation::Glossary;
use crate::protocol::form::{Control, Field, FieldPlace, FieldState, Offer, typed_form};
use crate::protocol::schema::spelling;
use crate::t;
use crate::tui::State;

/// Space goes through this many choices one by one; more open a list.
pub(super) const MOST_CYCLED: usize = 4;

/// Values are cut to this width: no terminal is wider, and a value may be megabytes long.
const MOST_COLUMNS: usize = 400;

pub(super) fn name(field: &Field, locale: &Locale) -> String {
    match (&field.control, field.place) {
        (Control::AddItem, _) => t!(locale, "form-add-item"),
        (Control::AddEntry, _) => t!(locale, "form-add-entry"),
        (_, FieldPlace::Root) => t!(locale, "form-root"),
        (_, FieldPlace::Item | FieldPlace::Position) => format!("[{}]", field.name),
        _ if field.name.is_empty() => "\"\"".to_owned(),
        _ => shown(&field.name),
    }
}

pub(super) fn shown(text: &str) -> String {
    visible(&fit(text, MOST_COLUMNS)).into_owned()
}

pub(super) fn offer_label(offer: &Offer, field: &Field, glossary: &Glossary) -> String {
    let value = shown(&spelling(&offer.value));
    match offer_title(offer, field, glossary) {
        Some(title) if title != value => format!("{value} · {title}"),
        _ => value,
    }
}

fn offer_title(offer: &Offer, field: &Field, glossary: &Glossary) -> Option<String> {
    Some(shown(
        &glossary.label(&field.pointer, offer.title.as_ref()?),
    ))
}

/// The placeholder for a field that holds no text. Unset, defaulted, null and empty each look different.
pub(super) fn placeholder(field: &Field, state: &State) -> Span<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let default = field
        .about
        .default
        .as_ref()
        .map(|value| match value.as_str() {
            _ if field.secret => MASK.to_owned(),
            Some(text) if !text.is_empty() => shown(text),
            _ => shown(&value.to_string()),
        });
    match (field.state, default) {
        (FieldState::Null, _) => Span::styled("‹null›", theme.json_literal),
        (FieldState::Set, _) => Span::styled("\"\"", theme.json_string),
        (FieldState::Defaulted, default) => {
            let value = default.unwrap_or_else(|| shown(&field.text));
            Span::styled(
                t!(locale, "form-defaulted", value = value),
                theme.text.italic(),
            )
        }
        (FieldState::Unset, _) if field.control == Control::AddEntry => {
            Span::styled(t!(locale, "form-entry-name"), theme.dim)
        }
        (FieldState::Unset, Some(value)) if !field.required => {
            Span::styled(t!(locale, "form-unset-default", value = value), theme.dim)
        }
        (FieldState::Unset, _) => Span::styled("–", theme.dim),
    }
}

/// The value of a field whose text is not being edited, within `columns`.
pub(super) fn value(
    editor: &FormEditor,
    field: &Field,
    state: &State,
    columns: usize,
) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let glossary = editor.glossary(state);
    let is_sent = matches!(field.state, FieldState::Set | FieldState::Defaulted);
    let (text, style) = match &field.control {
        Control::AddItem | Control::AddEntry => return Line::default(),
        Control::Object { .. } | Control::List { .. } if field.state != FieldState::Null => {
            return group(field, &glossary, state);
        }
        _ if field.state == FieldState::Set && editor.is_masked(field) => {
            (MASK.to_owned(), theme.text)
        }
        Control::Choice(offers) if field.state != FieldState::Null => {
            let chosen = editor.chosen(field);
            let radios = radios(offers, chosen, field, &glossary, state);
            match chosen.and_then(|it| offers.get(it)) {
                None if is_sent => (shown(&field.text), theme.error),
                _ if offers.len() <= MOST_CYCLED && radios.width() <= columns => return radios,
                Some(offer) => (
                    format!("{} ▾", offer_label(offer, field, &glossary)),
                    theme.text,
                ),
                None => (unset_choice(field, state), theme.dim),
            }
        }
        Control::Several(offers, ticked) if is_sent => {
            let ticked = ticked
                .iter()
                .filter_map(|it| offers.get(*it))
                .take(MOST_COLUMNS);
            let labels: Vec<_> = ticked
                .map(|offer| shown(&typed_form(&offer.value)))
                .collect();
            (
                format!("[{}] ▾", labels.join(&t!(locale, "list-separator"))),
                theme.text,
            )
        }
        Control::Several(..) => (unset_choice(field, state), theme.dim),
        Control::Json if field.state == FieldState::Set => (shown(&field.text), theme.code),
        _ if field.state == FieldState::Set && !field.text.is_empty() => {
            (shown(&field.text), theme.text)
        }
        _ => return placeholder(field, state).into(),
    };
    Span::styled(text, style).into()
}

fn unset_choice(field: &Field, state: &State) -> String {
    let choices = field
        .about
        .label
        .as_ref()
        .map(|label| state.locale.say(label));
    format!(
        "{} ▾ {}",
        placeholder(field, state).content,
        choices.unwrap_or_default()
    )
}

fn radios(
    offers: &[Offer],
    chosen: Option<usize>,
    field: &Field,
    glossary: &Glossary,
    state: &State,
) -> Line<'static> {
    let theme = &state.theme;
    let radio = |(position, offer): (usize, &Offer)| {
        let label = offer_title(offer, field, glossary)
            .unwrap_or_else(|| offer_label(offer, field, glossary));
        match chosen == Some(position) {
            true => Span::styled(format!("● {label}  "), theme.strong),
            false => Span::styled(format!("○ {label}  "), theme.dim),
        }
    };
    let mut line: Line = offers
        .iter()
        .take(MOST_CYCLED)
        .enumerate()
        .map(radio)
        .collect();
    if field.state == FieldState::Unset && field.about.default.is_some() && !field.required {
        let value = field
            .about
            .default
            .iter()
            .map(|it| typed_form(it))
            .collect::<String>();
        line.push_span(Span::styled(
            t!(state.locale, "form-default", value = shown(&value)),
            theme.dim,
        ));
    }
    line
}

fn group(field: &Field, glossary: &Glossary, state: &State) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut line = Line::default();
    let style: Style = if field.state == FieldState::Unset {
        theme.dim
    } else {
        theme.text
    };
    if let Some(variants) = &field.variants {
        let current = variants.alternatives.get(variants.current);
        let label = current.map(|it| locale.say(&it.label)).unwrap_or_default();
        let label = shown(&glossary.label(&field.pointer, &label));
        let (position, count) = (variants.current + 1, variants.alternatives.len());
        let style = if field.state == FieldState::Unset {
            style
        } else {
            theme.strong
        };
        line.push_span(Span::styled(format!("◂ {label} ▸"), style));
        line.push_span(Span::styled(format!(" {position}/{count}  "), theme.dim));
    }
    let has_default = field.about.default.is_some();
    line.push_span(match (&field.control, field.state) {
        (_, FieldState::Defaulted) if has_default => placeholder(field, state),
        (Control::List { length: 0, .. }, FieldState::Set | FieldState::Defaulted) => {
            Span::styled("[]", style)
        }
        (
            Control::List {
                length,
                tuple: false,
                ..
            },
            FieldState::Set,
        ) => Span::styled(t!(locale, "form-items", count = *length), theme.dim),
        (_, FieldState::Unset) if field.variants.is_none() => placeholder(field, state),
        _ => Span::default(),
    });
    line
}
