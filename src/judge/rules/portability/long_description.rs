use crate::base::i18n::Message;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-10",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::tool(description),
        Clause::list(instructions).unless(scope::unseen_handshake),
    ])],
};

const LONGEST: usize = 4_096;

fn description(case: &ToolCase) -> Outcome {
    let message = |length| msg!("rule-x-10-description", length = length, limit = LONGEST);
    judge(case.tool.description(), "/description", message)
}

fn instructions(evidence: &Evidence) -> Outcome {
    let message = |length| msg!("rule-x-10-instructions", length = length, limit = LONGEST);
    judge(evidence.server().instructions(), "/instructions", message)
}

/// The finding's range is what the client cuts off.
fn judge(text: Option<&str>, pointer: &str, message: fn(usize) -> Message) -> Outcome {
    let text = text.unwrap_or_default();
    let cut = text.char_indices().nth(LONGEST);
    Outcome::checked(cut.map(|(at, _)| {
        Finding::new(message(text.chars().count()))
            .at(pointer)
            .bytes(at..text.len())
    }))
}
