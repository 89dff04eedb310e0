use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-12",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::tool(check).unless(none_reserved)
    ])],
};

fn none_reserved(evidence: &Evidence) -> Option<Outcome> {
    let is_unset = evidence.settings.reserved_prefixes.is_empty();
    is_unset.then(|| Outcome::absent(msg!("rule-t-12-none")))
}

fn check(case: &ToolCase) -> Outcome {
    let Some(name) = case.tool.name() else {
        return case.malformed();
    };
    // The longest prefix decides, so that `shop_admin_` can have another owner than `shop_`.
    let taken = case
        .settings
        .reserved_prefixes
        .iter()
        .filter(|it| name.starts_with(&it.prefix));
    let is_own = |owner: &str| case.server.name() == Some(owner);
    let reserved = taken.max_by_key(|it| (it.prefix.len(), is_own(&it.owner)));
    Outcome::checked(reserved.filter(|it| !is_own(&it.owner)).map(|it| {
        let message = msg!("rule-t-12-taken", prefix = &it.prefix, owner = &it.owner);
        Finding::new(message).at("/name").bytes(0..it.prefix.len())
    }))
}
