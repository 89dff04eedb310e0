use super::Runtime;
use crate::tui::screens::prompts::Effect;

pub fn execute(_runtime: &mut Runtime, effect: Effect) {
    match effect {}
}
