use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-11",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[
        Part::error(&[Clause::unwritten(Source::Traffic)]),
        Part::warning(&[
            Clause::unwritten(Source::Traffic),
            Clause::unwritten(Source::Ask),
        ]),
    ],
};
