use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::patterns::lists;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::frames;

pub static RULE: Rule = Rule {
    id: "S-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::list(|it| listed(it).doubted(it.unseen_part())).unless(scope::not_modern),
        Clause::traffic(replied).unless(scope::not_modern),
    ])],
};

fn listed(evidence: &Evidence) -> Outcome {
    let handshake = evidence.server().handshake.as_object();
    let discovered =
        handshake.and_then(|result| fault("server/discover", result.get("resultType")));
    let discovered = discovered.map(|message| Finding::new(message).at("/resultType"));
    let lists = lists::all(&evidence.catalog)
        .into_iter()
        .filter_map(|list| {
            let mut pages = list.pages.iter();
            pages
                .find_map(|page| fault(list.method, page.rest.get("resultType")))
                .map(Finding::new)
        });
    Outcome::checked(discovered.into_iter().chain(lists))
}

fn replied(_: &Evidence, observed: &Observed) -> Outcome {
    let (Some(result), Some(method)) = (frames::result(observed), &observed.frame.method) else {
        return Outcome::skip();
    };
    // The clause above judges the handshake and the lists. `initialize` is left over from detecting the era.
    if lists::METHODS.contains(&method.as_str())
        || matches!(method.as_str(), "server/discover" | "initialize")
    {
        return Outcome::holds();
    }
    let finding = |message| {
        Finding::new(message)
            .in_frame(observed.frame.number)
            .at("/result/resultType")
    };
    Outcome::checked(fault(method, result.get("resultType")).map(finding))
}

fn fault(method: &str, result_type: Option<&Value>) -> Option<Message> {
    match result_type {
        None => Some(msg!("rule-s-2-missing", method = method)),
        Some(known)
            if ["complete", "input_required", "task"]
                .iter()
                .any(|it| known == it) =>
        {
            None
        }
        Some(other) => Some(msg!(
            "rule-s-2-unknown",
            method = method,
            value = other.to_string()
        )),
    }
}
