use super::pages;
use crate::judge::rules::evidence::Asks;
use crate::judge::rules::patterns::bundle;
use crate::judge::rules::prelude::*;

const MOST_FINDINGS: usize = 10;

pub static RULE: Rule = Rule {
    id: "A-3",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::ask(check).unless(scope::not_an_app),
        Clause::review().unless(scope::not_an_app),
    ])],
};

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    pages::judge(asks, |page| {
        let escapes = bundle::sandbox_escapes(&page.html)
            .into_iter()
            .take(MOST_FINDINGS);
        let messages = escapes.map(|used| msg!("rule-a-3-uses", uri = page.uri, used = used));
        Outcome::checked(messages.map(|message| page.reply.finding(message)))
    })
}
