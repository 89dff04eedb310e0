use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-9",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Ask)])],
};
