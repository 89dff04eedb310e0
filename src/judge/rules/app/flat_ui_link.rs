use crate::judge::rules::prelude::*;
use crate::protocol::json::Lookup;

pub static RULE: Rule = Rule {
    id: "A-6",
    kinds: &[RuleKind::Static, RuleKind::Gate],
    parts: &[RulePart::convention(&[
        Clause::tool(check).unless(scope::not_an_app)
    ])],
};

fn check(case: &ToolCase) -> Outcome {
    let meta = case.tool.definition().at("_meta");
    let (nested, flat) = (meta.at("ui").at("resourceUri"), meta.at("ui/resourceUri"));
    // SDKs write both keys, for older hosts.
    match (nested.is_string(), flat.is_string()) {
        (true, _) => Outcome::holds(),
        (false, true) => Finding::new(msg!("rule-a-6-flat"))
            .at("/_meta/ui~1resourceUri")
            .into(),
        (false, false) => Outcome::absent(msg!("rule-a-6-no-ui")),
    }
}
