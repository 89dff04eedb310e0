//! A tap's summary and a sandbox's acts as plain text, for the formats that have only a note to put them in.

use super::Report;
use super::wording::PLAIN_QUOTE_COLUMNS;
use crate::base::text::Paint;

pub(super) struct PlainAccount {
    /// The account's member in the JSON report, which is the same in any language.
    pub id: &'static str,
    /// Masked, with its title on the first line.
    pub text: String,
}

impl Report<'_> {
    pub(super) fn plain_accounts(&self) -> impl Iterator<Item = PlainAccount> {
        let plain = Paint::default();
        let usage = (self.usage_table()).map(|table| table.text(plain, PLAIN_QUOTE_COLUMNS));
        let acts = self.sandbox_account().map(|account| account.text(plain));
        let accounts = [("tap", usage), ("sandbox", acts)].into_iter();
        accounts.filter_map(|(id, text)| {
            let text = self.masked(&text?);
            Some(PlainAccount { id, text })
        })
    }
}
