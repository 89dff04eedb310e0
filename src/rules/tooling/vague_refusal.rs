use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-6",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Probe)]).also(Level::Convention)],
};
