use crate::judge::rules::evidence::Observed;
use crate::judge::rules::patterns::lists;
use crate::judge::rules::patterns::members::faulty_cache_hints;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::frames;

pub static RULE: Rule = Rule {
    id: "S-3",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::list(|it| listed(it).doubted(it.unseen_part())).unless(scope::not_modern),
        Clause::traffic(read).unless(scope::not_modern),
    ])],
};

fn listed(evidence: &Evidence) -> Outcome {
    let lists = lists::all(&evidence.catalog);
    let outcomes = lists
        .iter()
        .filter(|list| !list.pages.is_empty())
        .map(|list| {
            let mut faults = list
                .pages
                .iter()
                .map(|page| faulty_cache_hints(|key| page.rest.get(key)));
            Outcome::checked(
                faults
                    .find(|keys| !keys.is_empty())
                    .map(|keys| finding(list.method, keys)),
            )
        });
    outcomes
        .collect::<Outcome>()
        .or(|| Outcome::unjudged(msg!("rule-s-3-no-pages")))
}

fn read(_: &Evidence, observed: &Observed) -> Outcome {
    let Some(result) = frames::result(observed) else {
        return Outcome::skip();
    };
    let is_final = result.get("resultType").is_none_or(|it| it == "complete");
    if observed.frame.method.as_deref() != Some("resources/read") || !is_final {
        return Outcome::holds();
    }
    let keys = faulty_cache_hints(|key| result.get(key));
    let is_faulty = !keys.is_empty();
    Outcome::checked(
        is_faulty.then(|| finding("resources/read", keys).in_frame(observed.frame.number)),
    )
}

fn finding(method: &str, keys: Vec<&str>) -> Finding {
    Finding::new(msg!("rule-s-3-missing", method = method, keys = keys))
}
