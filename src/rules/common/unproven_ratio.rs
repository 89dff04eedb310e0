use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-22",
    kinds: &[Kind::Gate],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Project),
        Clause::unwritten(Source::Gate),
    ])],
};
