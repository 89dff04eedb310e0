use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::base::i18n::Locale;
use crate::t;

const NAMED: [(&str, KeyCode); 14] = [
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("space", KeyCode::Char(' ')),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

/// A key press, with the differences between terminals ironed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

impl Key {
    /// `j`, `L`, `enter`, `f2`, `ctrl+s`, `shift+tab`.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut name, mut modifiers) = (text, KeyModifiers::NONE);
        while let Some((prefix, rest)) = name
            .split_once('+')
            .filter(|(prefix, _)| !prefix.is_empty())
        {
            modifiers |= match prefix.to_lowercase().as_str() {
                "ctrl" => KeyModifiers::CONTROL,
                "alt" => KeyModifiers::ALT,
                "shift" => KeyModifiers::SHIFT,
                _ => return None,
            };
            name = rest;
        }
        let lower = name.to_lowercase();
        let named = NAMED.iter().find(|(known, _)| *known == lower);
        let code = match (named, name.parse::<char>()) {
            (Some((_, code)), _) => *code,
            (_, Ok(letter)) if modifiers.contains(KeyModifiers::SHIFT) => {
                KeyCode::Char(letter.to_ascii_uppercase())
            }
            (_, Ok(letter)) => KeyCode::Char(letter),
            _ => KeyCode::F(
                lower
                    .strip_prefix('f')?
                    .parse()
                    .ok()
                    .filter(|it| (1..=24).contains(it))?,
            ),
        };
        Some(KeyEvent::new(code, modifiers).into())
    }

    /// Whether a text field needs this key, so that no binding may take it while one has the focus.
    pub fn edits_text(self) -> bool {
        use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right};
        self.modifiers.is_empty()
            && matches!(
                self.code,
                Char(_) | Backspace | Delete | Left | Right | Home | End
            )
    }

    pub fn label(self, locale: &Locale) -> String {
        let name = match self.code {
            KeyCode::Enter => "⏎".to_owned(),
            KeyCode::Up => "↑".to_owned(),
            KeyCode::Down => "↓".to_owned(),
            KeyCode::Left => "←".to_owned(),
            KeyCode::Right => "→".to_owned(),
            KeyCode::F(number) => format!("F{number}"),
            KeyCode::Esc => t!(locale, "keyname-esc"),
            KeyCode::Tab => t!(locale, "keyname-tab"),
            KeyCode::Backspace => t!(locale, "keyname-backspace"),
            KeyCode::Delete => t!(locale, "keyname-delete"),
            KeyCode::Home => t!(locale, "keyname-home"),
            KeyCode::End => t!(locale, "keyname-end"),
            KeyCode::PageUp => t!(locale, "keyname-pageup"),
            KeyCode::PageDown => t!(locale, "keyname-pagedown"),
            KeyCode::Char(' ') => t!(locale, "keyname-space"),
            KeyCode::Char(letter) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                letter.to_uppercase().collect()
            }
            other => other.to_string(),
        };
        let mut label = String::new();
        if self.modifiers.contains(KeyModifiers::CONTROL) {
            label += "Ctrl+";
        }
        if self.modifiers.contains(KeyModifiers::ALT) {
            label += "Alt+";
        }
        if self.modifiers.contains(KeyModifiers::SHIFT) {
            label += &format!("{}+", t!(locale, "keyname-shift"));
        }
        label + &name
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
        let held = event.modifiers & (ALT_GR | KeyModifiers::SHIFT);
        let (code, modifiers) = match event.code {
            KeyCode::BackTab => (KeyCode::Tab, held | KeyModifiers::SHIFT),
            // Windows reports AltGr as Ctrl+Alt, along with the character that it produced.
            KeyCode::Char(letter) if held.contains(ALT_GR) && !letter.is_ascii_alphabetic() => {
                (event.code, KeyModifiers::NONE)
            }
            KeyCode::Char(letter) if held.contains(KeyModifiers::CONTROL) => (
                KeyCode::Char(letter.to_ascii_lowercase()),
                held - KeyModifiers::SHIFT,
            ),
            KeyCode::Char(_) => (event.code, held - KeyModifiers::SHIFT),
            other => (other, held),
        };
        Self { code, modifiers }
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}
