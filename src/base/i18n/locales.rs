use std::collections::BTreeMap;

use unic_langid::LanguageIdentifier;

use super::locale::FALLBACK;
use super::{FluentFiles, Locale};

const BUILT_IN: &[(&str, &[&str])] = include!(concat!(env!("OUT_DIR"), "/locales.rs"));

/// Every language on offer: the folders of `i18n/`, and those of the user's own `i18n/`.
#[derive(Clone, Debug)]
pub struct Locales {
    fallback: Locale,
    others: Vec<Locale>,
}

impl Locales {
    pub fn built_in() -> Self {
        Self::assemble(BTreeMap::new())
    }

    /// The id of every message, read without parsing the files.
    pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
        let english = BUILT_IN.iter().filter(|(tag, _)| *tag == FALLBACK);
        let lines = english
            .flat_map(|(_, sources)| *sources)
            .flat_map(|it| it.lines());
        let entries = lines.filter(|line| line.starts_with(|it: char| it.is_ascii_lowercase()));
        entries.filter_map(|line| line.split(' ').next())
    }

    /// The built-in languages, plus or patched by the user's own.
    pub fn with_own(languages: &[FluentFiles]) -> Self {
        let own = languages
            .iter()
            .map(|it| (it.tag.to_string(), it.sources()));
        Self::assemble(own.collect())
    }

    pub fn english(&self) -> &Locale {
        &self.fallback
    }

    pub fn iter(&self) -> impl Iterator<Item = &Locale> {
        std::iter::once(&self.fallback).chain(&self.others)
    }

    /// The locale for a tag such as `fr`, `fr-CA` or `fr_FR.UTF-8`. An unknown region is dropped.
    pub fn find(&self, tag: &str) -> Option<&Locale> {
        let wanted: LanguageIdentifier = tag.split(['.', '@']).next()?.parse().ok()?;
        let exact = wanted.to_string();
        let same_language = |locale: &&Locale| locale.language() == wanted.language.as_str();
        let found = self.iter().find(|locale| locale.tag() == exact);
        found.or_else(|| self.iter().find(same_language))
    }

    /// The locale after `current`, which the language key switches to.
    pub fn after(&self, current: &Locale) -> &Locale {
        let mut rest = self.iter().skip_while(|locale| *locale != current);
        rest.nth(1).unwrap_or(&self.fallback)
    }

    fn assemble(mut own: BTreeMap<String, Vec<String>>) -> Self {
        for (tag, _) in BUILT_IN {
            own.entry((*tag).to_owned()).or_default();
        }
        let locale = |tag: &str, files, fallback| {
            let built_in = BUILT_IN.iter().find(|(name, _)| *name == tag);
            let built_in = built_in.map_or(&[][..], |(_, sources)| sources);
            Locale::new(tag.parse().unwrap_or_default(), built_in, files, fallback)
        };
        let fallback = locale(FALLBACK, own.remove(FALLBACK).unwrap_or_default(), None);
        let others = own
            .into_iter()
            .map(|(tag, files)| locale(&tag, files, Some(fallback.clone())))
            .collect();
        Self { fallback, others }
    }
}
