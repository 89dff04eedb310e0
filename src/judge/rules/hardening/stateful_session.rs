use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::frames;

pub static RULE: Rule = Rule {
    id: "H-4",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::traffic(check).unless(scope::not_streamable_http)
    ])],
};

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let frame = &observed.frame;
    let Some(http) = frames::accepted_reply(observed) else {
        return Outcome::skip();
    };
    let finding = |_| Finding::new(msg!("rule-h-4-session")).in_frame(frame.number);
    Outcome::checked(http.header("mcp-session-id").map(finding))
}
