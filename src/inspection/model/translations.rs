//! Asking for the lists again in other languages.

use std::sync::Arc;

use super::Inspection;
use crate::inspection::messages::LinkWork;
use crate::inspection::plan::Translations;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::translation::SubjectKind;

/// With more tools, French is asked for only when it is to be shown: a second listing doubles the work.
const MOST_TOOLS_LISTED_TWICE: usize = 2_000;

#[derive(Debug, Default)]
pub(super) struct Translating {
    /// The languages and the parts of the catalog that were asked for since the last listing.
    asked: Vec<(String, SubjectKind)>,
    awaited: usize,
}

impl Translating {
    pub fn is_busy(&self) -> bool {
        self.awaited > 0
    }
}

impl Inspection {
    /// The languages that the standard asks of every description.
    pub const STANDARD_LANGUAGES: [&str; 2] = ["en", "fr"];

    /// Sets the reader's language, which may be the same as before.
    pub fn read_in(&mut self, language: &str) {
        if let Translations::ForReader(reader) = &mut self.plan.translations
            && reader != language
        {
            language.clone_into(reader);
            self.translate_for_reader();
        }
    }

    pub(super) fn translate_new_lists(&mut self) {
        self.translating.asked.clear();
        if let Translations::AtOnce { languages, kinds } = self.plan.translations.clone() {
            self.translate(languages, kinds, Arc::clone(&self.evidence.catalog));
        }
    }

    pub(super) fn translate_for_reader(&mut self) {
        let is_settled = self.is_connected() && !self.is_listing() && self.analysis.is_some();
        let reader = match &self.plan.translations {
            Translations::ForReader(reader) if is_settled => reader.clone(),
            _ => return,
        };
        let is_small = self.catalog.tools.entries.len() <= MOST_TOOLS_LISTED_TWICE;
        let for_the_rules = Self::STANDARD_LANGUAGES.into_iter().filter(|_| is_small);
        for language in for_the_rules.map(str::to_owned).chain([reader.clone()]) {
            // The rules read only the tools. The rest is for a reader, of the screen or of a report.
            let is_read = language == reader || self.evidence.listed.has(&language);
            let asked = &mut self.translating.asked;
            let mut kinds = SubjectKind::SERVED.to_vec();
            kinds.retain(|kind| {
                (is_read || *kind == SubjectKind::TOOLS)
                    && !asked.contains(&(language.clone(), *kind))
            });
            asked.extend(kinds.iter().map(|kind| (language.clone(), *kind)));
            self.translate(vec![language], kinds, Arc::clone(&self.catalog));
        }
    }

    pub(super) fn take_translation(&mut self, language: &str, again: &Catalog) {
        self.translating.awaited = self.translating.awaited.saturating_sub(1);
        let mut listed = (*self.evidence.listed).clone();
        listed.insert(language, again, &self.evidence.catalog);
        if listed != *self.evidence.listed {
            self.evidence.listed = Arc::new(listed);
            self.analyse();
        }
    }

    fn translate(&mut self, languages: Vec<String>, kinds: Vec<SubjectKind>, first: Arc<Catalog>) {
        if !kinds.is_empty() {
            self.translating.awaited += languages.len();
            self.request_of_link(LinkWork::Translate {
                languages,
                kinds,
                first,
            });
        }
    }
}
