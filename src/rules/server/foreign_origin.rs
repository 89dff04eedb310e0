use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-22",
    kinds: &[Kind::Static],
    parts: &[Part::warning(&[Clause::unwritten(Source::Ask)])],
};
