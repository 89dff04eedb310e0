//! A text, a value or a difference, under a few sentences of ours.

use super::Tone;
use super::builder::DocumentBuilder;
use super::json::{self, Faults};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::content::ResultComparison;
use crate::protocol::json::Served;

#[derive(Debug)]
pub struct Annotated {
    pub notes: Vec<(Tone, Message)>,
    pub body: AnnotatedBody,
}

#[derive(Debug)]
pub enum AnnotatedBody {
    /// Shown exactly, even if it is JSON or Markdown.
    Text(String),
    Texts {
        before: String,
        after: String,
    },
    /// Two values to compare, in which the order of members does not count.
    Values {
        before: Served,
        after: Served,
    },
    /// A value with a mark on the part for which it was refused.
    Refused {
        value: Served,
        pointer: String,
    },
}

impl Annotated {
    pub(super) fn write(&self, builder: &mut DocumentBuilder) {
        for (tone, note) in &self.notes {
            builder.label(*tone, note.clone());
        }
        builder.separate();
        let comparison = match &self.body {
            AnnotatedBody::Text(text) if text.is_empty() => {
                return builder.label(Tone::Remark, msg!("seen-no-text"));
            }
            AnnotatedBody::Text(text) => return builder.plain(text),
            AnnotatedBody::Refused { value, pointer } => {
                let mark = (pointer.clone(), vec![msg!("seen-refused-here")]);
                let faults = Faults::from_iter((!pointer.is_empty()).then_some(mark));
                return json::write(builder, value.json(), faults);
            }
            AnnotatedBody::Texts { before, after } => ResultComparison::of_texts(before, after),
            AnnotatedBody::Values { before, after } => {
                ResultComparison::of_values(before.json(), after.json())
            }
        };
        let heading = match comparison.is_same() {
            true => msg!("seen-no-difference"),
            false => msg!("seen-difference-key"),
        };
        builder.label(Tone::Heading, heading);
        builder.hunks(&comparison.hunks);
    }

    /// The body alone, or the later side of a difference: for the raw view, a file or the clipboard.
    pub(super) fn text(&self) -> String {
        match &self.body {
            AnnotatedBody::Text(text) | AnnotatedBody::Texts { after: text, .. } => text.clone(),
            AnnotatedBody::Values { after: value, .. } | AnnotatedBody::Refused { value, .. } => {
                format!("{value:#}\n")
            }
        }
    }

    /// The size of the body, in bytes.
    pub(super) fn size(&self) -> usize {
        let of = |value: &Served| value.json().text().len();
        match &self.body {
            AnnotatedBody::Text(text) => text.len(),
            AnnotatedBody::Texts { before, after } => before.len() + after.len(),
            AnnotatedBody::Values { before, after } => of(before) + of(after),
            AnnotatedBody::Refused { value, .. } => of(value),
        }
    }
}
