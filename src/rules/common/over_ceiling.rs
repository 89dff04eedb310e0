use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-21",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[Clause::unwritten(Source::List)])],
};
