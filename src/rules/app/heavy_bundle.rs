use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "A-5",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Ask).unless(scope::not_an_app),
        Clause::review().unless(scope::not_an_app),
    ])],
};
