//! The translations that the server itself offers.

use std::ops::Range;

use super::{
    ListedTranslations, ShownText, SubjectKind, Text, TextOrigin, TextOwner, TextPart,
    TranslationFlaw,
};
use crate::base::text::{Language, guess_short_language};
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::declarations::{Declarations, Declared};
use crate::protocol::schema::pointer;

/// Only this many slashes are tried as the middle of `English / French`, which bounds the guessing of languages.
const SPLITS_TRIED: usize = 8;

/// Only this many entries of a long list are read, and they stand for the rest.
const SUBJECTS_READ: usize = 200;
const TEXTS_READ: usize = 2_000;

/// The text in `language`, a tag without its region. What has a [`TranslationFlaw`] is no translation.
pub fn served(text: &Text, language: &str, listed: &ListedTranslations) -> Option<ShownText> {
    let (wanted, original) = (Language::from_code(language), text.original);
    let is_sound = |words: &str| TranslationFlaw::of(words, text, wanted).is_none();
    let found = |words: &str, origin| ShownText {
        text: words.to_owned(),
        origin,
    };
    if let Some((words, pointer)) = keyed(text, language).filter(|(words, _)| is_sound(words)) {
        return Some(found(words, TextOrigin::Key(pointer)));
    }
    match (halves(original), wanted) {
        (Some((range, _)), Language::English) | (Some((_, range)), Language::French) => {
            let half = &original[range.clone()];
            return (!super::is_placeholder(half)).then(|| found(half, TextOrigin::Half(range)));
        }
        _ => {}
    }
    let written_in = guess_short_language(original);
    let again = listed
        .get(language, text)
        .filter(|words| *words != original);
    let is_already = written_in == Some(wanted) && wanted != Language::Other;
    if let Some(words) = again.filter(|words| !is_already && is_sound(words)) {
        return Some(found(words, TextOrigin::Listing));
    }
    // A few words with nothing French about them are taken for English, the protocol's language.
    let is_wordless = !original.contains(char::is_alphabetic);
    let is_plain =
        is_already || is_wordless || (written_in.is_none() && wanted == Language::English);
    (is_plain && !original.trim().is_empty()).then(|| found(original, TextOrigin::Plain))
}

/// What is wrong with the translation that the server offers under a key, and the key's pointer.
pub fn refused(text: &Text, language: &str) -> Option<(TranslationFlaw, String)> {
    let (words, pointer) = keyed(text, language)?;
    Some((
        TranslationFlaw::of(words, text, Language::from_code(language))?,
        pointer,
    ))
}

/// Whether some text of this `kind` is not served in `language`, so that asking again in it is worthwhile.
pub fn is_missing(catalog: &Catalog, kind: SubjectKind, language: &str) -> bool {
    let subjects = match kind {
        SubjectKind::Entry(list) => TextOwner::listed_in(catalog, list),
        SubjectKind::Server => vec![TextOwner::server(&catalog.server)],
        SubjectKind::Question => Vec::new(),
    };
    let texts = subjects
        .iter()
        .take(SUBJECTS_READ)
        .flat_map(|it| it.texts());
    let nothing = ListedTranslations::default();
    texts
        .take(TEXTS_READ)
        .any(|text| served(&text, language, &nothing).is_none())
}

/// Finds a translation and its pointer: `description@fr` beside the text or in the `_meta` of its holder, or else the
/// text at the same place in `inputSchema@fr`.
pub(super) fn keyed<'a>(text: &Text<'a>, language: &str) -> Option<(&'a str, String)> {
    let declared = |holder, key: &str| -> Option<Declared<'a>> {
        let declarations = Declarations::of(holder);
        declarations.has_key_ending(language).then_some(())?;
        let joined_by = |sign| declarations.get(&[key, sign, language].concat());
        joined_by("@").or_else(|| joined_by("_"))
    };
    let (key, definition) = (text.member.key(), text.subject.definition);
    let beside = || {
        let found = declared(text.holder, key)?;
        Some((
            found.text()?,
            format!("{}{}", text.holder_pointer, found.pointer()?),
        ))
    };
    // A title may sit in `annotations` or `serverInfo`, and its translation in `_meta`.
    let above = || {
        let found = declared(definition, key).filter(|_| text.part == TextPart::Whole)?;
        Some((found.text()?, found.pointer()?))
    };
    let overlaid = || {
        let (schema, subschema) = text.schema.as_ref()?;
        let overlay = declared(definition, schema)?;
        let place = pointer::join(&subschema.pointer(), key);
        let words = overlay.value.pointer(&place)?.as_str()?;
        Some((words, overlay.pointer()? + &place))
    };
    let found = beside().or_else(above).or_else(overlaid);
    found.filter(|(words, _)| !words.trim().is_empty())
}

/// The English and French halves of `English / French`, in either order, where each really is in
/// its language: "read / write" is no translation.
fn halves(text: &str) -> Option<(Range<usize>, Range<usize>)> {
    if !text.as_bytes().contains(&b'/') {
        return None;
    }
    let is_spaced = |at: &usize| {
        text[..*at].ends_with(char::is_whitespace)
            && text[at + 1..].starts_with(char::is_whitespace)
    };
    let slashes = text.match_indices('/').map(|(at, _)| at).filter(is_spaced);
    let pairs = slashes.take(SPLITS_TRIED).filter_map(|at| {
        let first = 0..text[..at].trim_end().len();
        let second = text.len() - text[at + 1..].trim_start().len()..text.len();
        match (
            guess_short_language(&text[first.clone()])?,
            guess_short_language(&text[second.clone()])?,
        ) {
            (Language::English, Language::French) => Some((first, second)),
            (Language::French, Language::English) => Some((second, first)),
            _ => None,
        }
    });
    // Each half may have slashes of its own; a translation is about as long as its original.
    pairs
        .filter(|(english, french)| {
            english.len().max(french.len()) <= 3 * english.len().min(french.len())
        })
        .min_by_key(|(english, french)| english.len().abs_diff(french.len()))
}
