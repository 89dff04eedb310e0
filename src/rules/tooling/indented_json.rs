use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-11",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Traffic)])],
};
