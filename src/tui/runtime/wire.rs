use super::Runtime;
use crate::tui::screens::wire::Effect;

pub fn execute(_runtime: &mut Runtime, effect: Effect) {
    match effect {}
}
