use std::path::Path;

use toml::Table;

use super::{ColourDepth, Palette, Theme};
use crate::base::i18n::Message;
use crate::msg;
use crate::system::config::toml_file;
use crate::system::storage;

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/themes.rs"));
const DARK: &str = "dark";
const LIGHT: &str = "light";
const TERMINAL: &str = "terminal";

/// The built-in themes, and the user's own from their `themes/` folder.
#[derive(Clone, Debug)]
pub struct Themes(Vec<Theme>);

impl Themes {
    pub fn load(own_folder: Option<&Path>) -> Result<Self, Message> {
        let mut themes = Vec::new();
        for (name, text) in BUILT_IN {
            themes.push(Theme::new(name, &toml_file::parse(Path::new(name), text)?));
        }
        for path in own_folder
            .map(|folder| storage::files_in(folder, "toml"))
            .unwrap_or_default()
        {
            let own = patched(&path, &storage::read_text(&path)?)?;
            themes.retain(|theme| theme.name != own.name);
            themes.push(own);
        }
        Ok(Self(themes))
    }

    /// The theme asked for, else one that suits the terminal. With sixteen colours or none, only
    /// the terminal's own palette is sure to be legible.
    pub fn choose(
        &self,
        name: Option<&str>,
        depth: ColourDepth,
        is_light: bool,
    ) -> Result<&Theme, Message> {
        let asked = self.find(name.unwrap_or(if is_light { LIGHT } else { DARK }))?;
        match depth {
            ColourDepth::None => self.find(TERMINAL),
            ColourDepth::Sixteen if name.is_none() => self.find(TERMINAL),
            _ => Ok(asked),
        }
    }

    /// The theme after `current`, which the theme key switches to.
    pub fn after(&self, current: &Theme) -> Option<&Theme> {
        let mut rest = self.0.iter().skip_while(|theme| theme.name != current.name);
        rest.nth(1).or(self.0.first())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Theme> {
        self.0.iter()
    }

    fn find(&self, name: &str) -> Result<&Theme, Message> {
        let found = self.iter().find(|theme| theme.name == name);
        found.ok_or_else(|| unknown(name, self.iter().map(|theme| theme.name.as_str())))
    }
}

fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Message {
    msg!(
        "theme-unknown",
        name = name,
        known = known.collect::<Vec<_>>()
    )
}

/// A file patches its `base`, else the built-in theme of the same name, else the dark one.
fn patched(path: &Path, text: &str) -> Result<Theme, Message> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let source_of = |wanted: &str| BUILT_IN.iter().find(|(name, _)| *name == wanted);
    let declared = toml_file::parse::<Palette>(path, text)?.base;
    let base = declared
        .as_deref()
        .or(source_of(&name).map(|(name, _)| *name))
        .unwrap_or(DARK);
    let (_, source) = source_of(base).ok_or_else(|| {
        let line = text
            .lines()
            .position(|line| line.trim_start().starts_with("base"));
        let problem = unknown(base, BUILT_IN.iter().map(|(name, _)| *name));
        toml_file::at_line(path, line.unwrap_or(0) + 1, problem)
    })?;
    let mut roles: Table = toml_file::parse(path, source)?;
    roles.extend(toml_file::parse::<Table>(path, text)?);
    Ok(Theme::new(
        &name,
        &toml_file::parse(path, &roles.to_string())?,
    ))
}
