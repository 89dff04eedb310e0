use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-8",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[Clause::unwritten(Source::Traffic)])],
};
