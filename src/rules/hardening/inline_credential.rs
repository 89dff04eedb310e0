use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "H-3",
    kinds: &[Kind::Static],
    parts: &[Part::warning(&[
        Clause::unwritten(Source::Config),
        Clause::unwritten(Source::Project),
    ])],
};
