use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-11",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

const MOST_BYTES: usize = 5_000;

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    let bytes = serde_json::to_vec(input.root()).map_or(0, |compact| compact.len());
    let message = || msg!("rule-x-11-large", bytes = bytes, limit = MOST_BYTES);
    Outcome::checked((bytes > MOST_BYTES).then(|| Finding::new(message()).at("/inputSchema")))
}
