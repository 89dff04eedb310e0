//! Bytes to text.

use crate::base::i18n::Message;
use crate::msg;

/// A text file as editors and shells save it: UTF-8, or whichever of UTF-8 and UTF-16 its byte order mark names.
pub fn decode(bytes: &[u8]) -> Result<String, Message> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if !is_damaged {
        return Ok(text.into_owned());
    }
    let sound = text
        .split('\n')
        .take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
    let line = (sound.count() + 1).to_string();
    Err(msg!(
        "text-badly-encoded",
        line = line,
        encoding = encoding.name()
    ))
}
