//! The settings: flags override `mcp-inspect.toml` in the working folder, which overrides the user's `config.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};
use toml::{Spanned, Table, Value};

use super::model::ModelSettings;
use super::{GateSettings, toml_file};
use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::judge::rules::{RuleSettings, validate_settings};
use crate::msg;
use crate::protocol::catalog::translation::OwnTranslations;
use crate::system::languages;
use crate::system::storage::{self, Home};

pub const FOLDER_FILE: &str = "mcp-inspect.toml";
pub const USER_FILE: &str = "config.toml";

/// A folder's file may come with a cloned repository, so it never chooses where we connect or write.
const USER_ONLY_KEYS: [&str; 3] = ["gate", "audit_log", "model"];
/// A year, in seconds: long enough for any wait, and short enough that adding it to a clock cannot overflow.
const LONGEST_WAIT: f64 = 365.0 * 24.0 * 3600.0;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub lang: Option<String>,
    pub theme: Option<String>,
    pub ascii: bool,
    pub mouse: bool,
    /// The operator's own translations of the server's descriptions.
    pub descriptions: Option<PathBuf>,
    pub tokenizer: Tokenizer,
    /// The model's context window, in tokens.
    pub context_window: usize,
    /// How long a request may go with no reply and no progress.
    #[serde(deserialize_with = "seconds")]
    pub timeout: Duration,
    /// How far progress can extend `timeout`.
    #[serde(deserialize_with = "seconds")]
    pub max_timeout: Duration,
    #[serde(deserialize_with = "seconds")]
    pub connect_timeout: Duration,
    pub history: bool,
    pub gate: GateSettings,
    pub model: ModelSettings,
    pub audit_log: Option<PathBuf>,
    /// Action names to their keys, separated by spaces.
    pub keys: BTreeMap<String, String>,
    pub rules: RuleSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lang: None,
            theme: None,
            ascii: false,
            mouse: true,
            descriptions: None,
            tokenizer: Tokenizer::default(),
            context_window: 200_000,
            timeout: Duration::from_secs(60),
            max_timeout: Duration::from_secs(600),
            connect_timeout: Duration::from_secs(60),
            history: true,
            gate: GateSettings::default(),
            model: ModelSettings::default(),
            audit_log: None,
            keys: BTreeMap::new(),
            rules: RuleSettings::default(),
        }
    }
}

impl Settings {
    pub fn load(home: Option<&Home>, folder: &Path) -> Result<Self, Message> {
        let mut merged = Table::new();
        let user_file = home.map(|home| home.config.join(USER_FILE));
        if let Some(path) = user_file.filter(|path| path.exists()) {
            merge(&mut merged, checked(&path, &storage::read_text(&path)?)?);
        }
        let path = folder.join(FOLDER_FILE);
        if path.exists() {
            let text = storage::read_text(&path)?;
            refuse_user_only_keys(&path, &text)?;
            merge(&mut merged, checked(&path, &text)?);
        }
        if merged.is_empty() {
            return Ok(Self::default());
        }
        toml_file::parse(&path, &merged.to_string())
    }

    /// Reads the `descriptions` folder, if one is named.
    pub fn own_translations(&self) -> Result<OwnTranslations, Message> {
        let languages = self.descriptions.as_deref().map(languages::read_folder);
        Ok(OwnTranslations::new(
            &languages.transpose()?.unwrap_or_default(),
        ))
    }
}

/// A wait given in seconds, which must be above zero.
pub fn wait_of(seconds: f64) -> Option<Duration> {
    (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(LONGEST_WAIT)))
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let value = f64::deserialize(deserializer)?;
    wait_of(value).ok_or_else(|| Error::invalid_value(Unexpected::Float(value), &"seconds"))
}

/// Each file is checked alone, since a merged table no longer knows its lines.
fn checked(path: &Path, text: &str) -> Result<Table, Message> {
    let settings: Settings = toml_file::parse(path, text)?;
    let in_file = |problem| msg!("verdict-settings-problem", path = path, problem = problem);
    validate_settings(&settings.rules).map_err(in_file)?;
    toml_file::parse(path, text)
}

fn refuse_user_only_keys(path: &Path, text: &str) -> Result<(), Message> {
    let keys: BTreeMap<Spanned<String>, Value> = toml_file::parse(path, text)?;
    let Some(key) = keys
        .keys()
        .find(|key| USER_ONLY_KEYS.contains(&key.get_ref().as_str()))
    else {
        return Ok(());
    };
    let line = text
        .get(..key.span().start)
        .unwrap_or_default()
        .matches('\n')
        .count()
        + 1;
    let problem = msg!("settings-user-only", key = key.get_ref());
    Err(toml_file::at_line(path, line, problem))
}

/// Tables merge key by key, and lists add up, so that neither file hides the other's waivers.
fn merge(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(lower)), Value::Table(upper)) => merge(lower, upper),
            (Some(Value::Array(lower)), Value::Array(upper)) => lower.extend(upper),
            (_, value) => {
                lower.insert(key, value);
            }
        }
    }
}
