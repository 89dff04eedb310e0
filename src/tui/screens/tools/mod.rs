use ratatui::layout::Rect;

use crate::tui::keymap::KeyGroup;
use crate::tui::{Canvas, Notice, Pane, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[];

#[derive(Debug, Default)]
pub struct Model {}

pub fn notice(_state: &mut State, _notice: &Notice) {}

pub struct ToolsScreen;

impl Pane for ToolsScreen {
    fn draw(&self, _state: &State, _canvas: &mut Canvas, _area: Rect) {}

    fn keys(&self, _state: &State) -> Vec<&'static KeyGroup> {
        Vec::new()
    }
}
impl State {
    /// The index in the catalog of the tool that the operator has selected.
    pub fn selected_tool(&self) -> Option<usize> {
        (!self.catalog.tools.entries.is_empty()).then_some(0)
    }

    /// Shows a tool on the Tools screen, scrolled to the place in its definition.
    pub fn show_tool(&mut self, _index: usize, _pointer: Option<&str>) {}
}
