use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "H-8",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::Probe)]).also(Level::Warning)],
};
