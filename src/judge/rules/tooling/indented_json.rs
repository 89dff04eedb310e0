use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;

const MOST_WASTED_TOKENS: usize = 50;
const MOST_WASTED_PERCENT: usize = 10;

pub static RULE: Rule = Rule {
    id: "T-11",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::traffic(check).per_tool()])],
};

fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_success(|_, result| {
        // An embedded resource is a file, whose layout is its author's.
        let is_own = |pointer: &str| {
            result
                .pointer(pointer)
                .is_some_and(|it| it["type"] == "text")
        };
        let spelled = observed.texts().filter(|it| is_own(&it.pointer));
        let pairs: Vec<_> = spelled.filter_map(|it| Some((it.text, it.json?))).collect();
        if pairs.is_empty() {
            return Outcome::absent(msg!("rule-t-11-no-json"));
        }
        let indented = pairs.iter().any(|(text, _)| text.trim().contains('\n'));
        if !indented {
            return Outcome::holds();
        }
        let served: Vec<_> = pairs.iter().map(|(text, _)| *text).collect();
        let compact: Vec<_> = pairs.iter().map(|(_, json)| json.to_string()).collect();
        let served = evidence.tokenizer.count(&served.join("\n"));
        let compact = evidence.tokenizer.count(&compact.join("\n"));
        let saved = served.saturating_sub(compact);
        let is_wasteful = saved > MOST_WASTED_TOKENS && saved * 100 > compact * MOST_WASTED_PERCENT;
        Outcome::checked(is_wasteful.then(|| {
            let message = msg!(
                "rule-t-11-saving",
                served = served,
                compact = compact,
                saved = saved
            );
            observed.finding_at("/content", message)
        }))
    })
}
