//! A server's titles, descriptions and instructions in a given language. Nothing is machine-translated.

mod blocks;
mod flaw;
mod glossary;
mod listed;
mod message_id;
mod own;
mod served;
pub mod skeleton;
mod text;

use std::ops::Range;

pub use flaw::{TranslationFlaw, is_placeholder};
pub use glossary::Glossary;
pub use listed::ListedTranslations;
pub use own::{OwnLanguage, OwnTranslations};
pub use served::{is_missing, refused, served};
pub use text::{SubjectKind, Text, TextMember, TextOwner, TextPart};

use crate::base::i18n::Message;
use crate::msg;

/// A text as a person reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownText {
    pub text: String,
    pub origin: TextOrigin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextOrigin {
    /// The original itself, which is already in the language wanted.
    Plain,
    /// A key such as `description@fr`, at this pointer.
    Key(String),
    /// These bytes of an original written as `English / French`.
    Half(Range<usize>),
    /// A second listing that asked for the language.
    Listing,
    /// The operator's own Fluent file. It never satisfies a rule.
    Own,
    /// The operator's own file, written for an original that has changed since.
    Outdated,
    /// The original itself, for want of a translation.
    Untranslated,
}

/// Where the translations into one language come from.
#[derive(Clone, Copy)]
pub struct Translator<'a> {
    /// A language tag without its region.
    language: &'a str,
    listed: &'a ListedTranslations,
    own: Option<&'a OwnLanguage>,
}

impl<'a> Translator<'a> {
    pub fn new(
        language: &'a str,
        listed: &'a ListedTranslations,
        own: &'a OwnTranslations,
    ) -> Self {
        Self {
            language,
            listed,
            own: own.get(language),
        }
    }

    /// The server's own translation, else the operator's, else the original. `None` for no text at all.
    pub fn shown(&self, text: &Text) -> Option<ShownText> {
        let original = || {
            (!text.original.trim().is_empty()).then(|| ShownText {
                text: text.original.to_owned(),
                origin: TextOrigin::Untranslated,
            })
        };
        served(text, self.language, self.listed)
            .or_else(|| self.own?.translation(text))
            .or_else(original)
    }

    pub fn title(&self, subject: TextOwner) -> Option<ShownText> {
        self.shown(&subject.text(TextMember::Title))
    }

    pub fn description(&self, subject: TextOwner) -> Option<ShownText> {
        self.shown(&subject.text(TextMember::Description))
    }

    pub fn instructions(&self, subject: TextOwner) -> Option<ShownText> {
        self.shown(&subject.text(TextMember::Instructions))
    }

    /// Whether a title or a description holds `phrase`, given in lower case, as served or in translation.
    /// No language is guessed, since a filter asks this of every tool at each key.
    pub fn mentions(&self, subject: TextOwner, phrase: &str) -> bool {
        let holds = |words: &str| words.to_lowercase().contains(phrase);
        [TextMember::Title, TextMember::Description]
            .into_iter()
            .any(|it| {
                let text = subject.text(it);
                let own = || self.own?.translation(&text);
                holds(text.original)
                    || served::keyed(&text, self.language).is_some_and(|(words, _)| holds(words))
                    || self.listed.get(self.language, &text).is_some_and(holds)
                    || own().is_some_and(|shown| holds(&shown.text))
            })
    }
}

impl ShownText {
    /// The few words that follow a text which is not a sure translation.
    pub fn mark(&self) -> Option<Message> {
        match self.origin {
            TextOrigin::Untranslated => Some(msg!("translation-mark-missing")),
            TextOrigin::Outdated => Some(msg!("translation-mark-outdated")),
            _ => None,
        }
    }

    /// The sentence shown under a longer text, where that text is not the server's own in the reader's language.
    pub fn remark(&self) -> Option<Message> {
        match self.origin {
            TextOrigin::Untranslated => Some(msg!("toolbox-untranslated")),
            TextOrigin::Own => Some(msg!("toolbox-local")),
            TextOrigin::Outdated => Some(msg!("translation-outdated")),
            _ => None,
        }
    }
}
