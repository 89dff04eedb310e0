//! The lines under a form that tell of its focused field, and of the keys that it answers to.

use ratatui::text::{Line, Span};

use super::FormEditor;
use super::values::{MOST_CYCLED, shown};
use crate::base::text::{fit, visible_lines};
use crate::protocol::form::{Control, Field, FieldPlace, FieldState, typed_form};
use crate::t;
use crate::tui::State;
use crate::tui::widgets::spans;

/// At most `height` lines: the description, then type, bounds and examples, then keys.
pub(super) fn lines(
    editor: &FormEditor,
    state: &State,
    columns: usize,
    height: usize,
) -> Vec<Line<'static>> {
    let Some(field) = editor.field() else {
        return Vec::new();
    };
    let separator = Span::styled(" · ", state.theme.border);
    let mut facts = spans::flow(facts(editor, field, state), &separator, columns);
    facts.truncate(height.saturating_sub(2).clamp(1, 2));
    let room = height.saturating_sub(facts.len() + 1).max(1);
    let mut lines = description(editor, field, state, columns, room);
    lines.append(&mut facts);
    if lines.len() < height {
        lines.resize(height - 1, Line::default());
        lines.push(hints(editor, field, state, columns));
    } else if let Some(last) = lines.pop() {
        let room = columns.saturating_sub(last.width() + 2).max(columns / 4);
        lines.push(spans::justify(
            last,
            hints(editor, field, state, room),
            columns,
        ));
    }
    lines
}

/// How many lines would show all that the wordiest field says.
pub(super) fn wanted_height(editor: &FormEditor, state: &State, columns: usize) -> usize {
    let fields = editor.form.fields().iter().take(200);
    let longest = fields
        .filter_map(|it| editor.description(it, state))
        .map(|it| it.text.chars().count())
        .max();
    2 + longest.map_or(0, |length| length / (columns * 9 / 10).max(1) + 1)
}

fn description(
    editor: &FormEditor,
    field: &Field,
    state: &State,
    columns: usize,
    height: usize,
) -> Vec<Line<'static>> {
    let about = &field.about;
    let is_only_the_name = |title: &&str| title.replace(' ', "_").eq_ignore_ascii_case(&field.name);
    let title = about
        .title
        .as_deref()
        .filter(|title| !is_only_the_name(title));
    let title = || editor.glossary(state).shown(&field.pointer, Some(title?));
    let Some(shown) = editor.description(field, state).or_else(title) else {
        return Vec::new();
    };
    let text = fit(shown.text.trim(), columns * (height + 1)).into_owned();
    let flowing = visible_lines(&text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let mut lines = spans::paragraph(&flowing, state.theme.text, columns);
    if lines.len() > height {
        lines.truncate(height);
        lines
            .last_mut()
            .into_iter()
            .for_each(|last| last.push_span(" …"));
    }
    lines
}

fn facts(editor: &FormEditor, field: &Field, state: &State) -> Vec<Span<'static>> {
    let (theme, locale, about) = (&state.theme, &state.locale, &field.about);
    let dim = |text: String| Span::styled(text, theme.dim);
    let mut facts = Vec::from_iter(
        about
            .label
            .iter()
            .map(|it| Span::styled(locale.say(it), theme.code)),
    );
    if matches!(field.place, FieldPlace::Member | FieldPlace::Discriminator) {
        facts.push(dim(if field.required {
            t!(locale, "form-required")
        } else {
            t!(locale, "form-optional")
        }));
    }
    let described = editor.description(field, state);
    facts.extend(described.and_then(|it| state.translation_mark(&it, locale)));
    facts.extend(
        about
            .deprecated
            .then(|| Span::styled(t!(locale, "form-deprecated"), theme.warning)),
    );
    if let Some(default) = about.default.as_ref().filter(|_| !editor.is_masked(field)) {
        facts.push(dim(t!(
            locale,
            "form-default",
            value = shown(&default.to_string())
        )));
    }
    facts.extend(about.bounds.iter().map(|bound| dim(locale.say(bound))));
    let default = about.default.as_deref().map(typed_form);
    let mut examples = editor.suggestions();
    if !matches!(field.control, Control::Text(_)) {
        examples.extend(about.examples.iter().map(|it| typed_form(it)));
    }
    examples.retain(|it| Some(it) != default.as_ref());
    let examples: Vec<_> = examples.iter().take(6).map(|it| shown(it)).collect();
    facts.extend(
        (!examples.is_empty()).then(|| dim(t!(locale, "form-examples", values = examples))),
    );
    facts
}

