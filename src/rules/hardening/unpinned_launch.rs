use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "H-11",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::unwritten(Source::Config)])],
};
