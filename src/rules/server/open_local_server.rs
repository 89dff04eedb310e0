use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-16",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Ask),
        Clause::review(),
    ])],
};
