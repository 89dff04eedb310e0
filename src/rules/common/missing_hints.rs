use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-15",
    kinds: &[Kind::Static],
    parts: &[
        Part::convention(&[Clause::unwritten(Source::List)]),
        Part::convention(&[Clause::review()]),
    ],
};
