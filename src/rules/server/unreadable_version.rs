use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-7",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::List),
        Clause::unwritten(Source::Project),
    ])],
};
