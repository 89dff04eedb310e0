use ratatui::layout::Rect;

use crate::tui::keymap::KeyGroup;
use crate::tui::{Canvas, Notice, Pane, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[];

#[derive(Debug, Default)]
pub struct Model {}

pub fn notice(_state: &mut State, _notice: &Notice) {}

pub struct PresentationScreen;

impl Pane for PresentationScreen {
    fn draw(&self, _state: &State, _canvas: &mut Canvas, _area: Rect) {}

    fn keys(&self, _state: &State) -> Vec<&'static KeyGroup> {
        Vec::new()
    }
}
