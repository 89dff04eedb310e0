use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-25",
    kinds: &[Kind::Static],
    parts: &[Part::error(&[
        Clause::unwritten(Source::List),
        Clause::unwritten(Source::Traffic),
    ])],
};
