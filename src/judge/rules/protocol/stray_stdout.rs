use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::frames;
use crate::protocol::wire;

pub static RULE: Rule = Rule {
    id: "P-1",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::traffic(check).unless(scope::not_stdio)
    ])],
};

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let frame = &observed.frame;
    match frame.kind {
        _ if !frames::is_ordinary_output(observed) => Outcome::skip(),
        wire::Kind::Stderr | wire::Kind::Http | wire::Kind::Note(_) => Outcome::skip(),
        _ if frame.misframings().next().is_some() => Outcome::checked(frames::misframings(frame)),
        wire::Kind::Stray => frames::over_our_limits(frame).unwrap_or_else(|| {
            let message = msg!("rule-p-1-stray", line = frames::quote(frame));
            Finding::new(message).in_frame(frame.number).into()
        }),
        _ => frames::missed(observed).unwrap_or_else(Outcome::holds),
    }
}
