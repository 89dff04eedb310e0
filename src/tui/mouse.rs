//! Clicks, the wheel and the dragging of a split, over the regions that the last frame marked.

use std::cell::RefCell;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::widgets::canvas::{Hotspot, Reaction};
use super::{Effect, Motion, State};
use crate::msg;

const ROWS_A_NOTCH: usize = 3;

#[derive(Debug)]
pub struct MouseModel {
    pub captured: bool,
    pub(super) hotspots: RefCell<Vec<Hotspot>>,
    /// The area whose split is being dragged.
    dragging: Option<Rect>,
}

impl MouseModel {
    pub fn new(captured: bool) -> Self {
        Self {
            captured,
            hotspots: RefCell::default(),
            dragging: None,
        }
    }
}

pub fn toggle(state: &mut State) {
    state.mouse.captured ^= true;
    state.request(Effect::CaptureMouse(state.mouse.captured));
    state.tell(if state.mouse.captured {
        msg!("toast-mouse-captured")
    } else {
        msg!("toast-mouse-released")
    });
}

pub fn update(state: &mut State, event: MouseEvent) {
    let position = Position::new(event.column, event.row);
    let hotspots = state.mouse.hotspots.borrow().clone();
    let under = hotspots
        .iter()
        .rev()
        .filter(|hotspot| hotspot.area.contains(position));
    let under = under.map(|hotspot| hotspot.reaction);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => click(state, under),
        MouseEventKind::ScrollUp => scroll(state, under, Motion::Up(ROWS_A_NOTCH)),
        MouseEventKind::ScrollDown => scroll(state, under, Motion::Down(ROWS_A_NOTCH)),
        MouseEventKind::Drag(MouseButton::Left) => {
            if let Some(area) = state.mouse.dragging {
                let share =
                    f64::from(event.column.saturating_sub(area.x)) / f64::from(area.width.max(1));
                state.splits.insert(state.screens.shown, share);
            }
        }
        MouseEventKind::Up(_) => state.mouse.dragging = None,
        _ => {}
    }
}

fn click(state: &mut State, mut under: impl Iterator<Item = Reaction>) {
    state.toast = None;
    match under.find(|reaction| !matches!(reaction, Reaction::Wheel(_))) {
        Some(Reaction::Click(select, index)) => select(state, index),
        Some(Reaction::Press(run)) => run(state),
        Some(Reaction::Split(area)) => state.mouse.dragging = Some(area),
        Some(Reaction::Wheel(_)) | None => {}
    }
}

fn scroll(state: &mut State, mut under: impl Iterator<Item = Reaction>, motion: Motion) {
    match under.find(|reaction| matches!(reaction, Reaction::Wheel(_))) {
        Some(Reaction::Wheel(scroll)) => scroll(state, motion),
        _ => state.focused_pane().moved(state, motion),
    }
}
