//! The texts of `src/i18n/`. The locales are whatever files it holds.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

const FALLBACK: &str = "en";

pub struct Translations(BTreeMap<String, BTreeMap<String, String>>);

impl Translations {
    pub fn load() -> io::Result<Self> {
        let this_file = Path::new(env!("CARGO_MANIFEST_DIR")).join(file!());
        let mut locales = BTreeMap::new();
        for entry in fs::read_dir(this_file.with_file_name("../i18n"))? {
            let path = entry?.path();
            let locale = path.file_stem().unwrap_or_default().to_string_lossy();
            locales.insert(
                locale.into_owned(),
                serde_json::from_slice(&fs::read(&path)?)?,
            );
        }
        Ok(Self(locales))
    }

    pub fn locales(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The locale that answers a tag such as `fr-CA`.
    pub fn choose(&self, wanted: Option<&str>) -> &str {
        let wanted = wanted.unwrap_or(FALLBACK);
        self.locales()
            .find(|it| wanted.starts_with(it))
            .unwrap_or(FALLBACK)
    }

    pub fn text(&self, locale: &str, key: &str) -> &str {
        let text = self.0.get(locale).and_then(|texts| texts.get(key));
        text.map_or("", String::as_str)
    }
}
