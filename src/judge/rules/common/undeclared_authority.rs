use crate::base::text::words;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::declarations::{AUTHORITY_TIERS, Declared};
use crate::protocol::schema::Member;

pub static RULE: Rule = Rule {
    id: "C-8",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::tool(check)])],
};

fn check(case: &ToolCase) -> Outcome {
    let declared = declarations(case);
    let Some(input) = &case.input else {
        return Outcome::checked(declared).and(case.malformed());
    };
    let arguments = input
        .members()
        .iter()
        .filter(|(_, member)| supplies_the_tier(member));
    let supplied = arguments.map(|(place, member)| {
        let finding = Finding::new(msg!("rule-c-8-argument", name = member.name));
        finding
            .at(input.pointer(place))
            .fix(msg!("rule-c-8-argument-fix"))
    });
    Outcome::checked(declared.into_iter().chain(supplied))
}

fn declarations(case: &ToolCase) -> Vec<Finding> {
    let sides = [
        ("authRead", case.declared.read_authority()),
        ("authWrite", case.declared.write_authority()),
    ];
    if sides.iter().any(|(_, tier)| tier.is_some()) {
        return sides
            .into_iter()
            .filter_map(|(key, tier)| side(key, tier))
            .collect();
    }
    let folded = ["authority", "auth"]
        .into_iter()
        .filter_map(|key| case.declared.get(key));
    vec![match folded.into_iter().find(|it| it.text().is_some()) {
        Some(folded) => Finding::new(msg!("rule-c-8-folded")).at_declaration(&folded),
        None => Finding::new(msg!("rule-c-8-missing"))
            .at("/_meta")
            .undeclared(),
    }]
}

fn side(key: &str, tier: Option<Declared>) -> Option<Finding> {
    let Some(tier) = tier else {
        return Some(Finding::new(msg!("rule-c-8-half", key = key)).at("/_meta"));
    };
    let is_known = tier
        .text()
        .is_some_and(|text| AUTHORITY_TIERS.contains(&text));
    let message = || {
        msg!(
            "rule-c-8-unknown",
            key = key,
            value = tier.value.to_string()
        )
    };
    (!is_known).then(|| Finding::new(message()).at_declaration(&tier))
}

/// Whether the argument gives the caller's own tier. Its name must say so, since a role may be granted to another.
fn supplies_the_tier(member: &Member) -> bool {
    let words = words(member.name);
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    if matches!(words[..], ["auth" | "authority", "read" | "write" | "tier"]) {
        return true;
    }
    if !words
        .iter()
        .any(|word| ["auth", "authority", "tier", "access", "caller", "as"].contains(word))
    {
        return false;
    }
    let view = member.view();
    let Some(choices) = view.choices() else {
        return words == ["authority"] && view.text("format").is_none();
    };
    let mut texts = choices.iter().filter_map(|choice| choice.value.as_str());
    texts.any(|text| text != "public" && AUTHORITY_TIERS.contains(&text))
}
