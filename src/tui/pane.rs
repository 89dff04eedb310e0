//! What a screen and a dialog have in common.

use ratatui::layout::Rect;

use super::keymap::KeyGroup;
use super::report_subject::{ReportSubject, ReportedServer};
use super::widgets::form::FormEditor;
use super::widgets::viewer::Viewer;
use super::{Canvas, Input, Motion, State};

/// A pane holds nothing: its data is a field of [`State`], so it outlives being closed.
pub trait Pane: Sync {
    /// A dialog is given the whole body, and draws itself in the middle of it.
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect);

    /// The pane's key groups, in order of priority. The global ones are added after them.
    fn keys(&self, state: &State) -> Vec<&'static KeyGroup>;

    /// Whether a dialog dims what is under it.
    fn covers(&self) -> bool {
        true
    }

    /// The viewer that has the focus, if one has.
    fn viewer<'a>(&self, _state: &'a State) -> Option<&'a Viewer> {
        None
    }

    fn viewer_mut<'a>(&self, _state: &'a mut State) -> Option<&'a mut Viewer> {
        None
    }

    /// While a text field has the focus, letters go to [`Pane::input`] and never to a binding.
    fn is_typing(&self, _state: &State) -> bool {
        false
    }

    fn input(&self, _state: &mut State, _input: Input) {}

    /// Handles the keys of [`MOVE`](super::keymap::MOVE), and the wheel where no other region takes it.
    fn moved(&self, _state: &mut State, _motion: Motion) {}

    /// The form that has the focus, for the keys that all forms share.
    fn form<'a>(&self, _state: &'a State) -> Option<&'a FormEditor> {
        None
    }

    fn form_mut<'a>(&self, _state: &'a mut State) -> Option<&'a mut FormEditor> {
        None
    }

    /// Called after each key that went to the pane's form.
    fn form_changed(&self, _state: &mut State) {}

    /// Whether Esc does anything. A screen that implements [`Pane::back`] says when.
    fn can_go_back(&self, state: &State) -> bool {
        !state.screens.dialogs.is_empty()
    }

    /// Handles Esc. A dialog that overrides this must close itself.
    fn back(&self, state: &mut State) {
        state.close_dialog();
    }

    /// What a report written from this screen is about, once that is judged.
    fn report_subject(&self, state: &State) -> Option<ReportSubject> {
        ReportedServer::of(&state.inspection).map(ReportSubject::Server)
    }

    /// Tells one pane from another.
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}
