use super::untrue_hints;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Hint;
use crate::protocol::catalog::declarations::{SideEffect, Verb};
use crate::protocol::json::Lookup;

pub static RULE: Rule = Rule {
    id: "C-15",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[
        RulePart::convention(&[Clause::tool(check)]),
        RulePart::convention(&[Clause::review().unless(scope::not_an_app)]),
        RulePart::warning(&[Clause::watch(untrue_hints::read_only)]),
        RulePart::warning(&[Clause::watch(untrue_hints::closed_world)]),
    ],
};

fn check(case: &ToolCase) -> Outcome {
    let annotations = case.tool.definition().member("annotations");
    let stated = |hint: &Hint| annotations?.get(hint.key());
    let is_mistyped = annotations.is_some_and(|it| !it.is_object())
        || Hint::ALL
            .iter()
            .filter_map(stated)
            .any(|it| !it.is_boolean());
    if is_mistyped {
        return case.malformed();
    }
    let missing = Hint::ALL.into_iter().filter(|hint| stated(hint).is_none());
    let missing = match missing.map(Hint::key).collect::<Vec<_>>() {
        none if none.is_empty() => None,
        all if all.len() == Hint::ALL.len() => {
            Some(Finding::new(msg!("rule-c-15-none")).undeclared())
        }
        some => Some(Finding::new(msg!("rule-c-15-missing", hints = some))),
    };
    let missing =
        missing.map(|finding| finding.at("/annotations").fix(msg!("rule-c-15-fix-hints")));
    let contradictions = Hint::ALL.into_iter().filter_map(|hint| {
        let (verb, value) = (case.declared.verb()?, case.tool.hint(hint)?);
        (implied(verb, hint)? != value).then(|| {
            let (key, value) = (hint.key(), value.to_string());
            let message = msg!(
                "rule-c-15-contradicts",
                hint = key,
                value = value,
                verb = verb.word()
            );
            Finding::new(message)
                .at(format!("/annotations/{key}"))
                .fix(msg!("rule-c-15-contradicts-fix"))
        })
    });
    Outcome::checked(missing.into_iter().chain(contradictions))
}

/// The value of the hint, where the verb leaves no doubt about it.
fn implied(verb: Verb, hint: Hint) -> Option<bool> {
    let changes_nothing = matches!(verb.effect(), SideEffect::Reads | SideEffect::Neither);
    match hint {
        Hint::ReadOnly => Some(changes_nothing),
        Hint::Destructive if changes_nothing => Some(false),
        Hint::Destructive if verb == Verb::Delete => Some(true),
        _ => None,
    }
}
