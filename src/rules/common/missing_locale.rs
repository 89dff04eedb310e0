use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-20",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[
        Part::convention(&[Clause::unwritten(Source::Project)]),
        Part::convention(&[
            Clause::unwritten(Source::Ask),
            Clause::unwritten(Source::Probe),
        ]),
    ],
};
