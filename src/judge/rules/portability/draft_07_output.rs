use crate::judge::rules::prelude::*;
use crate::protocol::schema::Dialect;

pub static RULE: Rule = Rule {
    id: "X-8",
    kinds: &[RuleKind::Dynamic],
    // Only a convention: no measured client minds draft-07, and the TypeScript SDK 1.x writes it in every schema.
    parts: &[RulePart::convention(&[Clause::tool(check)])],
};

fn check(case: &ToolCase) -> Outcome {
    let Some(output) = &case.output else {
        return Outcome::absent(msg!("rule-x-8-no-output"));
    };
    if output.schema.dialect() != Dialect::Draft7 {
        return Outcome::holds();
    }
    Finding::new(msg!("rule-x-8-draft-07"))
        .at("/outputSchema/$schema")
        .into()
}
