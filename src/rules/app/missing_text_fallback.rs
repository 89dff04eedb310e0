use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "A-1",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Traffic).unless(scope::not_an_app)
    ])],
};
