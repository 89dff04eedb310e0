//! One language's Fluent files, each parsed when one of its messages is first asked for. Parsing
//! them all would be half of the work before the first frame.

use std::ops::RangeBounds;
use std::sync::{PoisonError, RwLock};

use fluent::concurrent::FluentBundle;
use fluent::{FluentArgs, FluentResource, FluentValue};
use memchr::memmem::Finder;
use unic_langid::LanguageIdentifier;

// Fluent's number formatter is a bare function that cannot know the locale's separators. It writes
// these instead, which no variable can hold, since variables are made visible.
pub const GROUP: char = '\u{1}';
pub const DECIMAL: char = '\u{2}';

pub struct Bundle(RwLock<Files>);

struct Files {
    parsed: FluentBundle<FluentResource>,
    waiting: Vec<&'static str>,
}

impl Bundle {
    /// The user's `own` files override the `built_in` ones, message by message.
    pub fn new(language: LanguageIdentifier, built_in: &[&'static str], own: Vec<String>) -> Self {
        let mut parsed = FluentBundle::new_concurrent(vec![language]);
        // Isolation marks are invisible characters, which terminals draw badly.
        parsed.set_use_isolating(false);
        parsed.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(group_digits(&number.as_string())),
            _ => None,
        }));
        for source in own {
            parsed.add_resource_overriding(parse(source));
        }
        let waiting = built_in.to_vec();
        Self(RwLock::new(Files { parsed, waiting }))
    }

    /// `None` where there is no such message, or it lacks a variable.
    pub fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let files = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let said = files.format(id, arguments);
        if said.is_some() || files.waiting.is_empty() {
            return said;
        }
        drop(files);
        let mut files = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let entry = format!("\n{id} =");
        let finder = Finder::new(&entry);
        let has_entry = |source: &&str| {
            source.starts_with(&entry[1..]) || finder.find(source.as_bytes()).is_some()
        };
        if let Some(index) = files.waiting.iter().position(has_entry) {
            files.parse_waiting(index..=index);
        }
        files.format(id, arguments).or_else(|| {
            // The message may quote one from a file that is not parsed yet.
            files.parse_waiting(..);
            files.format(id, arguments)
        })
    }
}

impl Files {
    fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.parsed.get_message(id)?.value()?;
        let mut errors = Vec::new();
        let said = self
            .parsed
            .format_pattern(pattern, Some(arguments), &mut errors);
        errors.is_empty().then(|| said.into_owned())
    }

    fn parse_waiting(&mut self, indexes: impl RangeBounds<usize>) {
        for source in self.waiting.drain(indexes) {
            // The only errors are for messages that the user's own files already define.
            let _ = self.parsed.add_resource(parse(source.to_owned()));
        }
    }
}

/// A damaged entry is skipped here; it is reported when its file is read.
fn parse(source: String) -> FluentResource {
    FluentResource::try_new(source).unwrap_or_else(|(rest, _)| rest)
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
