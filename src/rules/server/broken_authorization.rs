use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-5",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[
        Part::error(&[Clause::unwritten(Source::Ask)]),
        Part::convention(&[Clause::review()]),
    ],
};