/// The keys that are worth knowing at this field, the best first, as far as they fit.
fn hints(editor: &FormEditor, field: &Field, state: &State, columns: usize) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let (space, arrows) = (|| t!(locale, "keyname-space"), || "←→".to_owned());
    let key = |action| state.key_for(action);
    let mut hints = Vec::new();
    match &field.control {
        Control::Choice(offers) if offers.len() == 1 => {}
        Control::Choice(offers) if offers.len() <= MOST_CYCLED => {
            hints.push((arrows(), t!(locale, "form-hint-choose")));
        }
        Control::Choice(_) | Control::Several(..) => {
            hints.push((space(), t!(locale, "form-hint-choose")))
        }
        Control::Object { unfolded: false }
        | Control::List {
            tuple: true,
            unfolded: false,
            ..
        } => {
            hints.push((space(), t!(locale, "form-hint-unfold")));
        }
        Control::List { tuple: false, .. } => hints.push((space(), t!(locale, "form-hint-add"))),
        Control::AddItem | Control::AddEntry => {
            hints.push((key("form-enter"), t!(locale, "form-hint-add")))
        }
        _ => {}
    }
    let is_value = field.place != FieldPlace::Root && !field.is_add_row();
    let is_item = field.place == FieldPlace::Item && is_value;
    let takes_string = field.about.takes_string && field.takes_text();
    let possible = [
        (
            editor.completion().is_some(),
            "→".to_owned(),
            t!(locale, "form-hint-complete"),
        ),
        (
            editor.suggestions().len() > 1,
            key("form-offers"),
            t!(locale, "form-hint-suggestions"),
        ),
        (
            field.variants.is_some(),
            key("form-variant"),
            t!(locale, "form-hint-variant"),
        ),
        (
            field.secret,
            key("form-reveal"),
            t!(locale, "form-hint-reveal"),
        ),
        (
            field.is_removable(),
            key("form-unset"),
            t!(locale, "form-hint-remove"),
        ),
        (
            field.is_renamable(),
            key("form-rename"),
            t!(locale, "form-hint-rename"),
        ),
        (is_item, key("form-move-up"), t!(locale, "form-hint-move")),
        (
            is_value && !field.is_removable() && field.state != FieldState::Unset,
            key("form-unset"),
            t!(locale, "form-hint-unset"),
        ),
        (
            is_value && field.nullable && field.state != FieldState::Null,
            key("form-null"),
            "null".to_owned(),
        ),
        (
            takes_string && is_value && field.state == FieldState::Unset,
            key("form-empty"),
            "\"\"".to_owned(),
        ),
        (
            takes_string || field.control == Control::Json,
            key("form-editor"),
            t!(locale, "form-hint-editor"),
        ),
        (
            takes_string && is_value,
            key("form-line"),
            t!(locale, "form-hint-line"),
        ),
    ];
    hints.extend(
        possible
            .into_iter()
            .filter(|hint| hint.0)
            .map(|(_, key, label)| (key, label)),
    );
    let mut line = Line::default();
    for (key, label) in hints {
        let hint = [
            Span::styled(key, theme.accent),
            Span::styled(format!(" {label}   "), theme.dim),
        ];
        if line.width() + hint.iter().map(Span::width).sum::<usize>() <= columns + 3 {
            line.extend(hint);
        }
    }
    line.spans
        .last_mut()
        .into_iter()
        .for_each(|it| it.content = it.content.trim_end().to_owned().into());
    line
}
