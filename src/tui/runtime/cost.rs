use super::Runtime;
use crate::tui::Event;
use crate::tui::screens::cost::Effect;

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    runtime.compute(move || Event::Cost(effect.compute()));
}
