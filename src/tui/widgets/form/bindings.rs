//! The keys of a form. None is a bare letter, and all of them pass through tmux and SSH.

use serde_json::Value;

use super::FormEditor;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::form::{Control, Field, FieldPlace, Form};
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::{Input, Motion, State};

pub static FORM: KeyGroup = KeyGroup {
    name: "form",
    bindings: &[
        bind("form-next", "tab", |state| edit(state, |it| it.turn(true))),
        bind("form-previous", "shift+tab", |state| {
            edit(state, |it| it.turn(false))
        }),
        bind("form-enter", "enter", |state| {
            edit(state, FormEditor::enter)
        }),
        bind("form-down", "down", |state| {
            edit(state, |it| it.step(false))
        }),
        bind("form-up", "up", |state| edit(state, |it| it.step(true))),
        bind("form-raw", "ctrl+r", toggle_raw).footer(),
        bind("form-example", "ctrl+g", fill_example).footer(),
        bind("form-unset", "ctrl+d", unset).when(|state| has(state, is_value)),
        bind("form-rename", "f9", ask_new_name).when(|state| has(state, Field::is_renamable)),
        bind("form-null", "ctrl+n", set_null)
            .when(|state| has(state, |it| is_value(it) && it.nullable)),
        bind("form-empty", "ctrl+l", set_empty).when(|state| has(state, is_value)),
        bind("form-variant", "ctrl+t", list_variants)
            .when(|state| has(state, |it| it.variants.is_some())),
        bind("form-offers", "ctrl+space f3", list_offers).when(has_offers),
        bind("form-line", "ctrl+j alt+enter", |state| {
            edit(state, FormEditor::break_line)
        })
        .when(|state| has(state, Field::takes_text)),
        bind("form-editor", "ctrl+e", open_editor).when(|state| has(state, Field::takes_text)),
        bind("form-move-up", "shift+up alt+up", |state| {
            move_item(state, true)
        })
        .when(|state| has(state, |it| it.place == FieldPlace::Item && !it.is_add_row())),
        bind("form-move-down", "shift+down alt+down", |state| {
            move_item(state, false)
        })
        .when(|state| has(state, |it| it.place == FieldPlace::Item && !it.is_add_row())),
        bind("form-undo", "ctrl+u", |state| travel(state, Form::undo)),
        bind("form-redo", "ctrl+y", |state| travel(state, Form::redo)),
        bind("form-reveal", "ctrl+v f7", |state| {
            edit(state, |it| it.revealed ^= true)
        })
        .when(has_secrets),
        bind("form-reset", "f8", |state| {
            edit(state, |it| it.change(Form::reset))
        }),
    ],
};

pub static LIST: KeyGroup = KeyGroup {
    name: "form-list",
    bindings: &[
        bind("form-list-take", "enter", |state| {
            edit(state, FormEditor::take_choice)
        })
        .footer(),
        bind("form-list-down", "down", |state| {
            scroll_list(state, Motion::Down(1))
        }),
        bind("form-list-up", "up", |state| {
            scroll_list(state, Motion::Up(1))
        }),
        bind("form-list-page-down", "pagedown", |state| {
            scroll_list(state, Motion::PageDown)
        }),
        bind("form-list-page-up", "pageup", |state| {
            scroll_list(state, Motion::PageUp)
        }),
        bind("form-list-next", "tab", |state| {
            edit(state, |it| it.turn(true))
        }),
    ],
};

/// The text of a field, on its way to the operator's editor or back.
#[derive(Debug)]
pub struct FieldText {
    pub pane: &'static str,
    pub pointer: String,
    pub text: String,
    pub is_json: bool,
}

/// The key group in force for this form.
pub fn keys(editor: &FormEditor) -> &'static KeyGroup {
    if editor.picker.is_some() {
        &LIST
    } else {
        &FORM
    }
}

/// For the [`Pane::input`](crate::tui::Pane::input) of a pane that hosts a form.
pub fn input(state: &mut State, input: Input) {
    let locale = state.locale.clone();
    edit(state, |editor| editor.input(input, &locale));
}

/// What the operator's editor gave back. The form may have lost the focus meanwhile, to a question.
pub fn take_edited(state: &mut State, edited: &FieldText) {
    let FieldText { pointer, text, .. } = edited;
    let panes = state
        .screens
        .dialogs
        .iter()
        .copied()
        .chain([state.shown_pane()]);
    let Some(pane) = panes.into_iter().find(|it| it.name() == edited.pane) else {
        return;
    };
    if let Some(editor) = pane
        .form_mut(state)
        .filter(|it| it.form.field(pointer).is_some())
    {
        editor.focus(pointer);
        editor.replace_text(text);
        pane.form_changed(state);
    }
}

