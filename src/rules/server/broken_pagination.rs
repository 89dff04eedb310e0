use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-12",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[
        Part::error(&[Clause::unwritten(Source::List)]),
        Part::warning(&[Clause::unwritten(Source::Ask)]),
    ],
};
