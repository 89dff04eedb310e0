use std::fmt;
use std::sync::{Arc, OnceLock};

use fluent::concurrent::FluentBundle;
use fluent::types::{FluentNumber, FluentNumberOptions};
use fluent::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::{Argument, Message};
use crate::text::visible;

type Bundle = FluentBundle<FluentResource>;

// Fluent's number formatter is a bare function that cannot know the locale's separators. It writes
// these instead, which no variable can hold, since variables are made visible.
const GROUP: char = '\u{1}';
const DECIMAL: char = '\u{2}';

/// One language. Cheap to clone; its files are parsed when it first has something to say.
#[derive(Clone)]
pub struct Locale(Arc<Inner>);

struct Inner {
    language: LanguageIdentifier,
    tag: String,
    built_in: &'static [&'static str],
    own: Vec<String>,
    bundle: OnceLock<Bundle>,
    fallback: Option<Locale>,
}

impl Locale {
    /// The user's `own` files override the `built_in` ones, message by message.
    pub fn new(
        language: LanguageIdentifier,
        built_in: &'static [&'static str],
        own: Vec<String>,
        fallback: Option<Locale>,
    ) -> Self {
        Self(Arc::new(Inner {
            tag: language.to_string(),
            language,
            built_in,
            own,
            bundle: OnceLock::new(),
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
        let said = self.format(message, self)?;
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

    fn format(&self, message: &Message, speaker: &Locale) -> Option<String> {
        let bundle = self.bundle();
        let pattern = bundle.get_message(&message.id).and_then(|it| it.value());
        let said = pattern.and_then(|pattern| {
            let mut arguments = FluentArgs::with_capacity(message.arguments.len());
            for (name, argument) in &message.arguments {
                arguments.set(*name, speaker.value(argument));
            }
            let mut errors = Vec::new();
            let said = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
            errors.is_empty().then(|| said.into_owned())
        });
        said.or_else(|| self.0.fallback.as_ref()?.format(message, speaker))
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
        }
    }

    fn bundle(&self) -> &Bundle {
        self.0.bundle.get_or_init(|| {
            let mut bundle = Bundle::new_concurrent(vec![self.0.language.clone()]);
            // Isolation marks are invisible characters, which terminals draw badly.
            bundle.set_use_isolating(false);
            bundle.set_formatter(Some(|value, _| match value {
                FluentValue::Number(number) => Some(group_digits(&number.as_string())),
                _ => None,
            }));
            let built_in = self.0.built_in.iter().map(|source| (*source).to_owned());
            for source in built_in.chain(self.0.own.iter().cloned()) {
                // A damaged entry is skipped here; `Locales::load` is what reports it.
                let resource = FluentResource::try_new(source).unwrap_or_else(|(rest, _)| rest);
                bundle.add_resource_overriding(resource);
            }
            bundle
        })
    }
}

fn group_digits(number: &str) -> String {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let mut grouped = String::new();
    for (index, digit) in whole.char_indices() {
        let after_digit = grouped.ends_with(|last: char| last.is_ascii_digit());
        if after_digit && (whole.len() - index) % 3 == 0 {
            grouped.push(GROUP);
        }
        grouped.push(digit);
    }
    if !fraction.is_empty() {
        grouped.push(DECIMAL);
        grouped.push_str(fraction);
    }
    grouped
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
