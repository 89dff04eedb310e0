use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-3",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    Outcome::checked(combinators(input).map(|keyword| {
        let message = match keyword {
            "not" | "if" => msg!("rule-x-3-dropped", keyword = keyword),
            "anyOf" => msg!("rule-x-3-flattened"),
            _ => msg!("rule-x-3-refused", keyword = keyword),
        };
        Finding::new(message).at(format!("/inputSchema/{keyword}"))
    }))
}

pub(super) fn combinators(input: &ToolSchema) -> impl Iterator<Item = &'static str> {
    let keywords = ["oneOf", "anyOf", "allOf", "not", "if"].into_iter();
    keywords.filter(|keyword| input.root().get(keyword).is_some())
}
