use super::concerned::measured_where;
use crate::judge::rules::prelude::*;
use crate::judge::views::RealClient;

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
    let together = length + case.server_name.chars().count();
    let renaming = |client: RealClient| client.renaming(case.server_name, name);
    let dropping = measured_where(|it| it.drops_for_its_name(case.server_name, name));
    let renamed = || {
        let clients = measured_where(|it| renaming(it).is_some_and(|it| !it.is_routine));
        let count = clients.len();
        msg!("rule-x-1-renamed", count = count, clients = clients)
    };
    let message = if !dropping.is_empty() {
        msg!("rule-x-1-dropped", clients = dropping)
    } else if let Some(character) = name.chars().find(|it| !is_allowed(it)) {
        match character {
            '.' => msg!("rule-x-1-dot", renamed = renamed()),
            _ => msg!(
                "rule-x-1-character",
                character = character.to_string(),
                renamed = renamed()
            ),
        }
    } else if length > LONGEST {
        msg!(
            "rule-x-1-long",
            length = length,
            limit = LONGEST,
            renamed = renamed()
        )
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
