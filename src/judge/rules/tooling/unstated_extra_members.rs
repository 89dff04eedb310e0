use crate::judge::rules::prelude::*;
use crate::protocol::json::Lookup;
use crate::protocol::schema::Others;

pub static RULE: Rule = Rule {
    id: "T-3",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, input: &ToolSchema) -> Outcome {
    if input.root().member("additionalProperties").is_some() {
        return Outcome::holds();
    }
    let view = input.view();
    if !view.is_whole() {
        return case.tangled();
    }
    let is_unstated = view
        .shapes()
        .iter()
        .any(|shape| shape.others() == Others::Unstated);
    let finding = || {
        Finding::new(msg!("rule-t-3-unstated"))
            .at("/inputSchema")
            .undeclared()
    };
    Outcome::checked(is_unstated.then(finding))
}
