//! How two replies differ, line by line. Key order and the protocol's own members do not count.

use std::time::Duration;

use serde_json::Value;
use sha2::{Digest, Sha256};
use similar::{ChangeTag, TextDiff};

use super::{Body, Reply, is_error, parts};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::{Json, Node};

const CONTEXT_LINES: usize = 3;
/// After this long, the diff stops refining: it is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_LINES_BY_WORD: usize = 200;
/// In heavy JSON, a line ends after an object once it has this many bytes, or at any comma at eight times as many.
const SHORTEST_LINE: usize = 48;

#[derive(Clone, Debug, PartialEq)]
pub struct ResultComparison {
    /// Each run of changes, with a few unchanged lines around it.
    pub hunks: Vec<Vec<ChangedLine>>,
    /// Why either side has no answer, which counts as a difference unless both say the same.
    pub failures: [Option<Message>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChangedLine {
    pub change: ResultChange,
    /// The server's text, not yet made visible. `true` marks the words that differ.
    pub words: Vec<(bool, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultChange {
    Kept,
    Removed,
    Added,
}

impl ResultComparison {
    /// Too slow for the drawing thread when the replies are large.
    pub fn of(before: &Reply, after: &Reply) -> Self {
        let failure = |reply: &Reply| match reply {
            Reply::Failed(cause) => Some(cause.clone()),
            _ => None,
        };
        Self {
            failures: [failure(before), failure(after)],
            ..Self::of_texts(&comparable(before), &comparable(after))
        }
    }

    /// Compares two JSON values, ignoring the order of their members unless they are heavy.
    pub fn of_values(before: Json, after: Json) -> Self {
        let [before, after] = [before, after].map(|value| {
            let mut lines = String::new();
            push_json(&mut lines, value);
            lines
        });
        Self::of_texts(&before, &after)
    }

    pub fn of_texts(old: &str, new: &str) -> Self {
        let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
        let mut budget = MOST_LINES_BY_WORD;
        let mut hunks = Vec::new();
        for group in diff.grouped_ops(CONTEXT_LINES) {
            let mut lines = Vec::new();
            for operation in &group {
                let size = operation.old_range().len() + operation.new_range().len();
                budget = budget.saturating_sub(size);
                if budget > 0 {
                    let changes = diff.iter_inline_changes(operation);
                    lines.extend(changes.map(|it| ChangedLine::new(it.tag(), it.values())));
                } else {
                    let changes = diff.iter_changes(operation);
                    lines.extend(
                        changes.map(|it| ChangedLine::new(it.tag(), &[(false, it.value())])),
                    );
                }
            }
            hunks.push(lines);
        }
        let failures = [None, None];
        Self { hunks, failures }
    }

    pub fn is_same(&self) -> bool {
        self.hunks.is_empty() && self.failures[0] == self.failures[1]
    }

    /// `same result`, or `2 lines added, 1 removed`.
    pub fn summary(&self) -> Message {
        let count = |change| {
            self.hunks
                .iter()
                .flatten()
                .filter(|it| it.change == change)
                .count()
        };
        match &self.failures {
            [Some(_), Some(_)] => msg!("content-neither-answered"),
            _ if self.is_same() => msg!("content-same"),
            _ => msg!(
                "content-differs",
                added = count(ResultChange::Added),
                removed = count(ResultChange::Removed),
            ),
        }
    }
}

impl ChangedLine {
    fn new(tag: ChangeTag, words: &[(bool, &str)]) -> Self {
        let word = |(differs, text): &(bool, &str)| (*differs, text.replace('\n', ""));
        Self {
            change: match tag {
                ChangeTag::Equal => ResultChange::Kept,
                ChangeTag::Delete => ResultChange::Removed,
                ChangeTag::Insert => ResultChange::Added,
            },
            words: words.iter().map(word).collect(),
        }
    }
}

impl ResultChange {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Kept => "  ",
            Self::Removed => "- ",
            Self::Added => "+ ",
        }
    }
}

/// The reply in the protocol's own words, so that it reads the same in every language.
fn comparable(reply: &Reply) -> String {
    let mut lines = String::new();
    let result = match reply {
        Reply::Result(result) => result.json(),
        Reply::Error(error) => {
            lines.push_str("error: ");
            push_json(&mut lines, error.json());
            return lines + "\n";
        }
        Reply::Failed(_) => return lines,
    };
    lines.extend(is_error(result).then_some("isError: true\n"));
    let has_several = parts(result).nth(1).is_some();
    for part in parts(result) {
        let details = [&part.role, &part.uri, &part.mime_type]
            .into_iter()
            .flatten();
        let details: String = details.flat_map(|detail| [" ", detail]).collect();
        if has_several || !details.is_empty() || !matches!(part.body, Body::Text(_)) {
            lines += &format!("[{}{details}]\n", part.pointer);
        }
        match part.body {
            Body::Text(text) => match Json::in_text(&text) {
                Some(json) => push_json(&mut lines, json),
                None => lines.push_str(&text),
            },
            Body::Binary(binary) => {
                lines += &format!("sha256: {:x}", Sha256::digest(&*binary.base64));
            }
            Body::Link(it) | Body::Structured(it) | Body::Malformed(it) | Body::Other(it) => {
                push_json(&mut lines, it);
            }
        }
        lines.push('\n');
    }
    lines
}

/// Heavy JSON keeps its order and gets long lines, since each line has a cost in a comparison.
fn push_json(lines: &mut String, json: Json) {
    if !json.is_heavy() {
        return push_sorted(lines, json, "\n");
    }
    let mut line_start = lines.len();
    for token in json.plain_tokens() {
        lines.push_str(&token);
        let enough = SHORTEST_LINE * if lines.ends_with("},") { 1 } else { 8 };
        if token == "," && lines.len() - line_start >= enough {
            lines.push('\n');
            line_start = lines.len();
        } else if token == "," || token == ":" {
            lines.push(' ');
        }
    }
}

fn push_sorted(lines: &mut String, json: Json, line_start: &str) {
    let members = json.members().map(|(key, member)| (Some(key), member));
    let mut children: Vec<_> = members.chain(json.items().map(|it| (None, it))).collect();
    if children.is_empty() {
        return json.write_plain(&mut |token| lines.push_str(token));
    }
    children.sort_by(|(one, _), (other, _)| one.cmp(other));
    let [mut before, closing] = if json.is_object() {
        ['{', '}']
    } else {
        ['[', ']']
    };
    let inner = format!("{line_start}  ");
    for (key, child) in children {
        lines.push(std::mem::replace(&mut before, ','));
        lines.push_str(&inner);
        lines.extend(key.map(|key| format!("{}: ", Value::from(key))));
        push_sorted(lines, child, &inner);
    }
    lines.push_str(line_start);
    lines.push(closing);
}
