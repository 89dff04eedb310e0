use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-9",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::unwritten(Source::List)])],
};
