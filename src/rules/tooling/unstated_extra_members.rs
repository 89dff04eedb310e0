use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-3",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[Clause::unwritten(Source::List)])],
};
