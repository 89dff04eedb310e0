//! A Fluent file as blocks of lines. Fluent's own serializer would lay out again what a person wrote.

use crate::base::text::MASK;
use crate::base::text::visible;
use crate::pattern;

/// The value of a message that is yet to be translated.
pub const BLANK: &str = "TODO";
/// Starts each line of the original, in the comment of its message.
const ORIGINAL: &str = "# >";
/// Starts each comment line that quotes the earlier original of a translation, once the server's text has changed.
const CHANGED: &str = "# CHANGED <";
const REMOVED: &str = "# REMOVED";

/// A message with the comment above it, or any other lines.
#[derive(Debug, Default)]
pub struct Block {
    pub id: Option<String>,
    comment: Vec<String>,
    body: Vec<String>,
}

/// What a message's comment says of its original.
#[derive(Clone, Debug)]
pub struct Record {
    original: String,
    is_flagged: bool,
}

impl Record {
    /// Whether the comment quotes `original`. Line breaks and spacing may differ, and credentials may be masked.
    fn quotes(&self, original: &str) -> bool {
        let (quoted, original) = (
            flowing(self.original.lines()),
            flowing(quoted_lines(original)),
        );
        let is_masked =
            || quoted.contains(MASK) && quoted.split(MASK).all(|it| original.contains(it));
        quoted == original || is_masked()
    }

    pub fn is_for(&self, original: &str) -> bool {
        !self.is_flagged && self.quotes(original)
    }
}

fn flowing(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let lines: Vec<_> = lines.collect();
    let words: Vec<_> = lines
        .iter()
        .flat_map(|it| it.as_ref().split_whitespace())
        .collect();
    words.join(" ")
}

fn quoted_lines(text: &str) -> impl Iterator<Item = String> {
    text.trim()
        .lines()
        .map(|line| visible(&line.replace('\t', " ")).into_owned())
}

fn quote(prefix: &str, text: &str) -> Vec<String> {
    quoted_lines(text)
        .map(|line| format!("{prefix} {line}").trim_end().to_owned())
        .collect()
}

pub fn is_blank(value: &str) -> bool {
    ["", BLANK].contains(&value.trim())
}

pub fn records(source: &str) -> impl Iterator<Item = (String, Record)> + use<> {
    let blocks = parse(source).into_iter();
    blocks.filter_map(|block| Some((block.id.clone()?, block.record()?)))
}

/// Splits `source` into blocks. It must be valid Fluent, where only the later lines of an entry are indented or start
/// with a brace.
pub fn parse(source: &str) -> Vec<Block> {
    let (mut blocks, mut waiting) = (Vec::<Block>::new(), Vec::<String>::new());
    for line in source.lines() {
        let is_comment = |line: &str| line == "#" || line.starts_with("# ");
        if line.trim().is_empty() || line.starts_with('#') {
            waiting.push(line.to_owned());
        } else if let Some(start) = pattern!(r"^(-?[a-zA-Z][a-zA-Z0-9_-]*) *=").captures(line) {
            let attached = waiting.iter().rev().take_while(|it| is_comment(it)).count();
            let comment = waiting.split_off(waiting.len() - attached);
            blocks.push(Block::lines(waiting.drain(..)));
            blocks.push(Block {
                id: Some(start[1].to_owned()).filter(|id| !id.starts_with('-')),
                comment,
                body: vec![line.to_owned()],
            });
        } else if let Some(open) = blocks.last_mut() {
            open.body.extend(waiting.drain(..).chain([line.to_owned()]));
        } else {
            waiting.push(line.to_owned());
        }
    }
    blocks.push(Block::lines(waiting));
    blocks
}

impl Block {
    pub fn lines(lines: impl IntoIterator<Item = String>) -> Self {
        Self {
            body: lines.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn blank_message(id: &str, original: &str) -> Self {
        Self {
            id: Some(id.to_owned()),
            comment: quote(ORIGINAL, original),
            body: vec![format!("{id} = {BLANK}")],
        }
    }

    pub fn written(&self) -> impl Iterator<Item = &str> {
        self.comment.iter().chain(&self.body).map(String::as_str)
    }

    /// Whether the block holds nothing that a person wrote.
    pub fn is_untouched(&self) -> bool {
        let value = |line: &String| {
            line.split_once('=')
                .is_some_and(|(_, it)| it.trim() == BLANK)
        };
        matches!(&self.body[..], [only] if value(only))
            && self.comment.iter().all(|line| line.starts_with(ORIGINAL))
    }

    pub fn is_flagged(&self) -> bool {
        self.comment.iter().any(|line| line.starts_with(CHANGED))
    }

    pub fn quotes(&self, original: &str) -> bool {
        self.record().is_some_and(|record| record.quotes(original))
    }

    /// Updates the comment to quote today's original. A translated message also keeps the one that it was written for.
    pub fn follow(&mut self, original: &str, is_translated: bool) {
        self.comment.retain(|line| line != REMOVED);
        let before = self.quoted(ORIGINAL);
        if self.quotes(original) {
            return;
        }
        let written_for = self.quoted(CHANGED).or(before).filter(|_| is_translated);
        let is_back = |it: &String| flowing(it.lines()) == flowing(quoted_lines(original));
        self.comment
            .retain(|line| !line.starts_with(ORIGINAL) && !line.starts_with(CHANGED));
        if let Some(written_for) = written_for.filter(|it| !is_back(it)) {
            self.comment.extend(quote(CHANGED, &written_for));
        }
        self.comment.extend(quote(ORIGINAL, original));
    }

    pub fn flag_removed(&mut self) {
        if !self.comment.iter().any(|line| line == REMOVED) {
            self.comment.push(REMOVED.to_owned());
        }
    }

    fn record(&self) -> Option<Record> {
        Some(Record {
            original: self.quoted(ORIGINAL)?,
            is_flagged: self.is_flagged(),
        })
    }

    fn quoted(&self, prefix: &str) -> Option<String> {
        let lines = self
            .comment
            .iter()
            .filter_map(|line| line.strip_prefix(prefix));
        let lines: Vec<_> = lines.map(|it| it.strip_prefix(' ').unwrap_or(it)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
