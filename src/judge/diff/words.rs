//! Two texts as one, with what was taken out and what was put in.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::base::text;

/// After this long, the diff stops refining: it is coarser but still right.
const PATIENCE: Duration = Duration::from_millis(500);
const WORDS_OF_CONTEXT: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordRun {
    pub kind: PieceKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Kept,
    Removed,
    Added,
}

impl WordRun {
    /// Marks a change as `git diff --word-diff` does, so that it shows without colour.
    pub fn bracket(&mut self) {
        match self.kind {
            PieceKind::Kept => {}
            PieceKind::Removed => self.text = format!("[-{}-]", self.text),
            PieceKind::Added => self.text = format!("{{+{}+}}", self.text),
        }
    }
}

/// Diffs two texts word by word. Neighbouring changed words make one removal and one addition.
fn words(before: &str, after: &str) -> Vec<WordRun> {
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_words(before, after);
    let changes: Vec<_> = diff.iter_all_changes().collect();
    let is_changed = |index: usize| {
        changes
            .get(index)
            .is_some_and(|it| it.tag() != ChangeTag::Equal)
    };
    let (mut pieces, mut removed, mut added) = (Vec::new(), String::new(), String::new());
    for (index, change) in changes.iter().enumerate() {
        let text = change.value();
        let joins_changes =
            text == " " && index > 0 && is_changed(index - 1) && is_changed(index + 1);
        match change.tag() {
            ChangeTag::Delete => removed.push_str(text),
            ChangeTag::Insert => added.push_str(text),
            ChangeTag::Equal if joins_changes => {
                removed.push_str(text);
                added.push_str(text);
            }
            ChangeTag::Equal => {
                append(
                    &mut pieces,
                    PieceKind::Removed,
                    &std::mem::take(&mut removed),
                );
                append(&mut pieces, PieceKind::Added, &std::mem::take(&mut added));
                append(&mut pieces, PieceKind::Kept, text);
            }
        }
    }
    append(&mut pieces, PieceKind::Removed, &removed);
    append(&mut pieces, PieceKind::Added, &added);
    pieces
}

/// A word diff that is ready to show: made visible, on one line, with long unchanged passages cut.
pub fn abridged(before: &str, after: &str) -> Vec<WordRun> {
    let mut pieces = words(before, after);
    let last = pieces.len().saturating_sub(1);
    for (index, piece) in pieces.iter_mut().enumerate() {
        if piece.kind == PieceKind::Kept {
            let words: Vec<_> = piece.text.split_inclusive(char::is_whitespace).collect();
            let head = if index == 0 { 0 } else { WORDS_OF_CONTEXT };
            let tail = if index == last { 0 } else { WORDS_OF_CONTEXT };
            if words.len() > head + tail + WORDS_OF_CONTEXT {
                let (head, tail) = (&words[..head], &words[words.len() - tail..]);
                piece.text = format!("{}… {}", head.concat(), tail.concat());
            }
        }
        piece.text = text::visible(&piece.text).into_owned();
    }
    pieces
}

/// Pieces of visible text, broken into lines of at most `columns`.
pub fn wrapped(pieces: &[WordRun], columns: usize) -> Vec<Vec<WordRun>> {
    let whole: String = pieces.iter().map(|piece| piece.text.as_str()).collect();
    let mut kinds = pieces
        .iter()
        .flat_map(|piece| piece.text.chars().map(|it| (it, piece.kind)))
        .peekable();
    let line = |text: &str| {
        let mut line = Vec::new();
        for (character, kind) in kinds.by_ref().take(text.chars().count()) {
            append(&mut line, kind, character.encode_utf8(&mut [0; 4]));
        }
        // Wrapping drops the spaces at a break.
        while kinds.next_if(|(character, _)| *character == ' ').is_some() {}
        line
    };
    text::wrap(&whole, columns).into_iter().map(line).collect()
}

/// Diffs two texts line by line, with one group for each place that differs and `context` lines around it.
pub fn lines(before: &str, after: &str, context: usize) -> Vec<Vec<WordRun>> {
    let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(&before, &after);
    let hunk = |operations: Vec<similar::DiffOp>| {
        let changes = operations.iter().flat_map(|it| diff.iter_changes(it));
        let line = |change: similar::Change<&str>| WordRun {
            kind: match change.tag() {
                ChangeTag::Equal => PieceKind::Kept,
                ChangeTag::Delete => PieceKind::Removed,
                ChangeTag::Insert => PieceKind::Added,
            },
            text: change.value().to_owned(),
        };
        changes.map(line).collect()
    };
    diff.grouped_ops(context).into_iter().map(hunk).collect()
}

fn append(pieces: &mut Vec<WordRun>, kind: PieceKind, text: &str) {
    match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.kind == kind => last.text.push_str(text),
        _ => pieces.push(WordRun {
            kind,
            text: text.to_owned(),
        }),
    }
}
