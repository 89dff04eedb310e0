//! What a check saw, and where. The tool concerned is named by the [`super::Outcome`].

use std::fmt;
use std::ops::Range;

use super::Level;
use crate::base::i18n::Message;
use crate::protocol::catalog::declarations::Declared;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    pub message: Message,
    /// A pointer into the frame if there is one, else into the tool's definition, else into the handshake's result.
    pub pointer: Option<String>,
    /// The offending bytes of the string at `pointer`.
    pub range: Option<Range<usize>>,
    /// A frame's sequence number.
    pub frame: Option<u64>,
    pub file: Option<FileLine>,
    /// The fault was seen before the server restarted, and has not been checked again.
    pub is_unconfirmed: bool,
    pub(super) level: Option<Level>,
    pub(super) fix: Option<Box<Message>>,
    pub(super) undeclared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileLine {
    /// Relative to the project, with forward slashes.
    pub path: String,
    /// The line number, from 1.
    pub line: Option<usize>,
}

/// Somewhere for a reviewer to look. It proves nothing and changes no state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lead {
    pub message: Message,
    pub file: Option<FileLine>,
}

impl Finding {
    pub fn new(message: Message) -> Self {
        Self {
            message,
            pointer: None,
            range: None,
            frame: None,
            file: None,
            is_unconfirmed: false,
            level: None,
            fix: None,
            undeclared: false,
        }
    }

    #[must_use]
    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        self.pointer = Some(pointer.into());
        self
    }

    /// Places the finding where the declaration is made: in the definition, or in the project's manifest.
    #[must_use]
    pub fn at_declaration(self, declared: &Declared) -> Self {
        match declared.pointer() {
            Some(pointer) => self.at(pointer),
            None => self.in_file("mcp.json", None),
        }
    }

    #[must_use]
    pub fn bytes(mut self, range: Range<usize>) -> Self {
        self.range = Some(range);
        self
    }

    #[must_use]
    pub fn in_frame(mut self, sequence: u64) -> Self {
        self.frame = Some(sequence);
        self
    }

    #[must_use]
    pub fn in_file(mut self, path: impl Into<String>, line: Option<usize>) -> Self {
        self.file = Some(FileLine {
            path: path.into(),
            line,
        });
        self
    }

    /// Overrides the level of the finding's part. The part must announce this level with [`super::RulePart::also`].
    #[must_use]
    pub fn level(mut self, level: Level) -> Self {
        self.level = Some(level);
        self
    }

    /// Overrides the default fix, which is the message's own (its id plus `-fix`) or else the rule's.
    #[must_use]
    pub fn fix(mut self, fix: Message) -> Self {
        self.fix = Some(Box::new(fix));
        self
    }

    /// Marks the finding as a missing declaration. If no tool makes it, it is shown once, for the server.
    #[must_use]
    pub fn undeclared(mut self) -> Self {
        self.undeclared = true;
        self
    }
}

impl FileLine {
    pub fn new(path: impl Into<String>, line: Option<usize>) -> Self {
        Self {
            path: path.into(),
            line,
        }
    }

    pub(super) fn finding(self, message: Message) -> Finding {
        Finding::new(message).in_file(self.path, self.line)
    }
}

impl fmt::Display for FileLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}", self.path),
            None => formatter.write_str(&self.path),
        }
    }
}
