use super::Runtime;
use crate::tui::features::watch::Effect;

pub fn execute(_runtime: &mut Runtime, effect: Effect) {
    match effect {}
}
