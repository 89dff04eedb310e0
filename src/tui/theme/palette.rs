//! The theme file format.

use ratatui::style::Color;
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour(pub Color);

/// Every role may be left out, since a user's file is a patch.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    /// The built-in theme that this one patches.
    pub base: Option<String>,
    pub background: Colour,
    pub surface: Colour,
    pub selection: Colour,
    pub text: Colour,
    pub dim: Colour,
    pub border: Colour,
    pub accent: Colour,
    pub error: Colour,
    pub warning: Colour,
    pub convention: Colour,
    pub good: Colour,
    pub unjudged: Colour,
    pub code: Colour,
    pub key: Colour,
    pub string: Colour,
    pub number: Colour,
    pub literal: Colour,
    pub chart: Vec<Colour>,
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let colour = match name.as_str() {
            "default" => Ok(Color::Reset),
            other => other.parse(),
        };
        colour
            .map(Self)
            .map_err(|_| Error::invalid_value(Unexpected::Str(&name), &"a colour"))
    }
}
