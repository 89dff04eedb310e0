//! Keys as a sentence or the footer names them.

use crate::tui::{Key, State};

impl State {
    /// The key of an action as the operator has it, for a sentence that names it.
    pub fn key_for(&self, action: &str) -> String {
        let (keys, is_typing) = (self.keymap.keys(action), self.shown_pane().is_typing(self));
        // While a text field has the focus a letter would only be typed, so another key is named if there is one.
        let key = keys
            .iter()
            .find(|key| !(is_typing && key.edits_text()))
            .or(keys.first());
        key.map(|key| self.label_of(*key)).unwrap_or_default()
    }

    pub fn label_of(&self, key: Key) -> String {
        let label = key.label(&self.locale);
        match self.settings.ascii {
            // In ASCII, `⏎` would be drawn like the left arrow, so the key is named instead.
            true => label.replace('⏎', &crate::t!(self.locale, "keyname-enter")),
            false => label,
        }
    }
}
