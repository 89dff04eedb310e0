use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-12",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[Clause::unwritten(Source::List)])],
};
