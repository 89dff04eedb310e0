//! The flags that every command takes. A doc comment on a field would reach `--help` in English.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::judge::cost::Tokenizer;
use crate::report::Format;
use crate::system::config::{Settings, settings};

#[derive(Clone, Debug, Default, Args)]
pub struct Common {
    #[arg(long, global = true, value_name = "language")]
    pub lang: Option<String>,
    #[arg(long, global = true, value_name = "name")]
    pub theme: Option<String>,
    #[arg(long, global = true, value_name = "format")]
    pub format: Option<Format>,
    #[arg(long, short, global = true, value_name = "file")]
    pub output: Option<PathBuf>,
    #[arg(long, global = true, value_name = "name", value_parser = tokenizer())]
    pub tokenizer: Option<Tokenizer>,
    #[arg(long, global = true, value_name = "seconds", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[arg(long, global = true, value_name = "seconds", value_parser = seconds)]
    pub max_timeout: Option<Duration>,
    #[arg(long, global = true, value_name = "seconds", value_parser = seconds)]
    pub connect_timeout: Option<Duration>,
    #[arg(long, global = true, value_name = "file")]
    pub record: Option<PathBuf>,
    #[arg(long, global = true)]
    pub no_history: bool,
    #[arg(long, global = true, value_name = "file")]
    pub audit_log: Option<PathBuf>,
}

impl Common {
    /// Puts the flags over what the settings files said.
    pub fn apply(&self, settings: &mut Settings) {
        settings.lang = self.lang.clone().or(settings.lang.take());
        settings.theme = self.theme.clone().or(settings.theme.take());
        settings.audit_log = self.audit_log.clone().or(settings.audit_log.take());
        settings.tokenizer = self.tokenizer.unwrap_or(settings.tokenizer);
        settings.timeout = self.timeout.unwrap_or(settings.timeout);
        settings.max_timeout = self
            .max_timeout
            .unwrap_or(settings.max_timeout)
            .max(settings.timeout);
        settings.connect_timeout = self.connect_timeout.unwrap_or(settings.connect_timeout);
        settings.history &= !self.no_history;
    }
}

fn tokenizer() -> impl TypedValueParser<Value = Tokenizer> {
    PossibleValuesParser::new(Tokenizer::ALL.map(Tokenizer::name)).map(|name| {
        let mut all = Tokenizer::ALL.into_iter();
        all.find(|tokenizer| tokenizer.name() == name)
            .unwrap_or_default()
    })
}

/// The error's text is never shown: `usage` words it from the flag's own help.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let wait = text
        .replace(',', ".")
        .parse()
        .ok()
        .and_then(settings::wait_of);
    wait.ok_or("seconds")
}
