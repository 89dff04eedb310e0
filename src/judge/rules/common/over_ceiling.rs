use crate::judge::rules::prelude::*;
use crate::protocol::catalog::declarations::DEFAULT_CEILING;

pub static RULE: Rule = Rule {
    id: "C-21",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::list(|it| connection(it).doubted(it.unseen_handshake())),
        Clause::list(each_tool).per_tool(),
        Clause::list(own_description).unless(scope::unseen_handshake),
    ])],
};

const MOST_WORDS: usize = 200;

fn connection(evidence: &Evidence) -> Outcome {
    let Some(costs) = &evidence.costs else {
        return Outcome::unjudged(msg!("rule-c-21-uncounted"));
    };
    let (tokens, tokenizer) = (costs.total(), costs.tokenizer.name());
    let message = match evidence.ceiling().global {
        Some(ceiling) if tokens > ceiling => {
            msg!(
                "rule-c-21-over",
                tokens = tokens,
                tokenizer = tokenizer,
                ceiling = ceiling
            )
        }
        None if tokens > DEFAULT_CEILING => {
            msg!(
                "rule-c-21-over-default",
                tokens = tokens,
                tokenizer = tokenizer,
                ceiling = DEFAULT_CEILING
            )
        }
        _ => return Outcome::holds().and(scope::unlisted_tools(evidence)),
    };
    Finding::new(message).into()
}

fn each_tool(evidence: &Evidence) -> Outcome {
    let Some(ceiling) = evidence.ceiling().per_tool else {
        return Outcome::absent(msg!("rule-c-21-no-tool-ceiling"));
    };
    let Some(costs) = &evidence.costs else {
        return Outcome::unjudged(msg!("rule-c-21-uncounted"));
    };
    let over = costs
        .tools
        .iter()
        .enumerate()
        .filter(|(_, tokens)| **tokens > ceiling);
    let findings = over.map(|(index, tokens)| {
        let message = msg!("rule-c-21-tool-over", tokens = *tokens, ceiling = ceiling);
        Outcome::from(Finding::new(message)).for_tool(index)
    });
    Outcome::holds().and(findings.collect::<Outcome>())
}

fn own_description(evidence: &Evidence) -> Outcome {
    let Some(description) = evidence.server().description() else {
        return Outcome::absent(msg!("rule-c-21-no-description"));
    };
    let words = description.split_whitespace().count();
    let message = || msg!("rule-c-21-wordy", words = words, limit = MOST_WORDS);
    let finding = || Finding::new(message()).fix(msg!("rule-c-21-wordy-fix"));
    Outcome::checked((words > MOST_WORDS).then(finding))
}
