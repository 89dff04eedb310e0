use crate::rules::prelude::*;
use crate::schema::Dialect;

pub static RULE: Rule = Rule {
    id: "X-8",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::tool(check)])],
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
