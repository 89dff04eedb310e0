use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-4",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::List)])],
};
