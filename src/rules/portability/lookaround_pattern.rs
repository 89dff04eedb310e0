use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-7",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::List)])],
};
