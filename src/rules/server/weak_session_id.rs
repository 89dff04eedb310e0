use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-18",
    kinds: &[Kind::Static],
    parts: &[Part::warning(&[Clause::unwritten(Source::Ask)])],
};
