//! The rules that only a person can judge.

use crate::rules::prelude::*;

pub static FOREIGN_TOKEN: Rule = Rule {
    id: "S-8",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::review()])],
};

pub static CONFUSED_PROXY: Rule = Rule {
    id: "S-9",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::review()])],
};

pub static UNCHECKED_FETCH: Rule = Rule {
    id: "S-10",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::review()])],
};

pub static MIXED_ISSUERS: Rule = Rule {
    id: "S-17",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::review()])],
};

pub static UNSANDBOXED_PROXY: Rule = Rule {
    id: "S-21",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[Clause::review()])],
};

pub static GLOBAL_EFFECTS: Rule = Rule {
    id: "E-5",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[
        Clause::review().unless(scope::not_an_extension)
    ])],
};

pub static BLOCKING_HOOK: Rule = Rule {
    id: "E-6",
    kinds: &[Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::review().unless(scope::not_an_extension)
    ])],
};

pub static INACCESSIBLE_UI: Rule = Rule {
    id: "A-4",
    kinds: &[Kind::Static, Kind::Gate],
    parts: &[Part::convention(&[
        Clause::review().unless(scope::not_an_app)
    ])],
};

pub static UNCONFIRMED_ACTION: Rule = Rule {
    id: "A-7",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[
        Clause::review().unless(scope::not_an_app)
    ])],
};
