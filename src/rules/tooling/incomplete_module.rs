use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-14",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::unwritten(Source::Project)])],
};
