use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::msg;

/// A sentence not yet in any language: a Fluent id and its variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub id: Cow<'static, str>,
    pub arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// Text that may come from a server: its hidden characters are made visible when the message is worded.
    Text(String),
    /// A quantity: it selects plurals and has its digits grouped. Pass a code, a port or a line
    /// number as text.
    Count(i64),
    /// A quantity with one decimal, in tenths.
    Tenths(i64),
    Message(Box<Message>),
    /// Items that are worded one by one, then joined with the locale's separator.
    List(Vec<Argument>),
    /// Text that is already worded, by language tag.
    Worded(BTreeMap<String, String>),
}

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self {
            id: id.into(),
            arguments: Vec::new(),
        }
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        // Findings are kept by the thousand, and most have one or two variables.
        self.arguments.reserve_exact(1);
        self.arguments.push((name, value.into()));
        self
    }

    /// Text that is nobody's to translate, such as a server's own words.
    pub fn verbatim(text: impl Into<String>) -> Self {
        msg!("verbatim", text = text.into())
    }

    /// `850 B`, `12.4 kB`, `10.0 MB`.
    pub fn size(bytes: usize) -> Self {
        match bytes {
            ..1_000 => msg!("unit-bytes", value = bytes),
            1_000..999_950 => msg!("unit-kilobytes", value = bytes as f64 / 1e3),
            _ => msg!("unit-megabytes", value = bytes as f64 / 1e6),
        }
    }
}

/// `0.4 ms`, `120 ms`, `3.2 s`, `2 min 5 s`.
impl From<Duration> for Message {
    fn from(duration: Duration) -> Self {
        let (seconds, whole) = (duration.as_secs_f64(), duration.as_secs());
        match duration.as_millis() {
            ..10 => msg!("unit-milliseconds", value = seconds * 1e3),
            10..1_000 => msg!("unit-milliseconds", value = duration.subsec_millis()),
            1_000..60_000 => msg!("unit-seconds", value = seconds),
            _ => msg!("unit-minutes", minutes = whole / 60, seconds = whole % 60),
        }
    }
}

/// The system words its errors in English, so the common ones have messages of their own.
impl From<&io::Error> for Message {
    fn from(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => msg!("io-not-found"),
            io::ErrorKind::PermissionDenied => msg!("io-permission-denied"),
            io::ErrorKind::IsADirectory => msg!("io-is-a-folder"),
            io::ErrorKind::NotADirectory => msg!("io-not-a-folder"),
            io::ErrorKind::StorageFull => msg!("io-disk-full"),
            io::ErrorKind::ReadOnlyFilesystem => msg!("io-read-only"),
            io::ErrorKind::ConnectionRefused => msg!("io-connection-refused"),
            io::ErrorKind::ConnectionReset => msg!("io-connection-reset"),
            io::ErrorKind::TimedOut => msg!("io-timed-out"),
            _ => Self::verbatim(error.to_string()),
        }
    }
}

macro_rules! arguments_from {
    ($($source:ty),+ => |$value:ident| $argument:expr) => {
        $(impl From<$source> for Argument {
            fn from($value: $source) -> Self {
                $argument
            }
        })+
    };
}

arguments_from!(String => |text| Self::Text(text));
arguments_from!(&str, &String, Cow<'_, str> => |text| Self::Text(text.into()));
arguments_from!(&Path, &PathBuf => |path| Self::Text(path.display().to_string()));
arguments_from!(i64 => |count| Self::Count(count));
arguments_from!(i32, u16, u32 => |count| Self::Count(count.into()));
arguments_from!(u64, usize => |count| Self::Count(count.try_into().unwrap_or(i64::MAX)));
arguments_from!(f64 => |value| Self::Tenths((value * 10.0).round() as i64));
arguments_from!(Message => |message| Self::Message(Box::new(message)));
arguments_from!(Duration, &io::Error => |it| Self::Message(Box::new(it.into())));
arguments_from!(&Message => |message| Self::Message(Box::new(message.clone())));

impl<T: Into<Argument>> From<Vec<T>> for Argument {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
