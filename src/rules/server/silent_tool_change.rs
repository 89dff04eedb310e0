use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-6",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[
        Clause::unwritten(Source::Traffic),
        Clause::unwritten(Source::Ask),
    ])],
};
