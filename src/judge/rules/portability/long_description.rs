use super::concerned;
use crate::judge::rules::prelude::*;
use crate::judge::views::{Alteration, Ground, RealClient};

pub static RULE: Rule = Rule {
    id: "X-10",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::tool(description),
        Clause::list(instructions).unless(scope::unseen_handshake),
    ])],
};

/// The lowest of the clients' limits, in characters. A finding marks the text from there on.
const LONGEST: usize = 4_096;

fn description(case: &ToolCase) -> Outcome {
    judge(case.tool.description(), case.alterations())
}

fn instructions(evidence: &Evidence) -> Outcome {
    let text = evidence.server().instructions();
    let changes =
        RealClient::MEASURED.map(|it| (it, it.instruction_changes(text.unwrap_or_default())));
    let changes = changes
        .iter()
        .flat_map(|(client, own)| own.iter().map(|it| (*client, it)));
    judge(text, changes).fix(msg!("rule-x-10-instructions-fix"))
}

fn judge<'a>(
    text: Option<&str>,
    alterations: impl Iterator<Item = (RealClient, &'a Alteration)>,
) -> Outcome {
    let text = text.unwrap_or_default();
    let cuts = concerned::on_ground(Ground::LongText, alterations);
    Outcome::checked(cuts.map(|it| {
        let cause = &it.alteration.message;
        let message = msg!("rule-x-10-cut", clients = it.clients, cause = cause);
        let finding = Finding::new(message).at(&it.alteration.pointer);
        match text.char_indices().nth(LONGEST) {
            Some((cut, _)) => finding.bytes(cut..text.len()),
            None => finding,
        }
    }))
}
