use super::Runtime;
use crate::tui::Event;
use crate::tui::screens::cost::CostEffect;

pub fn execute(runtime: &mut Runtime, effect: CostEffect) {
    runtime.compute(move || Event::Cost(effect.compute()));
}
