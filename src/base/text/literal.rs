use super::visible;

/// `text` as Markdown that shows exactly it, on one line, in a paragraph or in a table.
pub fn markdown_literal(text: &str) -> String {
    let text = visible(text);
    let mut literal = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    let mut previous = None;
    let mut may_open_a_block = true;
    while let Some(character) = characters.next() {
        let is_in_a_word = previous.is_some_and(char::is_alphanumeric)
            && characters.peek().is_some_and(|next| next.is_alphanumeric());
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' | '@' => true,
            '_' => !is_in_a_word,
            // Some renderers make a link of any bare address.
            ':' => characters.peek() == Some(&'/'),
            '.' if literal.ends_with("www") => true,
            '-' | '+' | '=' | '.' | ')' => may_open_a_block,
            _ => false,
        };
        if is_markup {
            literal.push('\\');
        }
        literal.push(character);
        may_open_a_block &= character == ' ' || character.is_ascii_digit();
        previous = Some(character);
    }
    literal
}
