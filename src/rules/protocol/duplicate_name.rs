use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-6",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::List)])],
};
