use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-1",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::tool(check)])],
};

const LONGEST: usize = 64;
const REFUSED_WITH_THE_SERVER: usize = 60;

fn check(case: &ToolCase) -> Outcome {
    let Some(name) = case.tool.name().filter(|name| !name.is_empty()) else {
        return case.malformed();
    };
    let is_allowed = |it: &char| it.is_ascii_alphanumeric() || matches!(it, '_' | '-');
    let length = name.chars().count();
    let together = length
        + case
            .server
            .name()
            .map_or(0, |server| server.chars().count());
    let message = if let Some(character) = name.chars().find(|it| !is_allowed(it)) {
        match character {
            '.' => msg!("rule-x-1-dot"),
            _ => msg!("rule-x-1-character", character = character.to_string()),
        }
    } else if length > LONGEST {
        msg!("rule-x-1-long", length = length, limit = LONGEST)
    } else if together >= REFUSED_WITH_THE_SERVER {
        msg!(
            "rule-x-1-with-server",
            length = together,
            limit = REFUSED_WITH_THE_SERVER
        )
    } else {
        return Outcome::holds();
    };
    Finding::new(message).at("/name").into()
}
