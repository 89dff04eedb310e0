use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-15",
    kinds: &[Kind::Dynamic],
    parts: &[
        Part::warning(&[Clause::unwritten(Source::Ask)]),
        Part::convention(&[Clause::review()]),
    ],
};
