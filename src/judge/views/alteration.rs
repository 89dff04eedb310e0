//! One difference between what a server sent and what the model gets.

use crate::base::i18n::Message;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alteration {
    /// A pointer into the served definition or result or, for an addition, into what the model gets.
    pub pointer: String,
    pub kind: AlterationKind,
    /// A whole sentence, which does not name the client.
    pub message: Message,
    /// Whether the client makes this change to every tool, or the change leaves the meaning as it was.
    pub is_routine: bool,
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlterationKind {
    Dropped,
    Renamed,
    Removed,
    Added,
    Replaced,
    Cut,
}

/// What brought an alteration about. Each portability rule reports the grounds that are its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    ToolName,
    /// Another tool ends up with the same name.
    SharedName,
    ArgumentName,
    RootCombinator,
    MissingItems,
    /// A keyword has a value that the client does not take.
    InvalidKeyword,
    BooleanSchema,
    LongText,
    LargeSchema,
    /// A keyword that restricts a value is not passed on.
    Limit,
    /// The entry or its page does not have the shape that the client's SDK wants.
    Malformed,
    OutputSchema,
    LaterPage,
    /// The server itself keeps the tool from the model.
    Hidden,
    /// Another entry cost the client the whole list.
    LostList,
    LargeResult,
    /// `structuredContent` is passed on in place of the text.
    StructuredInstead,
    RoundedNumber,
    Other,
}

impl AlterationKind {
    pub fn id(self) -> &'static str {
        match self {
            Self::Dropped => "dropped",
            Self::Renamed => "renamed",
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Replaced => "replaced",
            Self::Cut => "cut",
        }
    }

    pub(super) fn at(self, pointer: impl Into<String>, message: Message) -> Alteration {
        Alteration {
            pointer: pointer.into(),
            kind: self,
            message,
            is_routine: false,
            ground: Ground::Other,
        }
    }
}

impl Alteration {
    pub(super) fn on(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }

    pub(super) fn routine(self) -> Self {
        self.routine_if(true)
    }

    pub(super) fn routine_if(self, is_routine: bool) -> Self {
        Self { is_routine, ..self }
    }
}
