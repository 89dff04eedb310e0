use crate::judge::rules::prelude::*;
use crate::protocol::catalog::header_parameters::{HeaderParameter, HeaderParameters};
use crate::protocol::wire::secrets::is_secret_name;

pub static RULE: Rule = Rule {
    id: "P-8",
    kinds: &[RuleKind::Dynamic],
    parts: &[
        RulePart::error(&[Clause::input_schema(check).unless(scope::not_modern)])
            .also(Level::Warning),
    ],
};

fn check(case: &ToolCase, input: &ToolSchema) -> Outcome {
    let HeaderParameters { valid, faults } = HeaderParameters::of(case.tool);
    if valid.is_empty() && faults.is_empty() {
        return Outcome::absent(msg!("rule-p-8-none"));
    }
    let invalid = faults
        .into_iter()
        .map(|fault| Finding::new(fault.message).at(fault.pointer));
    let exposed = valid.iter().filter(|it| is_secret(it)).map(|parameter| {
        Finding::new(msg!("rule-p-8-secret", header = parameter.header))
            .at(input.keyword_pointer(&parameter.schema, "x-mcp-header"))
            .level(Level::Warning)
            .fix(msg!("rule-p-8-secret-fix"))
    });
    Outcome::checked(invalid.chain(exposed))
}

fn is_secret(parameter: &HeaderParameter) -> bool {
    let schema = parameter.schema.value;
    parameter.path.iter().any(|name| is_secret_name(name))
        || is_secret_name(parameter.header)
        || schema["writeOnly"] == true
        || schema["format"] == "password"
}
