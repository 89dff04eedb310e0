//! Writing large output a piece at a time, as safely as if it were escaped whole.

use std::fmt;
use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::{inert_in_ci, inert_json};

/// The output of `lines`, passed through [`inert_in_ci`]. Only an unfinished line is held back.
pub fn lines_inert_in_ci(lines: impl fmt::Display) -> impl fmt::Display {
    fmt::from_fn(move |formatter| {
        let mut writer = InertLines {
            formatter,
            unfinished: String::new(),
        };
        fmt::write(&mut writer, format_args!("{lines}"))?;
        writer.finish_lines()
    })
}

/// Writes `value` as one line of JSON, through [`inert_json`].
pub fn write_json_line(to: &mut dyn io::Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *to, InertStrings))?;
    to.write_all(b"\n")
}

struct InertLines<'a, 'f> {
    formatter: &'a mut fmt::Formatter<'f>,
    unfinished: String,
}

impl InertLines<'_, '_> {
    fn finish_lines(&mut self) -> fmt::Result {
        self.formatter.write_str(&inert_in_ci(&self.unfinished))?;
        self.unfinished.clear();
        Ok(())
    }
}

impl fmt::Write for InertLines<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let Some(first_end) = text.find('\n') else {
            return self.unfinished.write_str(text);
        };
        let (first, rest) = text.split_at(first_end + 1);
        self.unfinished.push_str(first);
        self.finish_lines()?;
        let (whole, last) = rest.split_at(rest.rfind('\n').map_or(0, |end| end + 1));
        self.unfinished.push_str(last);
        self.formatter.write_str(&inert_in_ci(whole))
    }
}

struct InertStrings;

impl Formatter for InertStrings {
    fn write_string_fragment<W>(&mut self, to: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + io::Write,
    {
        to.write_all(inert_json(fragment).as_bytes())
    }
}
