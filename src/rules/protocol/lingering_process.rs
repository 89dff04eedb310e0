use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-15",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Ask)])],
};
