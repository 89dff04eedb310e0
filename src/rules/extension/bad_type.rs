use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "E-3",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Project).unless(scope::not_an_extension)
    ])],
};
