use serde::Serialize;

use crate::base::i18n::Message;
use crate::msg;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub subject: ChangeSubject,
    /// A pointer into the subject's new definition, or into the old one for what was removed. Empty where the whole
    /// subject came or went.
    pub pointer: String,
    pub kind: ChangeKind,
    /// Whether a client written for the old definition can fail with the new one.
    pub breaking: bool,
    /// The argument or output field concerned, if any.
    pub place: Option<Message>,
    pub what: Message,
    pub rewording: Option<Rewording>,
}

/// The server or the entry that changed. An entry is known by its name or address, which a malformed one may lack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ChangeSubject {
    Server,
    Tool(Option<String>),
    Resource(Option<String>),
    Template(Option<String>),
    Prompt(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

/// Prose before and after. A side that had none is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rewording {
    pub before: String,
    pub after: String,
}

impl Change {
    pub(super) fn arrival(subject: ChangeSubject) -> Self {
        Self::new(subject, "", ChangeKind::Added, msg!("diff-entry-added"))
    }

    pub(super) fn departure(subject: ChangeSubject) -> Self {
        // No client can have used an entry that had no name.
        let was_usable = subject.name().is_some();
        let what = msg!("diff-entry-removed");
        Self::new(subject, "", ChangeKind::Removed, what).breaking_if(was_usable)
    }

    pub(super) fn new(
        subject: ChangeSubject,
        pointer: &str,
        kind: ChangeKind,
        what: Message,
    ) -> Self {
        Self {
            subject,
            pointer: pointer.to_owned(),
            kind,
            breaking: false,
            place: None,
            what,
            rewording: None,
        }
    }

    pub(super) fn breaking_if(self, breaking: bool) -> Self {
        Self { breaking, ..self }
    }

    /// The name of the tool that changed, if it is a tool.
    pub fn tool(&self) -> Option<&str> {
        match &self.subject {
            ChangeSubject::Tool(name) => name.as_deref(),
            _ => None,
        }
    }

    /// Whether the subject itself came or went.
    pub fn is_whole(&self) -> bool {
        self.pointer.is_empty() && self.kind != ChangeKind::Changed
    }

    /// Like [`Self::message`], but says so when the change is breaking.
    pub fn sentence(&self) -> Message {
        if self.breaking {
            msg!("diff-breaking", what = self.message())
        } else {
            self.message()
        }
    }

    /// A clause that does not name the subject: `argument isbn: now required`.
    pub fn message(&self) -> Message {
        match &self.place {
            Some(place) => msg!("diff-at", place = place, what = &self.what),
            None => self.what.clone(),
        }
    }
}

impl ChangeSubject {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Server => None,
            Self::Tool(name) | Self::Resource(name) | Self::Template(name) | Self::Prompt(name) => {
                name.as_deref()
            }
        }
    }

    /// The subject as it is shown: a tool by its name alone, any other entry by its kind and its name.
    pub fn label(&self) -> Message {
        let name = self.name();
        let name = name.map_or_else(|| msg!("diff-unnamed"), Message::verbatim);
        match self {
            Self::Server => msg!("diff-subject-server"),
            Self::Tool(_) => name,
            Self::Resource(_) => msg!("diff-subject-resource", name = name),
            Self::Template(_) => msg!("diff-subject-template", name = name),
            Self::Prompt(_) => msg!("diff-subject-prompt", name = name),
        }
    }
}

impl ChangeKind {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Added => "+",
            Self::Removed => "−",
            Self::Changed => "~",
        }
    }

    pub(super) fn of<T>(before: Option<T>, after: Option<T>) -> Self {
        match (before, after) {
            (None, _) => Self::Added,
            (_, None) => Self::Removed,
            _ => Self::Changed,
        }
    }
}
