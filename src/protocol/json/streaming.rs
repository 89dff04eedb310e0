//! Writes a long document of ours without ever holding all of it.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, thread};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use super::print::Indenter;

const PART_BYTES: usize = 64 << 10;
const PARTS_AHEAD: usize = 8;

/// Gathers compact JSON, and sends it on at a flush once there is enough.
struct PartSender {
    part: Vec<u8>,
    parts: SyncSender<Vec<u8>>,
}

/// Compact JSON, with a flush after each item of a list, since a part may end there.
struct FlushAfterItems;

/// Writes `document` as [`Json::indented`](super::Json::indented) would. Another thread serializes it meanwhile.
pub fn write_indented(
    to: &mut dyn Write,
    document: &(impl Serialize + Sync),
    show: fn(&str) -> Cow<'_, str>,
) -> io::Result<()> {
    thread::scope(|scope| {
        let (parts, received) = sync_channel(PARTS_AHEAD);
        let serializing = thread::Builder::new().spawn_scoped(scope, || {
            let mut sender = PartSender {
                part: Vec::new(),
                parts,
            };
            document.serialize(&mut Serializer::with_formatter(
                &mut sender,
                FlushAfterItems,
            ))?;
            sender.send()
        })?;
        let mut indenter = Indenter::new(show);
        for part in received {
            let part = str::from_utf8(&part).map_err(io::Error::other)?;
            indenter.write(part, |piece| to.write_all(piece.as_bytes()))?;
        }
        serializing
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl PartSender {
    fn send(&mut self) -> io::Result<()> {
        let part = mem::replace(&mut self.part, Vec::with_capacity(2 * PART_BYTES));
        self.parts.send(part).map_err(io::Error::other)
    }
}

impl Write for PartSender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.part.write(bytes)
    }

    // The default would loop over `write`, for each of millions of tokens.
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.part.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.part.len() < PART_BYTES {
            true => Ok(()),
            false => self.send(),
        }
    }
}

impl Formatter for FlushAfterItems {
    fn end_array_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.flush()
    }
}
