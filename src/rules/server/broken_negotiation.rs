use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-14",
    kinds: &[Kind::Dynamic],
    parts: &[
        Part::warning(&[Clause::unwritten(Source::Ask)]),
        Part::convention(&[Clause::unwritten(Source::Ask)]),
    ],
};
