use crate::rules::evidence::Project;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "E-2",
    kinds: &[Kind::Static, Kind::Dynamic],
    parts: &[Part::convention(&[
        Clause::project(declared).unless(scope::not_an_extension),
        Clause::unwritten(Source::Ask).unless(scope::not_an_extension),
    ])],
};

fn declared(_: &Evidence, project: &Project) -> Outcome {
    project.judge_manifest(|manifest| {
        let is_missing = manifest.value["graceful_degradation"] != true;
        let at = manifest.locate("/graceful_degradation");
        Outcome::checked(is_missing.then(|| at.finding(msg!("rule-e-2-undeclared"))))
    })
}
