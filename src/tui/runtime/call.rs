use super::Runtime;
use crate::tui::screens::call::Effect;

pub fn execute(_runtime: &mut Runtime, effect: Effect) {
    match effect {}
}
