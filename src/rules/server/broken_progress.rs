use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-13",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[Part::warning(&[Clause::unwritten(Source::Traffic)])],
};
