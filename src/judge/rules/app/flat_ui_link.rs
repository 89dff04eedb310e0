use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "A-6",
    kinds: &[RuleKind::Static, RuleKind::Gate],
    parts: &[RulePart::convention(&[
        Clause::tool(check).unless(scope::not_an_app)
    ])],
};

fn check(case: &ToolCase) -> Outcome {
    let has = |pointer| {
        case.tool
            .definition()
            .pointer(pointer)
            .is_some_and(|it| it.is_string())
    };
    // SDKs write both keys, for older hosts.
    match (has("/_meta/ui/resourceUri"), has("/_meta/ui~1resourceUri")) {
        (true, _) => Outcome::holds(),
        (false, true) => Finding::new(msg!("rule-a-6-flat"))
            .at("/_meta/ui~1resourceUri")
            .into(),
        (false, false) => Outcome::absent(msg!("rule-a-6-no-ui")),
    }
}
