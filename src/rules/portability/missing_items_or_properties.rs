use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-4",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::List)])],
};
