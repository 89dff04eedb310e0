//! Tells English from French, and admits it when a text is too short to tell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    French,
    Other,
}

impl Language {
    /// From a tag without its region, such as `fr`.
    pub fn from_code(code: &str) -> Self {
        match code {
            "en" => Self::English,
            "fr" => Self::French,
            _ => Self::Other,
        }
    }
}

const WORDS_READ: usize = 120;
/// With fewer words than this, letter statistics are noise.
const WORDS_FOR_STATISTICS: usize = 8;
const BYTES_FOR_STATISTICS: usize = 4_000;

/// Function words decide, since they are what a short description has; letter statistics take the
/// longer texts that have few of them.
pub fn guess_language(text: &str) -> Option<Language> {
    let (mut english, mut french, mut words) = (0, 0, 0);
    let mut lower = String::new();
    let is_boundary = |letter: char| !letter.is_alphanumeric() && letter != '_';
    for word in text
        .split(is_boundary)
        .filter(|word| !word.is_empty())
        .take(WORDS_READ)
    {
        lower.clear();
        if word.is_ascii() {
            lower.push_str(word);
            lower.make_ascii_lowercase();
        } else {
            lower.extend(word.chars().flat_map(char::to_lowercase));
        }
        words += 1;
        let (for_english, for_french) = weights(&lower);
        (english, french) = (english + for_english, french + for_french);
    }
    let decides = |ours: usize, theirs: usize| ours >= 2 && ours > 2 * theirs && ours * 4 >= words;
    if decides(english, french) {
        return Some(Language::English);
    }
    if words < WORDS_FOR_STATISTICS {
        return decides(french, english).then_some(Language::French);
    }
    // Spanish, Italian and Portuguese share French's function words, so letter statistics are tried first.
    match whatlang::detect(&text[..text.floor_char_boundary(BYTES_FOR_STATISTICS)])
        .filter(whatlang::Info::is_reliable)
        .map(|info| info.lang())
    {
        Some(whatlang::Lang::Eng) => Some(Language::English),
        Some(whatlang::Lang::Fra) => Some(Language::French),
        Some(_) => Some(Language::Other),
        None => decides(french, english).then_some(Language::French),
    }
}

/// How much a word speaks for English, and for French.
fn weights(word: &str) -> (usize, usize) {
    match word {
        "all" | "an" | "and" | "any" | "are" | "be" | "by" | "can" | "create" | "creates"
        | "delete" | "each" | "for" | "from" | "get" | "gets" | "given" | "if" | "into" | "is"
        | "it" | "its" | "list" | "lists" | "not" | "of" | "one" | "read" | "return"
        | "returns" | "search" | "that" | "the" | "their" | "this" | "to" | "two" | "use"
        | "user" | "when" | "which" | "with" | "you" | "your" => (2, 0),
        "au" | "aux" | "avec" | "ce" | "ces" | "cet" | "cette" | "cherche" | "dans" | "de"
        | "des" | "deux" | "du" | "est" | "et" | "la" | "le" | "les" | "leur" | "liste" | "ou"
        | "outil" | "par" | "pas" | "pour" | "quand" | "que" | "qui" | "recherche" | "renvoie"
        | "retourne" | "sa" | "ses" | "sont" | "supprime" | "sur" | "tous" | "un" | "une" => (0, 2),
        _ if word.is_ascii() => (0, 0),
        // An accent counts for half a function word, since English borrows words such as "café".
        _ => (
            0,
            word.contains(['à', 'ç', 'è', 'é', 'ê', 'î', 'ô', 'ù', 'û'])
                .into(),
        ),
    }
}
