//! A server's descriptions in a given language. Nothing is machine-translated.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::declarations::Declarations;
use super::{Listing, Tool};
use crate::i18n::{Locale, Message};
use crate::text::{Language, guess_language};

/// A pair is found among the first few slashes or not at all, which bounds the guessing.
const SPLITS_TRIED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The `description` itself, which is in that language.
    Plain,
    /// `description@<locale>` or `description_fr`, at this pointer.
    Key(String),
    /// These bytes of a `description` written as `English / French`.
    Half(Range<usize>),
    /// A second listing that asked for the language.
    Listing,
    /// The operator's own Fluent file. It never satisfies a rule.
    Local,
    /// The `description` itself, for want of a translation.
    Untranslated,
}

/// What second listings gave: each language's descriptions, by tool name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listed(HashMap<String, HashMap<String, String>>);

impl Listed {
    /// Keeps what differs from the `plain` listing and is not plainly in another language: a server
    /// that ignores the request answers with the same text.
    pub fn insert(&mut self, language: &str, listing: &Listing<Tool>, plain: &Listing<Tool>) {
        let unchanged: HashSet<_> = plain
            .entries
            .iter()
            .filter_map(|tool| tool.description())
            .collect();
        let wanted = Language::from_code(language);
        let translated = |tool: &Arc<Tool>| {
            let text = tool
                .description()
                .filter(|text| !unchanged.contains(text))?;
            let fits = guess_language(text).is_none_or(|found| found == wanted);
            fits.then_some((tool.name()?.to_owned(), text.to_owned()))
        };
        let descriptions: HashMap<_, _> = listing.entries.iter().filter_map(translated).collect();
        self.0.remove(language);
        if !descriptions.is_empty() {
            self.0.insert(language.to_owned(), descriptions);
        }
    }

    fn get(&self, language: &str, tool: &Tool) -> Option<&str> {
        Some(self.0.get(language)?.get(tool.name()?)?.as_str())
    }
}

/// Whether a second listing in `language` could tell more. The first tools speak for a long list.
pub fn is_missing(tools: &Listing<Tool>, language: &str) -> bool {
    let mut described = tools
        .entries
        .iter()
        .filter(|tool| tool.description().is_some())
        .take(200);
    described.any(|tool| served(tool, language, &Listed::default()).is_none())
}

/// The description that the server itself offers in `language`, a tag without its region.
pub fn served(tool: &Tool, language: &str, listed: &Listed) -> Option<Description> {
    let found = |text: &str, origin| Description {
        text: text.to_owned(),
        origin,
    };
    if let Some((text, pointer)) = keyed(tool, language) {
        return Some(found(text, Origin::Key(pointer)));
    }
    let (wanted, plain) = (
        Language::from_code(language),
        tool.description().unwrap_or_default(),
    );
    match (halves(plain), wanted) {
        (Some((range, _)), Language::English) | (Some((_, range)), Language::French) => {
            return Some(found(&plain[range.clone()], Origin::Half(range)));
        }
        _ => {}
    }
    if let Some(text) = listed.get(language, tool) {
        return Some(found(text, Origin::Listing));
    }
    // A few words with nothing French about them are taken for English, the protocol's language.
    let written_in = guess_language(plain).unwrap_or(Language::English);
    let is_plain = !plain.trim().is_empty() && written_in == wanted && wanted != Language::Other;
    is_plain.then(|| found(plain, Origin::Plain))
}

/// What to show: the server's own, else the operator's, else the served text as it is.
pub fn shown(
    tool: &Tool,
    language: &str,
    listed: &Listed,
    local: Option<&Locale>,
) -> Option<Description> {
    let fallback = || {
        let (text, origin) = match local.and_then(|local| local.try_say(&local_message(tool)?)) {
            Some(text) => (text, Origin::Local),
            None => (tool.description()?.to_owned(), Origin::Untranslated),
        };
        Some(Description { text, origin })
    };
    served(tool, language, listed).or_else(fallback)
}

/// A Fluent id has only letters, digits, `_` and `-`.
fn local_message(tool: &Tool) -> Option<Message> {
    let is_refused = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    Some(Message::new(tool.name()?.replace(is_refused, "-")))
}

fn keyed<'a>(tool: &'a Tool, language: &str) -> Option<(&'a str, String)> {
    let declarations = Declarations::of_tool(tool, None);
    let alias = || {
        declarations
            .get("description_fr")
            .filter(|_| language == "fr")
    };
    let declared = declarations
        .get(&format!("description@{language}"))
        .or_else(alias)?;
    let text = declared.text().filter(|text| !text.trim().is_empty())?;
    Some((text, declared.pointer()?))
}

/// The English and French halves of `English / French`, in either order, where each really is in
/// its language: "read / write" is no translation.
fn halves(text: &str) -> Option<(Range<usize>, Range<usize>)> {
    let is_spaced = |at: &usize| {
        text[..*at].ends_with(char::is_whitespace)
            && text[at + 1..].starts_with(char::is_whitespace)
    };
    let slashes = text.match_indices('/').map(|(at, _)| at).filter(is_spaced);
    let pairs = slashes.take(SPLITS_TRIED).filter_map(|at| {
        let first = 0..text[..at].trim_end().len();
        let second = text.len() - text[at + 1..].trim_start().len()..text.len();
        match (
            guess_language(&text[first.clone()])?,
            guess_language(&text[second.clone()])?,
        ) {
            (Language::English, Language::French) => Some((first, second)),
            (Language::French, Language::English) => Some((second, first)),
            _ => None,
        }
    });
    // Each half may have slashes of its own; a translation is about as long as its original.
    pairs
        .filter(|(english, french)| {
            english.len().max(french.len()) <= 3 * english.len().min(french.len())
        })
        .min_by_key(|(english, french)| english.len().abs_diff(french.len()))
}
