//! Colour for the commands' text output.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

/// Styles by role, in the terminal's own palette. Plain where colour is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    pub colour: bool,
}

impl Paint {
    pub fn error(self, text: impl Display) -> String {
        self.wrap(AnsiColor::Red.on_default().bold(), text)
    }

    pub fn warning(self, text: impl Display) -> String {
        self.wrap(AnsiColor::Yellow.on_default().bold(), text)
    }

    pub fn removed(self, text: impl Display) -> String {
        self.wrap(AnsiColor::Red.on_default(), text)
    }

    pub fn good(self, text: impl Display) -> String {
        self.wrap(AnsiColor::Green.on_default(), text)
    }

    pub fn accent(self, text: impl Display) -> String {
        self.wrap(AnsiColor::Cyan.on_default(), text)
    }

    pub fn strong(self, text: impl Display) -> String {
        self.wrap(Style::new().bold(), text)
    }

    pub fn dim(self, text: impl Display) -> String {
        self.wrap(Style::new().dimmed(), text)
    }

    fn wrap(self, style: Style, text: impl Display) -> String {
        if self.colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }
}
