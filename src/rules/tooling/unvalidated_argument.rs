use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-5",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Probe)])],
};
