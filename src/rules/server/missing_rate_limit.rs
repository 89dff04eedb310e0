use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-24",
    kinds: &[Kind::Static],
    parts: &[
        Part::warning(&[Clause::unwritten(Source::Traffic)]),
        Part::convention(&[Clause::unwritten(Source::List), Clause::review()]),
    ],
};
