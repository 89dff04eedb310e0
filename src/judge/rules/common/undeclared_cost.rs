use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-13",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::tool(estimate),
        Clause::list(ceilings).unless(scope::unseen_handshake),
    ])],
};

fn estimate(case: &ToolCase) -> Outcome {
    let Some(declared) = case.declared.get("tokens_estime_contexte") else {
        let finding = Finding::new(msg!("rule-c-13-missing")).at("/_meta");
        return finding
            .fix(msg!("rule-c-13-missing-fix"))
            .undeclared()
            .into();
    };
    let finding = match (case.declared.estimated_tokens(), case.ceiling.per_tool) {
        (None, _) => Finding::new(msg!("rule-c-13-not-a-count")).fix(msg!("rule-c-13-missing-fix")),
        (Some(estimate), Some(ceiling)) if estimate > ceiling => Finding::new(msg!(
            "rule-c-13-tool-over",
            estimate = estimate,
            ceiling = ceiling
        )),
        _ => return Outcome::holds(),
    };
    finding.at_declaration(&declared).into()
}

fn ceilings(evidence: &Evidence) -> Outcome {
    let ceiling = evidence.ceiling();
    let parts = [("global", ceiling.global), ("perTool", ceiling.per_tool)];
    let missing: Vec<_> = parts
        .iter()
        .filter(|it| it.1.is_none())
        .map(|it| it.0)
        .collect();
    let undeclared = (!missing.is_empty()).then(|| {
        let finding = Finding::new(msg!("rule-c-13-no-ceiling", missing = missing));
        finding
            .at("/_meta/contextCeiling")
            .fix(msg!("rule-c-13-no-ceiling-fix"))
    });
    let estimates = evidence
        .tools()
        .filter_map(|(_, tool)| evidence.declarations(tool).estimated_tokens());
    let total = estimates.fold(0, usize::saturating_add);
    let passed = ceiling.global.filter(|ceiling| total > *ceiling);
    let over = passed.map(|ceiling| msg!("rule-c-13-total-over", total = total, ceiling = ceiling));
    Outcome::checked(undeclared.into_iter().chain(over.map(Finding::new)))
}
