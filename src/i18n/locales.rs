use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fluent::FluentResource;
use unic_langid::LanguageIdentifier;

use super::{Locale, Message};
use crate::{msg, storage};

const BUILT_IN: &[(&str, &[&str])] = include!(concat!(env!("OUT_DIR"), "/locales.rs"));
pub(super) const FALLBACK: &str = "en";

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

    /// The built-in languages, plus or patched by `folder/<tag>/*.ftl`.
    pub fn load(folder: &Path) -> Result<Self, Message> {
        let mut own = BTreeMap::new();
        for path in storage::entries_of(folder)
            .iter()
            .filter(|path| path.is_dir())
        {
            let (language, sources) = Self::read_language(path, &storage::files_in(path, "ftl"))?;
            own.insert(language.to_string(), sources);
        }
        Ok(Self::assemble(own))
    }

    /// A folder of the operator's own messages, as `<tag>.ftl` or `<tag>/*.ftl`, with no fallback.
    pub fn read_folder(folder: &Path) -> Result<Vec<Locale>, Message> {
        let mut locales = Vec::new();
        for path in storage::entries_of(folder) {
            let files = match path.extension() {
                Some(extension) if extension == "ftl" => vec![path.clone()],
                _ => storage::files_in(&path, "ftl"),
            };
            if !files.is_empty() {
                let (language, sources) = Self::read_language(&path, &files)?;
                locales.push(Locale::new(language, &[], sources, None));
            }
        }
        if locales.is_empty() {
            return Err(msg!("locale-empty-folder", path = folder));
        }
        Ok(locales)
    }

    fn read_language(
        path: &Path,
        files: &[PathBuf],
    ) -> Result<(LanguageIdentifier, Vec<String>), Message> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let language = name
            .parse()
            .map_err(|_| msg!("locale-bad-folder", path = path))?;
        let sources = files.iter().map(|file| Self::read_file(file));
        Ok((language, sources.collect::<Result<_, _>>()?))
    }

    /// The text of a Fluent file, refused with its line if it does not parse.
    fn read_file(path: &Path) -> Result<String, Message> {
        let source = storage::read_text(path)?;
        let Err((_, errors)) = FluentResource::try_new(source.clone()) else {
            return Ok(source);
        };
        let offset = errors.first().map_or(0, |error| error.pos.start);
        let line = source.bytes().take(offset).filter(|b| *b == b'\n').count() + 1;
        Err(msg!(
            "locale-bad-file",
            path = path,
            line = line.to_string()
        ))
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

    /// The one that the language key switches to.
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
