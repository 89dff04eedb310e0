use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-11",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[
        Part::convention(&[Clause::unwritten(Source::List)]),
        Part::warning(&[Clause::unwritten(Source::Probe)]),
        Part::convention(&[Clause::unwritten(Source::Probe)]),
    ],
};
