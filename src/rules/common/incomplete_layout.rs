use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-18",
    kinds: &[Kind::Static],
    parts: &[
        Part::convention(&[Clause::unwritten(Source::Project)]),
        Part::convention(&[Clause::unwritten(Source::Project)]),
    ],
};
