use serde_json::Value;

use super::concerned;
use crate::judge::rules::prelude::*;
use crate::judge::views::{Alteration, Ground};
use crate::protocol::catalog::Tool;
use crate::protocol::json::pointer;

pub static RULE: Rule = Rule {
    id: "X-5",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

pub(super) enum OutdatedForm {
    Tuple,
    BooleanBound(String),
}

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    let refusals = concerned::on_ground(Ground::InvalidKeyword, case.alterations());
    Outcome::checked(refusals.filter_map(|it| {
        let message = match outdated_form(case.tool, it.alteration)? {
            OutdatedForm::Tuple => msg!("rule-x-5-tuple", clients = it.clients),
            OutdatedForm::BooleanBound(keyword) => {
                msg!("rule-x-5-boolean", keyword = keyword, clients = it.clients)
            }
        };
        Some(Finding::new(message).at(&it.alteration.pointer))
    }))
}

pub(super) fn outdated_form(tool: &Tool, refusal: &Alteration) -> Option<OutdatedForm> {
    let (_, keyword) = pointer::split(&refusal.pointer)?;
    match (&*keyword, tool.definition().pointer(&refusal.pointer)?) {
        ("items", Value::Array(_)) => Some(OutdatedForm::Tuple),
        ("exclusiveMinimum" | "exclusiveMaximum", Value::Bool(_)) => {
            Some(OutdatedForm::BooleanBound(keyword.into_owned()))
        }
        _ => None,
    }
}
