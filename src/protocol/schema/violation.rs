use crate::base::i18n::Message;
use crate::msg;

/// One way in which a value breaks its schema. The message never quotes the value, which may be a
/// secret, and reads on after the field's name: "must be at least 1".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Violation {
    /// The faulty place in the value. For a missing member, the pointer that it would have.
    pub pointer: String,
    pub breach: Breach,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Breach {
    Missing,
    /// A member or an item that has no place there.
    Unexpected,
    Type,
    /// Outside an `enum` or a `const`.
    Choice,
    Constraint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validation {
    Valid,
    /// The violations: at least one, and at most the first hundred.
    Invalid(Vec<Violation>),
    /// Why there is no answer: the schema is too complex, or has a broken reference or pattern.
    Unchecked(Message),
}

impl Validation {
    pub fn is_valid(&self) -> bool {
        *self == Self::Valid
    }

    pub fn violations(&self) -> &[Violation] {
        match self {
            Self::Invalid(violations) => violations,
            Self::Valid | Self::Unchecked(_) => &[],
        }
    }
}

impl Violation {
    pub fn new(pointer: impl Into<String>, breach: Breach, message: Message) -> Self {
        Self {
            pointer: pointer.into(),
            breach,
            message,
        }
    }

    /// The message with its place: "/shape/radius: is required".
    pub fn located(&self) -> Message {
        match self.pointer.as_str() {
            "" => msg!("schema-at-root", problem = &self.message),
            pointer => msg!("schema-at", pointer = pointer, problem = &self.message),
        }
    }
}
