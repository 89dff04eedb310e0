use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-5",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::List)])],
};
