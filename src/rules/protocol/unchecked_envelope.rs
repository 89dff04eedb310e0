use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-11",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::Ask)])],
};
