//! Why a text that is offered as a translation is not one.

use super::{Text, TextMember, TextPart};
use crate::base::text::{Language, guess_short_language};
use crate::pattern;

/// Only the start of a text is read, since that is enough to find a flaw.
const BYTES_READ: usize = 2_000;
/// A text of up to this many words, such as "Stock" or "Code ISBN", may well be the same in both languages.
const MOST_WORDS_ALIKE: usize = 2;
/// Words that are put around a copy of the original to make it look like a translation.
const LABELS: [&str; 8] = [
    "fr",
    "fra",
    "french",
    "français",
    "francais",
    "en",
    "traduction",
    "translation",
];
/// One of these, in capitals anywhere in a translation, marks it as unfinished, unless the original has it too.
const MARKERS: [&str; 6] = ["TODO", "TBD", "TBC", "FIXME", "XXX", "WIP"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TranslationFlaw {
    Placeholder,
    Copy,
    OtherLanguage(Language),
}

impl TranslationFlaw {
    pub(super) fn of(translation: &str, text: &Text, wanted: Language) -> Option<Self> {
        let (translation, original) = (start(translation), start(text.original));
        let is_whole_description =
            (text.part, text.member) == (TextPart::Whole, TextMember::Description);
        if is_placeholder(translation)
            || has_new_marker(translation, original)
            || (is_whole_description && stands_in_for_a_description(translation, original))
        {
            return Some(Self::Placeholder);
        }
        let own = unlabelled_words(translation);
        let may_be_alike = own.len() <= MOST_WORDS_ALIKE && !is_whole_description;
        if !may_be_alike && own == unlabelled_words(original) {
            return Some(Self::Copy);
        }
        // For a language that we cannot recognise, we can only tell when the text is English instead.
        let is_wrong = |found: &Language| match wanted {
            Language::Other => *found == Language::English,
            _ => *found != wanted,
        };
        guess_short_language(translation)
            .filter(is_wrong)
            .map(Self::OtherLanguage)
    }
}

/// Whether the whole text only stands in for one that is yet to be written.
pub fn is_placeholder(text: &str) -> bool {
    let text = start(text).trim();
    let marker = pattern!(
        r"^(?:(?:todo|tbd|tbc|fixme|wip|x{3,}|placeholder|[aà] traduire) ?)+$|^lorem ipsum"
    );
    // `tools.search.description` or `{{description}}`: the key of a translation that was not found.
    let unresolved =
        pattern!(r"^(?:[a-z_-]+(?:[._][a-z_-]+){2,}|\$?\{[^\s:]*\}|\{\{.*\}\}|<[^<>]*>)$");
    // The patterns are compiled only for a text that starts as one of them does.
    let start = text.trim_start_matches(|it: char| !it.is_alphanumeric());
    let may_be_marker = || {
        let start = String::from_iter(start.chars().take(3)).to_lowercase();
        let is_one_letter = start.chars().nth(1).is_none_or(|it| !it.is_alphanumeric());
        is_one_letter || ["tod", "tbd", "tbc", "fix", "wip", "xxx", "pla", "lor"].contains(&&*start)
    };
    let may_be_unresolved = text.starts_with(['{', '<']) || !text.contains(' ');
    !text.contains(char::is_alphabetic)
        || (may_be_marker() && marker.is_match(&words(text).join(" ")))
        || (may_be_unresolved && unresolved.is_match(text))
}

/// Whether a description's translation is only filler. « À venir » may be the title of a choice, but it describes no
/// tool, unless the tool is about translations or things to do.
fn stands_in_for_a_description(translation: &str, original: &str) -> bool {
    let stand_in = pattern!(
        r"(?x)^(?:(?:
            todo|to\ do|tbd|n\ a|na|none|null|nil|undefined|placeholder|pending|missing|stub|foo|bar|blah?|test|texte?|
            description|translation|translate|traduction|traduire|untranslated|french|fran[cç]aise?|fr|en|in|idem|vide|
            ici|here|goes|me|this|later|needed|version\ fran[cç]aise|coming\ soon|not\ translated|
            to\ be\ (?:done|translated|written)|(?:non|pas\ encore)\ traduite?|manquante?|aucune|pas\ de|bient[oô]t|
            plus\ tard|en\ cours|en\ attente|(?:non\ |in)?disponible|voir\ (?:l\ |la\ version\ )?anglaise?|
            [aà]\ (?:faire|venir|traduire|compl[eé]ter|r[eé]diger|[eé]crire|d[eé]finir|remplir)
        )(?:\ |$))+$"
    );
    stand_in.is_match(&words(translation).join(" "))
        && !pattern!(r"(?i)translat|to-?do").is_match(original)
}

fn has_new_marker(translation: &str, original: &str) -> bool {
    let mut own = translation.split(|letter: char| !letter.is_alphanumeric());
    let is_in_original = |marker: &str| original.replace('-', "").to_uppercase().contains(marker);
    own.any(|word| MARKERS.contains(&word) && !is_in_original(word))
        || pattern!(r"(?i)^\W*(?:todo|fixme|tbd|[aà] traduire)\s*[:\])]").is_match(translation)
}

fn start(text: &str) -> &str {
    &text[..text.floor_char_boundary(BYTES_READ)]
}

fn words(text: &str) -> Vec<String> {
    let pieces = text.split(|letter: char| !letter.is_alphanumeric());
    pieces
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn unlabelled_words(text: &str) -> Vec<String> {
    let mut words = words(text);
    words.retain(|word| !LABELS.contains(&word.as_str()));
    words
}
