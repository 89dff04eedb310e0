use super::concerned;
use crate::judge::rules::prelude::*;
use crate::judge::views::Ground;

pub static RULE: Rule = Rule {
    id: "X-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    let refusals = concerned::on_ground(Ground::ArgumentName, case.alterations());
    Outcome::checked(refusals.map(|it| {
        let cause = &it.alteration.message;
        Finding::new(msg!("rule-x-2-name", clients = it.clients, cause = cause))
            .at(&it.alteration.pointer)
    }))
}
