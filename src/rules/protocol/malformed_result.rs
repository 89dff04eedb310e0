use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-16",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::Traffic)])],
};
