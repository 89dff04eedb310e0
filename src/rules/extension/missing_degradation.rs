use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "E-2",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::unwritten(Source::Project).unless(scope::not_an_extension),
        Clause::unwritten(Source::Ask).unless(scope::not_an_extension),
    ])],
};
