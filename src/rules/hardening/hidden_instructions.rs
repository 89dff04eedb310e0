use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "H-6",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[Clause::unwritten(Source::List)]).also(Level::Warning)],
};
