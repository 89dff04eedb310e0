//! The operator's own translations: a Fluent file, or a folder of them, for each language.

use std::collections::HashMap;

use super::blocks::{self, Record};
use super::{ShownText, Text, TextOrigin};
use crate::base::i18n::{FluentFiles, Locale, Message};

#[derive(Clone, Debug, Default)]
pub struct OwnTranslations(Vec<OwnLanguage>);

#[derive(Clone, Debug)]
pub struct OwnLanguage {
    locale: Locale,
    /// The original that each message was translated from, by id, where the message's comment quotes it.
    records: HashMap<String, Record>,
}

impl OwnTranslations {
    pub fn new(languages: &[FluentFiles]) -> Self {
        Self(languages.iter().map(OwnLanguage::new).collect())
    }

    pub(super) fn get(&self, language: &str) -> Option<&OwnLanguage> {
        self.0.iter().find(|it| it.locale.language() == language)
    }
}

impl OwnLanguage {
    pub(super) fn new(files: &FluentFiles) -> Self {
        let sources = files.files.iter().map(|(_, source)| source);
        Self {
            locale: files.locale(),
            records: sources.flat_map(|it| blocks::records(it)).collect(),
        }
    }

    pub(super) fn translation(&self, text: &Text) -> Option<ShownText> {
        let said = |id: String| Some((self.said(&id)?, id));
        let (words, id) = said(text.distinct_id()?).or_else(|| said(text.id()?))?;
        let is_outdated = self
            .records
            .get(&id)
            .is_some_and(|it| !it.is_for(text.original));
        (!blocks::is_blank(&words)).then_some(ShownText {
            text: words,
            origin: if is_outdated {
                TextOrigin::Outdated
            } else {
                TextOrigin::Own
            },
        })
    }

    /// The text of message `id`. `None` where it is missing, or names a variable or a message that does not exist.
    pub(super) fn said(&self, id: &str) -> Option<String> {
        self.locale.try_say(&Message::new(id.to_owned()))
    }
}
