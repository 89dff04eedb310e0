use std::fmt;
use std::sync::Arc;

use fluent::types::{FluentNumber, FluentNumberOptions};
use fluent::{FluentArgs, FluentValue};
use unic_langid::LanguageIdentifier;

use super::bundle::{Bundle, DECIMAL, GROUP};
use super::{Argument, Message};
use crate::base::text::visible;

pub(super) const FALLBACK: &str = "en";

/// One language. Cheap to clone.
#[derive(Clone)]
pub struct Locale(Arc<Inner>);

struct Inner {
    language: LanguageIdentifier,
    tag: String,
    bundle: Bundle,
    fallback: Option<Locale>,
}

impl Locale {
    pub fn new(
        language: LanguageIdentifier,
        built_in: &'static [&'static str],
        own: Vec<String>,
        fallback: Option<Locale>,
    ) -> Self {
        Self(Arc::new(Inner {
            tag: language.to_string(),
            bundle: Bundle::new(language.clone(), built_in, own),
            language,
            fallback,
        }))
    }

    /// `en`, `fr`, `pt-BR`.
    pub fn tag(&self) -> &str {
        &self.0.tag
    }

    /// The tag without its region.
    pub fn language(&self) -> &str {
        self.0.language.language.as_str()
    }

    pub fn say(&self, message: &Message) -> String {
        let said = self.try_say(message);
        debug_assert!(said.is_some(), "cannot word {message:?}");
        said.unwrap_or_else(|| message.id.to_string())
    }

    /// `None` where neither this locale nor its fallback has the message and all its variables.
    pub fn try_say(&self, message: &Message) -> Option<String> {
        let mut arguments = FluentArgs::with_capacity(message.arguments.len());
        for (name, argument) in &message.arguments {
            arguments.set(*name, self.value(argument));
        }
        let said = self.format(&message.id, &arguments)?;
        if !said.contains([GROUP, DECIMAL]) {
            return Some(said);
        }
        Some(
            said.replace(GROUP, &self.say(&Message::new("number-group")))
                .replace(DECIMAL, &self.say(&Message::new("number-decimal"))),
        )
    }

    /// A quantity alone, as the language writes it: `1,902` or `1 902`.
    pub fn number(&self, value: impl Into<Argument>) -> String {
        self.say(&Message::new("verbatim").with("text", value))
    }

    fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let said = self.0.bundle.format(id, arguments);
        said.or_else(|| self.0.fallback.as_ref()?.format(id, arguments))
    }

    fn value<'a>(&self, argument: &'a Argument) -> FluentValue<'a> {
        match argument {
            Argument::Text(text) => visible(text).into(),
            Argument::Count(count) => (*count).into(),
            Argument::Tenths(tenths) => {
                let options = FluentNumberOptions {
                    minimum_fraction_digits: Some(1),
                    ..FluentNumberOptions::default()
                };
                FluentNumber::new(*tenths as f64 / 10.0, options).into()
            }
            Argument::Message(message) => self.say(message).into(),
            Argument::List(items) => {
                let said: Vec<_> = items.iter().map(|item| self.number(item.clone())).collect();
                said.join(&self.say(&Message::new("list-separator"))).into()
            }
            Argument::Worded(texts) => {
                let tags = [self.tag(), self.language(), FALLBACK];
                let text = tags.into_iter().find_map(|tag| texts.get(tag));
                visible(text.map_or("", String::as_str)).into()
            }
        }
    }
}

impl PartialEq for Locale {
    fn eq(&self, other: &Self) -> bool {
        self.tag() == other.tag()
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.tag())
    }
}
