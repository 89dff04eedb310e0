use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-1",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::List),
        Clause::unwritten(Source::Project),
    ])],
};
