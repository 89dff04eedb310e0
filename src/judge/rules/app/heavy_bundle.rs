use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::pages;
use crate::base::i18n::Message;
use crate::judge::rules::evidence::Asks;
use crate::judge::rules::prelude::*;

const MOST_GZIPPED_BYTES: usize = 250_000;

pub static RULE: Rule = Rule {
    id: "A-5",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::ask(check).unless(scope::not_an_app),
        Clause::review().unless(scope::not_an_app),
    ])],
};

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    pages::judge(asks, |page| {
        let size = (page.html.len() > MOST_GZIPPED_BYTES).then(|| gzipped_size(&page.html));
        Outcome::checked(size.filter(|size| *size > MOST_GZIPPED_BYTES).map(|size| {
            let (size, limit) = (Message::size(size), Message::size(MOST_GZIPPED_BYTES));
            page.reply.finding(msg!(
                "rule-a-5-heavy",
                uri = page.uri,
                size = size,
                limit = limit
            ))
        }))
    })
}

fn gzipped_size(text: &str) -> usize {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let gzipped = encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish());
    gzipped.map_or(text.len(), |bytes| bytes.len())
}
