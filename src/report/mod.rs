//! The verdicts, written out for people and for programs. One file for each format.
//!
//! Whatever a server wrote reaches a format through [`Report`], which masks credentials and makes
//! hidden characters visible. Each format then escapes its own syntax.

mod accounts;
pub mod document;
pub mod eval;
mod excerpt;
mod html;
mod json;
pub mod junit;
mod markdown;
mod markup;
mod outline;
mod sandbox;
mod sarif;
pub mod seen;
mod setup;
mod setup_json;
mod setup_markdown;
mod text;
pub mod usage;
mod wording;

use chrono::{DateTime, Utc};
use clap::ValueEnum;

use crate::base::i18n::{Locale, Message};
use crate::base::text::{Paint, inert_json};
use crate::judge::rules::{Evidence, Level, Verdicts};
use crate::protocol::catalog::translation::OwnTranslations;
use crate::protocol::wire::WireLog;
use crate::{msg, t};

pub use excerpt::Excerpt;
pub use setup::{MemberReport, SetupReport};

/// The command line that suits a server which does not claim to follow the standard.
const ORDINARY_CHECK: &str = "mcp-inspect check --level warning --allow-unjudged";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Html,
    Sarif,
    Junit,
}

#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub evidence: &'a Evidence,
    pub verdicts: &'a Verdicts,
    /// Holds the frames that findings quote, and knows the connection's credentials.
    pub log: &'a WireLog,
    pub locale: &'a Locale,
    /// The operator's translations, for the catalogue of the HTML page.
    pub own_translations: &'a OwnTranslations,
    /// The lowest level that was judged.
    pub level: Level,
    pub time: DateTime<Utc>,
}

/// How the text format is drawn. The other formats ignore it.
#[derive(Clone, Copy, Debug)]
pub struct TextLayout {
    pub paint: Paint,
    pub width: usize,
}

impl Report<'_> {
    pub fn write(&self, format: Format, page: TextLayout) -> Result<String, Message> {
        let text = match format {
            Format::Text => text::write(self, page),
            Format::Json => pretty(&json::document(self))?,
            Format::Markdown => markdown::write(self),
            Format::Html => html::write(self),
            Format::Sarif => pretty(&sarif::document(self))?,
            Format::Junit => junit::of_report(self),
        };
        // Quotations are masked before they are cut. This covers what is copied whole.
        Ok(self.log.masker().credentials(&text).into_owned())
    }

    fn made_by(&self) -> String {
        made_by(self.locale, self.time)
    }

    /// For a tap, how much its client used each tool.
    fn usage_table(&self) -> Option<usage::UsageTable> {
        let (tapped, catalog) = (self.evidence.tapped.as_ref()?, &self.evidence.catalog);
        Some(usage::UsageTable::of(tapped, catalog, self.locale))
    }
}

impl SetupReport<'_> {
    pub fn write(&self, format: Format, page: TextLayout) -> Result<String, Message> {
        let text = match format {
            Format::Text => text::setup::write(self, page),
            Format::Json => pretty(&setup_json::document(self))?,
            Format::Markdown => setup_markdown::write(self),
            Format::Html => html::setup::write(self),
            Format::Sarif => pretty(&sarif::setup::document(self))?,
            Format::Junit => junit::of_setup(self),
        };
        Ok(self.masker.credentials(&text))
    }
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::Text,
        Self::Json,
        Self::Markdown,
        Self::Html,
        Self::Sarif,
        Self::Junit,
    ];

    pub fn name(self) -> String {
        let value = self.to_possible_value();
        value.map(|it| it.get_name().to_owned()).unwrap_or_default()
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json => "json",
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Sarif => "sarif",
            Self::Junit => "xml",
        }
    }
}

impl Default for TextLayout {
    fn default() -> Self {
        Self {
            paint: Paint::default(),
            width: 100,
        }
    }
}

fn made_by(locale: &Locale, time: DateTime<Utc>) -> String {
    let time = time.format("%Y-%m-%d %H:%M UTC").to_string();
    t!(
        locale,
        "report-made-by",
        version = env!("CARGO_PKG_VERSION"),
        time = time
    )
}

fn pretty(document: &impl serde::Serialize) -> Result<String, Message> {
    let json = serde_json::to_string_pretty(document)
        .map_err(|error| msg!("output-failed", cause = error.to_string()))?;
    Ok(format!("{}\n", inert_json(&json)))
}