pub(super) fn edit(state: &mut State, change: impl FnOnce(&mut FormEditor)) {
    let pane = state.focused_pane();
    if let Some(editor) = pane.form_mut(state) {
        change(editor);
        pane.form_changed(state);
    }
}

fn edit_and_tell(state: &mut State, change: impl FnOnce(&mut FormEditor) -> Option<Message>) {
    let mut remark = None;
    edit(state, |editor| remark = change(editor));
    remark.into_iter().for_each(|remark| state.warn(remark));
}

fn edit_field(state: &mut State, change: impl FnOnce(&mut FormEditor, &Field) -> Option<Message>) {
    edit_and_tell(state, |editor| {
        editor.field().cloned().and_then(|it| change(editor, &it))
    });
}

fn focused(state: &State) -> Option<&FormEditor> {
    state.focused_pane().form(state)
}

fn has(state: &State, test: impl FnOnce(&Field) -> bool) -> bool {
    focused(state).and_then(FormEditor::field).is_some_and(test)
}

fn is_value(field: &Field) -> bool {
    field.place != FieldPlace::Root && !field.is_add_row()
}

fn has_offers(state: &State) -> bool {
    has(state, |it| {
        matches!(it.control, Control::Choice(_) | Control::Several(..))
    }) || focused(state).is_some_and(|editor| !editor.suggestions().is_empty())
}

fn has_secrets(state: &State) -> bool {
    focused(state).is_some_and(|editor| editor.form.fields().iter().any(|it| it.secret))
}

fn toggle_raw(state: &mut State) {
    edit_and_tell(state, |editor| {
        let problem = editor.change(Form::toggle_raw).err()?;
        Some(msg!("form-stays-raw", problem = problem))
    });
}

fn fill_example(state: &mut State) {
    edit_and_tell(state, |editor| {
        (!editor.change(Form::fill_example)).then(|| msg!("form-no-example"))
    });
}

fn unset(state: &mut State) {
    edit_field(state, |editor, field| {
        let take_away = if field.is_removable() {
            Form::remove
        } else {
            Form::unset
        };
        editor.change(|form| take_away(form, &field.pointer));
        None
    });
}

fn ask_new_name(state: &mut State) {
    if let Some(field) = focused(state).and_then(FormEditor::field) {
        let name = field.name.clone();
        let text = msg!("form-rename-text", name = &name);
        state.ask_text(msg!("form-rename-title"), text, &name, rename);
    }
}

fn rename(state: &mut State, name: String) {
    edit_field(state, |editor, field| {
        // The field is checked again, since a reload may have moved the focus while the name was typed.
        field.is_renamable().then_some(())?;
        let renamed = editor.change(|form| form.rename(&field.pointer, &name));
        renamed.map(|pointer| editor.focus(&pointer)).err()
    });
}

fn set_null(state: &mut State) {
    edit_field(state, |editor, field| {
        editor.change(|form| form.choose(&field.pointer, &Value::Null));
        None
    });
}

fn set_empty(state: &mut State) {
    edit_field(state, |editor, field| {
        (!editor.change(|form| form.set_empty(&field.pointer))).then(|| msg!("form-no-empty"))
    });
}

fn move_item(state: &mut State, upward: bool) {
    edit_field(state, |editor, field| {
        let moved = editor.form.move_item(&field.pointer, upward)?;
        editor.focus(&moved);
        None
    });
}

fn travel(state: &mut State, step: fn(&mut Form) -> Option<String>) {
    edit(state, |editor| {
        if let Some(pointer) = editor.change(step) {
            editor.focus(&pointer);
        }
    });
}

fn list_variants(state: &mut State) {
    let locale = state.locale.clone();
    edit(state, |editor| editor.list_variants(&locale));
}

fn list_offers(state: &mut State) {
    let locale = state.locale.clone();
    edit(state, |editor| editor.list_offers(&locale));
}

fn scroll_list(state: &mut State, motion: Motion) {
    edit(state, |editor| {
        editor
            .picker
            .iter_mut()
            .for_each(|picker| picker.moved(motion))
    });
}

fn open_editor(state: &mut State) {
    let pane = state.focused_pane().name();
    let request = focused(state).and_then(|editor| {
        let field = editor.field()?;
        Some(FieldText {
            pane,
            pointer: field.pointer.clone(),
            text: editor.text.text(),
            is_json: field.control == Control::Json,
        })
    });
    request.into_iter().for_each(|text| state.request(text));
}
