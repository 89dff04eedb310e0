//! Reads the Fluent files that a person keeps: for the program's own words, or for a server's texts.

use std::path::{Path, PathBuf};

use fluent::FluentResource;
use unic_langid::LanguageIdentifier;

use super::storage;
use crate::base::i18n::{FluentFiles, Locales, Message};
use crate::msg;

/// The built-in languages, plus or patched by `folder/<tag>/*.ftl`.
pub fn load_locales(folder: &Path) -> Result<Locales, Message> {
    let entries = storage::entries_of(folder);
    let folders = entries.iter().filter(|path| path.is_dir());
    let own = folders.map(|path| read(tag_of(path)?, storage::files_in(path, "ftl")));
    Ok(Locales::with_own(&own.collect::<Result<Vec<_>, _>>()?))
}

/// Each language of a folder, as `<tag>.ftl` or `<tag>/*.ftl`. There is at least one.
pub fn read_folder(folder: &Path) -> Result<Vec<FluentFiles>, Message> {
    let languages = found_in(folder)?;
    if languages.is_empty() {
        return Err(msg!("locale-empty-folder", path = folder));
    }
    Ok(languages)
}

/// As [`read_folder`], for a folder that may be empty or missing.
pub fn found_in(folder: &Path) -> Result<Vec<FluentFiles>, Message> {
    let mut languages = Vec::new();
    for path in storage::entries_of(folder) {
        let files = match path.extension() {
            Some(extension) if extension == "ftl" => vec![path.clone()],
            _ => storage::files_in(&path, "ftl"),
        };
        if !files.is_empty() {
            languages.push(read(tag_of(&path)?, files)?);
        }
    }
    Ok(languages)
}

/// The language that a file or a folder is named after.
fn tag_of(path: &Path) -> Result<LanguageIdentifier, Message> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    name.parse()
        .map_err(|_| msg!("locale-bad-folder", path = path))
}

pub fn read(tag: LanguageIdentifier, paths: Vec<PathBuf>) -> Result<FluentFiles, Message> {
    let files = paths
        .into_iter()
        .map(|path| read_file(&path).map(|text| (path, text)));
    let files = files.collect::<Result<_, _>>()?;
    Ok(FluentFiles { tag, files })
}

/// The text of a Fluent file, refused with its line if it does not parse.
fn read_file(path: &Path) -> Result<String, Message> {
    let mut source = storage::read_text(path)?;
    if !source.contains('\n') {
        // Fluent would read a file whose lines end in a lone CR as one line.
        source = source.replace('\r', "\n");
    }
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
