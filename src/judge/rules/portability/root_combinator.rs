use crate::judge::rules::prelude::*;
use crate::judge::views::{Ground, RealClient};
use crate::protocol::json::Lookup;

pub static RULE: Rule = Rule {
    id: "X-3",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, input: &ToolSchema) -> Outcome {
    Outcome::checked(combinators(input).map(|keyword| {
        let at = format!("/inputSchema/{keyword}");
        let merging = case
            .alterations()
            .filter(|(_, it)| it.ground == Ground::RootCombinator && it.pointer == at);
        let clients: Vec<_> = merging.map(|(client, _)| client.label()).collect();
        let message = match keyword {
            _ if !clients.is_empty() => {
                msg!("rule-x-3-flattened", keyword = keyword, clients = clients)
            }
            "not" | "if" => msg!(
                "rule-x-3-dropped",
                keyword = keyword,
                client = RealClient::VsCode.label()
            ),
            _ => msg!("rule-x-3-refused", keyword = keyword),
        };
        Finding::new(message).at(at)
    }))
}

pub(super) fn combinators(input: &ToolSchema) -> impl Iterator<Item = &'static str> {
    let keywords = ["oneOf", "anyOf", "allOf", "not", "if"].into_iter();
    keywords.filter(|keyword| input.root().member(keyword).is_some())
}
