use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-23",
    kinds: &[Kind::Static],
    parts: &[Part::error(&[Clause::unwritten(Source::Ask)])],
};
