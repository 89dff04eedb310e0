use super::pages::{self, AppPage};
use crate::base::i18n::Message;
use crate::base::text::fit;
use crate::judge::rules::evidence::{Asks, ObservedReply};
use crate::judge::rules::patterns::bundle;
use crate::judge::rules::prelude::*;

const ADDRESSES_SHOWN: usize = 3;
const LONGEST_QUOTE: usize = 80;

pub static RULE: Rule = Rule {
    id: "A-2",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::ask(check).unless(scope::not_an_app)
    ])],
};

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    let outcomes = asks.ui_replies().map(|(ask, uri, reply)| {
        reply.judge(ask.what(), |reply| {
            reply.unless_masked(|| Outcome::checked(fault(uri, reply).map(|it| reply.finding(it))))
        })
    });
    outcomes.collect::<Outcome>().or(pages::none_to_read)
}

fn fault(uri: &str, reply: &ObservedReply) -> Option<Message> {
    match pages::read(uri, reply).as_slice() {
        _ if reply.is_refusal() => Some(msg!(
            "rule-a-2-unreadable",
            uri = uri,
            got = reply.summary()
        )),
        [page] if is_html(page) => {
            let addresses = bundle::external_references(&page.html);
            let first = addresses
                .iter()
                .take(ADDRESSES_SHOWN)
                .map(|it| fit(it, LONGEST_QUOTE));
            let (count, first) = (addresses.len(), first.collect::<Vec<_>>());
            (count > 0).then(|| msg!("rule-a-2-external", uri = uri, count = count, first = first))
        }
        [_] => Some(msg!("rule-a-2-not-html", uri = uri)),
        pages => Some(msg!("rule-a-2-files", uri = uri, count = pages.len())),
    }
}

fn is_html(page: &AppPage) -> bool {
    let is_markup = page
        .html
        .trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with('<');
    is_markup && page.mime_type.is_none_or(|it| it.starts_with("text/html"))
}
