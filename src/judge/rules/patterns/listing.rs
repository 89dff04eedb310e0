//! Which tools are listings.

use crate::base::i18n::Message;
use crate::base::text::words;
use crate::judge::rules::Outcome;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::catalog::declarations::{Declarations, Verb};

/// Before `list`, these make it a noun: `create_list` lists nothing.
const WRITES: [&str; 10] = [
    "add", "create", "delete", "edit", "move", "remove", "rename", "save", "set", "update",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListingBasis {
    Declared,
    /// Guessed from the tool's name, since it declares no verb.
    Inferred,
}

/// Why the tool counts as a listing. If it does not, the error is its outcome under any rule about listings.
pub fn of(tool: &Tool, declared: &Declarations) -> Result<ListingBasis, Outcome> {
    match (declared.get("verb"), declared.verb()) {
        (_, Some(Verb::List | Verb::Search)) => Ok(ListingBasis::Declared),
        (Some(_), None) => Err(Outcome::unjudged(msg!("verdict-verb-unknown"))),
        (None, _) if tool.name().is_some_and(names_a_listing) => Ok(ListingBasis::Inferred),
        _ => Err(Outcome::absent(msg!("verdict-not-a-listing"))),
    }
}

impl ListingBasis {
    /// The finding's message, with a note if the tool was only guessed to be a listing.
    pub fn qualify(self, finding: Message) -> Message {
        match self {
            Self::Declared => finding,
            Self::Inferred => msg!("verdict-listing-inferred", finding = finding),
        }
    }
}

fn names_a_listing(name: &str) -> bool {
    let words = words(name);
    let has = |wanted: &[&str]| {
        words
            .iter()
            .position(|word| wanted.contains(&word.as_str()))
    };
    has(&["list", "search"]).is_some_and(|at| has(&WRITES).is_none_or(|write| write > at))
}
