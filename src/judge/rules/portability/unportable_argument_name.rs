use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

const LONGEST: usize = 64;

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    let refused = input
        .members()
        .iter()
        .filter(|(_, member)| !is_portable(member.name));
    Outcome::checked(refused.map(|(place, member)| {
        Finding::new(msg!("rule-x-2-name", name = member.name)).at(input.pointer(place))
    }))
}

fn is_portable(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    (1..=LONGEST).contains(&name.len()) && name.bytes().all(is_allowed)
}
