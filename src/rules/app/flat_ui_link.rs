use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "A-6",
    kinds: &[Kind::Static, Kind::Gate],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::List).unless(scope::not_an_app)
    ])],
};
