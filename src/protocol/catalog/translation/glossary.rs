//! The translations of one schema's texts, for a reader that knows a field by its names.

use std::collections::{BTreeMap, HashMap};

use super::{ShownText, TextOrigin, TextOwner, TextPart, Translator};
use crate::protocol::schema::pointer;

/// Translations, keyed by the original text and then by the names of the fields that lead to it.
#[derive(Debug, Default)]
pub struct Glossary(HashMap<String, BTreeMap<Vec<String>, ShownText>>);

impl Translator<'_> {
    pub fn glossary(&self, subject: TextOwner, part: TextPart) -> Glossary {
        let mut glossary = Glossary::default();
        for text in subject.texts_of(part) {
            if let Some(shown) = self.shown(&text) {
                let places = glossary.0.entry(text.original.to_owned()).or_default();
                places.entry(names(text.field_names())).or_insert(shown);
            }
        }
        glossary
    }
}

impl Glossary {
    /// What to show for a text of the field at `pointer`, a place in a value such as `/lines/0/isbn`.
    /// A text that is not known here is given back unmarked.
    pub fn shown(&self, pointer: &str, original: Option<&str>) -> Option<ShownText> {
        let original = original.unwrap_or_default();
        let found = self.0.get(original).and_then(|places| {
            // A field reached through a reference is known by the last of its names only.
            let names = names(pointer::segments(pointer));
            let mut endings = (0..=names.len()).map(|start| &names[start..]);
            let any = || places.values().next().filter(|_| !original.is_empty());
            endings.find_map(|ending| places.get(ending)).or_else(any)
        });
        found.cloned().or_else(|| {
            (!original.trim().is_empty()).then(|| ShownText {
                text: original.to_owned(),
                origin: TextOrigin::Plain,
            })
        })
    }

    /// Translates the title of a branch or of a choice, with no mark, since a label has no room for one.
    pub fn label(&self, pointer: &str, original: &str) -> String {
        let shown = self.shown(pointer, Some(original));
        shown
            .filter(|_| !original.is_empty())
            .map_or_else(|| original.to_owned(), |it| it.text)
    }

    pub fn has_own_translations(&self) -> bool {
        let mut all = self.0.values().flat_map(BTreeMap::values);
        all.any(|shown| shown.origin == TextOrigin::Own)
    }
}

fn names(segments: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let segments = segments.into_iter().map(|it| it.as_ref().to_owned());
    segments.filter(|it| pointer::index(it).is_none()).collect()
}
