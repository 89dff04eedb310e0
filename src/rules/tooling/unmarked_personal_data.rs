use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-13",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[Clause::unwritten(Source::List)])],
};
