//! Colour for the commands' text output.

use std::fmt::Display;

/// Styles by role, in the terminal's own palette. Plain where colour is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    pub colour: bool,
}

impl Paint {
    pub fn error(self, text: impl Display) -> String {
        self.wrap("1;31", text)
    }

    pub fn warning(self, text: impl Display) -> String {
        self.wrap("1;33", text)
    }

    pub fn removed(self, text: impl Display) -> String {
        self.wrap("31", text)
    }

    pub fn good(self, text: impl Display) -> String {
        self.wrap("32", text)
    }

    pub fn accent(self, text: impl Display) -> String {
        self.wrap("36", text)
    }

    pub fn strong(self, text: impl Display) -> String {
        self.wrap("1", text)
    }

    pub fn dim(self, text: impl Display) -> String {
        self.wrap("2", text)
    }

    fn wrap(self, code: &str, text: impl Display) -> String {
        if self.colour {
            format!("\u{1b}[{code}m{text}\u{1b}[0m")
        } else {
            text.to_string()
        }
    }
}
