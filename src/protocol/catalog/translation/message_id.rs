//! The Fluent id under which the operator translates a text. Operators' files depend on these.

use sha2::{Digest, Sha256};

use super::{SubjectKind, Text, TextMember, TextPart};
use crate::protocol::catalog::List;
use crate::protocol::schema::{Subschema, SubschemaRole};

impl Text<'_> {
    /// The id, such as `get_book`, `title--get_book` or `argument--get_book--isbn`. `None` where the text's subject has
    /// no name.
    pub fn id(&self) -> Option<String> {
        let key = self.subject.key()?;
        let is_tool = self.subject.kind == SubjectKind::Entry(List::Tools);
        let is_description = (self.part, self.member) == (TextPart::Whole, TextMember::Description);
        if is_tool && is_description && key.starts_with(|it: char| it.is_ascii_alphabetic()) {
            return Some(key.replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "-"));
        }
        let subject = match self.subject.kind {
            SubjectKind::Entry(List::Tools) if is_description => Some("tool"),
            SubjectKind::Entry(List::Tools) | SubjectKind::Question => None,
            SubjectKind::Entry(List::Prompts) => Some("prompt"),
            SubjectKind::Entry(List::Resources) => Some("resource"),
            SubjectKind::Entry(List::Templates) => Some("template"),
            SubjectKind::Server => Some("server"),
        };
        let part = match self.part {
            TextPart::Whole => None,
            TextPart::Argument => Some("argument"),
            TextPart::Output => Some("output"),
        };
        let member = (self.member != TextMember::Description).then(|| self.member.key());
        let kind: Vec<_> = [subject, part, member].into_iter().flatten().collect();
        let mut segments = vec![kind.join("-"), spelled(key)];
        match &self.schema {
            Some((_, subschema)) => segments.extend(path(subschema)),
            None => segments.extend(self.field_names().into_iter().map(spelled)),
        }
        Some(segments.join("--"))
    }

    /// The id with a hash appended, for texts that would share one, as those of `get.book` and `get-book` would.
    pub(super) fn distinct_id(&self) -> Option<String> {
        let digest = Sha256::digest(format!("{}{}", self.subject.key()?, self.pointer()));
        let suffix: String = digest
            .iter()
            .take(3)
            .map(|it| format!("{it:02x}"))
            .collect();
        Some(format!("{}--{suffix}", self.id()?))
    }
}

/// The steps that lead to a subschema. Lists and unions are left out, so that making a field optional keeps its id.
fn path(subschema: &Subschema) -> Vec<String> {
    let steps = subschema.lineage().enumerate();
    let mut path: Vec<_> = steps
        .filter_map(|(height, step)| match step.role {
            SubschemaRole::Property(name) | SubschemaRole::Definition(name) => Some(spelled(name)),
            _ if height > 0 => None,
            SubschemaRole::AllOf(index)
            | SubschemaRole::AnyOf(index)
            | SubschemaRole::OneOf(index)
            | SubschemaRole::Position(index) => Some(format!("{}-{index}", step.keyword)),
            _ => Some(spelled(step.keyword)),
        })
        .collect();
    path.reverse();
    path
}

/// A Fluent id has only ASCII letters, digits, `_` and `-`. Other letters are spelled by their code.
fn spelled(name: &str) -> String {
    let letter = |letter: char| match letter.is_ascii() {
        true => letter.to_string(),
        false => format!("u{:x}", u32::from(letter)),
    };
    let words = name.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words = words.filter(|word| !word.is_empty());
    let words: Vec<String> = words
        .map(|word| word.chars().map(letter).collect())
        .collect();
    words.join("-")
}
