use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-9",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Traffic)])],
};
