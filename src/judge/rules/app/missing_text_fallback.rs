use crate::base::text::words;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;

/// A text made only of these words says that there is a UI, and nothing of what it shows.
const FILLERS: &str = "a above affiché affichée app below been ci complete completed d dessous \
    displayed displaying done for has here in interactive interface is l la le loaded ok open \
    opened ouvert ouverte please ready rendered rendering result results see showing shown succès \
    success successfully terminé the ui view voici voir widget";

pub static RULE: Rule = Rule {
    id: "A-1",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::traffic(check).unless(no_tool_has_a_ui)
    ])],
};

fn no_tool_has_a_ui(evidence: &Evidence) -> Option<Outcome> {
    scope::not_an_app(evidence).or_else(|| {
        let has_one = evidence
            .tools()
            .any(|(_, tool)| scope::ui_link(tool).is_some());
        (!has_one).then(|| Outcome::absent(msg!("rule-a-1-none")))
    })
}

fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_success(|call, _| {
        if call.definition(evidence).and_then(scope::ui_link).is_none() {
            return Outcome::skip();
        }
        // An embedded resource is the UI itself, or a file.
        let blocks = observed.result().and_then(|it| it["content"].as_array());
        let mut texts = blocks
            .into_iter()
            .flatten()
            .filter_map(|it| it["text"].as_str());
        let is_useless = !texts.any(is_useful);
        Outcome::checked(
            is_useless.then(|| observed.finding_at("/content", msg!("rule-a-1-no-text"))),
        )
    })
}

fn is_useful(text: &str) -> bool {
    let is_filler = |word: &String| FILLERS.split(' ').any(|filler| filler == word);
    text.contains(|it: char| it.is_ascii_digit()) || !words(text).iter().all(is_filler)
}
