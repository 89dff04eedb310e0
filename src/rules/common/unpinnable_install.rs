use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-7",
    kinds: &[Kind::Static, Kind::Gate],
    parts: &[
        Part::convention(&[Clause::unwritten(Source::Project)]),
        Part::convention(&[Clause::unwritten(Source::Gate)]),
    ],
};
