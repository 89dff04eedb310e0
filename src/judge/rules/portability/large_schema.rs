use super::concerned;
use crate::judge::rules::prelude::*;
use crate::judge::views::Ground;

pub static RULE: Rule = Rule {
    id: "X-11",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    let cuts = concerned::on_ground(Ground::LargeSchema, case.alterations());
    Outcome::checked(cuts.map(|it| {
        let cause = &it.alteration.message;
        Finding::new(msg!("rule-x-11-large", clients = it.clients, cause = cause))
            .at("/inputSchema")
    }))
}
