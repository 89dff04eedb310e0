//! The words of a name or a label.

/// The words of `name` in lower case, split at anything but a letter and where a capital follows a small letter.
pub fn words(name: &str) -> Vec<String> {
    if !name
        .bytes()
        .any(|it| it.is_ascii_uppercase() || !it.is_ascii())
    {
        let words = name.split(|character: char| !character.is_ascii_lowercase());
        return words
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect();
    }
    let mut spaced = String::with_capacity(name.len());
    let mut after_lower = false;
    for character in name.chars() {
        if after_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = character.is_lowercase();
        spaced.extend(character.to_lowercase());
    }
    let words = spaced.split(|character: char| !character.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}
