use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-3",
    kinds: &[Kind::Static],
    parts: &[
        Part::convention(&[
            Clause::unwritten(Source::List),
            Clause::unwritten(Source::Project),
        ]),
        Part::warning(&[Clause::unwritten(Source::List)]),
    ],
};
