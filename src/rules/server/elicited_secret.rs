use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-27",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::Traffic)])],
};
