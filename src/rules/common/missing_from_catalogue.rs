use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-14",
    kinds: &[Kind::Gate, Kind::Dynamic],
    parts: &[Part::convention(&[Clause::unwritten(Source::Gate)])],
};
