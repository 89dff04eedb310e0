//! A Windows console gives a paste as keys, whose tabs and line breaks would move from field to field.

use crossterm::event::{KeyCode, KeyModifiers};

use super::{Event, Input};

/// Nobody types this many keys at one stroke.
const FEWEST_PASTED: usize = 3;

/// The character that an event would type.
pub fn typed_by(event: &Event) -> Option<char> {
    let Event::Input(Input::Key(key)) = event else {
        return None;
    };
    match key.code {
        _ if key.modifiers != KeyModifiers::NONE => None,
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

/// Makes one paste of the text that starts a burst of events.
pub fn gathered(mut burst: Vec<Event>) -> Vec<Event> {
    let text: String = burst.iter().map_while(typed_by).collect();
    let keys = text.chars().count();
    if keys >= FEWEST_PASTED {
        burst.splice(..keys, [Event::Input(Input::Paste(text))]);
    }
    burst
}
