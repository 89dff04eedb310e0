//! The Fluent files that a person keeps for one language.

use std::path::PathBuf;

use unic_langid::LanguageIdentifier;

use super::Locale;

#[derive(Clone, Debug)]
pub struct FluentFiles {
    pub tag: LanguageIdentifier,
    /// Each path with its text, which is valid Fluent. A later file overrides an earlier one.
    pub files: Vec<(PathBuf, String)>,
}

impl FluentFiles {
    /// The tag without its region.
    pub fn language(&self) -> &str {
        self.tag.language.as_str()
    }

    pub fn sources(&self) -> Vec<String> {
        self.files
            .iter()
            .map(|(_, source)| source.clone())
            .collect()
    }

    /// A locale with these files' messages alone, and no fallback.
    pub fn locale(&self) -> Locale {
        Locale::new(self.tag.clone(), &[], self.sources(), None)
    }
}
