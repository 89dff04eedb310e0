use super::Runtime;
use crate::tui::features::login::Effect;

pub fn execute(_runtime: &mut Runtime, effect: Effect) {
    match effect {}
}
