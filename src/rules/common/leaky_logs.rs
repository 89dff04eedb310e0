use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-6",
    kinds: &[Kind::Static],
    parts: &[
        Part::warning(&[Clause::unwritten(Source::Traffic)]),
        Part::convention(&[Clause::unwritten(Source::Traffic)]),
        Part::convention(&[Clause::review()]),
    ],
};
