use crate::tui::keymap::KeyGroup;
use crate::tui::{Notice, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[];

#[derive(Debug, Default)]
pub struct Model {}

#[derive(Debug)]
pub enum Event {}

#[derive(Debug)]
pub enum Effect {}

pub fn update(_state: &mut State, event: Event) {
    match event {}
}

pub fn notice(_state: &mut State, _notice: &Notice) {}
