use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "A-3",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Ask).unless(scope::not_an_app),
        Clause::review().unless(scope::not_an_app),
    ])],
};
