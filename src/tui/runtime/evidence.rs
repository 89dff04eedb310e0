use super::Runtime;
use crate::tui::features::evidence::Effect;

pub fn execute(_runtime: &mut Runtime, effect: Effect) {
    match effect {}
}
