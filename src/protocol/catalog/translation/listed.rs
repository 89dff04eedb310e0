//! What a server gives when it is asked for its lists again, in a language.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::{SubjectKind, Text, TextOwner};
use crate::protocol::catalog::Catalog;

type Definitions = HashMap<(SubjectKind, String), Arc<Value>>;

/// The definitions that differ from those first served, by language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListedTranslations(HashMap<String, Definitions>);

impl ListedTranslations {
    /// Keeps the definitions of `again` that differ from `first`, so none if the server ignored the language. What is
    /// held for the lists that were not asked for again stays as it was.
    pub fn insert(&mut self, language: &str, again: &Catalog, first: &Catalog) {
        let asked: HashSet<_> = TextOwner::all_in(again)
            .filter(|it| !it.definition.is_null())
            .map(|it| it.kind)
            .collect();
        let mut definitions = self.0.remove(language).unwrap_or_default();
        definitions.retain(|(kind, _), _| !asked.contains(kind));
        let first: HashMap<_, _> = TextOwner::all_in(first)
            .filter_map(|subject| Some((identify(subject)?, subject.definition)))
            .collect();
        let differing = TextOwner::all_in(again).filter_map(|subject| {
            let (identity, definition) = (identify(subject)?, subject.definition);
            let differs = !definition.is_null() && first.get(&identity) != Some(&definition);
            differs.then(|| (identity, Arc::new(definition.clone())))
        });
        definitions.extend(differing);
        if !definitions.is_empty() {
            self.0.insert(language.to_owned(), definitions);
        }
    }

    /// Whether the server has been seen to answer differently in `language`.
    pub fn has(&self, language: &str) -> bool {
        self.0.contains_key(language)
    }

    pub(super) fn get(&self, language: &str, text: &Text) -> Option<&str> {
        let definition = self.0.get(language)?.get(&identify(text.subject)?)?;
        let words = definition.pointer(&text.pointer())?.as_str()?;
        (!words.trim().is_empty()).then_some(words)
    }
}

fn identify(subject: TextOwner) -> Option<(SubjectKind, String)> {
    Some((subject.kind, subject.key()?.to_owned()))
}
