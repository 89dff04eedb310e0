//! The edits of an entry's text. Where the right edit depends on what surrounds the entry, all candidates are given.

use std::ops::Range;

use serde_json::Value;

use super::super::ConfigNode;
use super::super::tap_prefix::TapPrefix;

type Splice = (Range<usize>, String);

/// An entry's command in its file.
pub(super) struct WrittenCommand<'a> {
    pub text: &'a str,
    pub is_toml: bool,
    /// A string, or a list that has the arguments too.
    pub command: &'a ConfigNode,
    pub arguments: Option<&'a ConfigNode>,
}

impl WrittenCommand<'_> {
    /// Where `args` has to be added, the name is spelled `--name=NAME`, which tells
    /// [`Self::unwrapped`] to remove `args` again.
    pub fn wrapped(&self, program: &str, name: &str, flags: &[String]) -> Vec<String> {
        let quoted = |word: &str| Value::from(word).to_string();
        let prefix = |start: &[&str]| -> Vec<_> {
            let words = start
                .iter()
                .copied()
                .chain(flags.iter().map(String::as_str));
            words.chain(["--"]).map(quoted).collect()
        };
        if self.command.items().is_some() {
            let words = prefix(&[program, "tap", "--name", name]);
            return vec![self.spliced(vec![self.prepend(self.command, &words)])];
        }
        let span = &self.command.span;
        let server = &self.text[span.clone()];
        let with_server = |start: &[&str]| [prefix(start), vec![server.to_owned()]].concat();
        let additions = match self.arguments {
            Some(list) => vec![self.prepend(list, &with_server(&["tap", "--name", name]))],
            None => self.add_arguments(&with_server(&["tap", &format!("--name={name}")])),
        };
        let with_program = |addition| self.spliced(vec![(span.clone(), quoted(program)), addition]);
        additions.into_iter().map(with_program).collect()
    }

    pub fn unwrapped(&self, prefix: &TapPrefix) -> Option<Vec<String>> {
        if let Some(items) = self.command.items() {
            let removals = self.remove_items(items.get(..prefix.word_count())?);
            return Some(vec![self.spliced(removals)]);
        }
        let list = self.arguments?;
        // The list holds the tap's arguments and then the server's program, which goes back into `command`.
        let (ours, rest) = list.items()?.split_at_checked(prefix.word_count())?;
        let server = &self.text[ours.last()?.span.clone()];
        let mut removals = Vec::new();
        if rest.is_empty() && prefix.joined_name().is_some() {
            removals.extend(self.remove_member(list).into_iter().map(|it| vec![it]));
        }
        removals.push(self.remove_items(ours));
        let with_server = |mut splices: Vec<Splice>| {
            splices.push((self.command.span.clone(), server.to_owned()));
            self.spliced(splices)
        };
        Some(removals.into_iter().map(with_server).collect())
    }

    /// Inserts `words` at the start of a list: one to a line, if the list's first item has a line of its own.
    fn prepend(&self, list: &ConfigNode, words: &[String]) -> Splice {
        let (at, addition) = match list.items().and_then(<[ConfigNode]>::first) {
            Some(first) => {
                let separator = format!(",{}", self.space_before(first.span.start));
                (first.span.start, words.join(&separator) + &separator)
            }
            None => (list.span.start + 1, words.join(", ")),
        };
        (at..at, addition)
    }

    fn add_arguments(&self, words: &[String]) -> Vec<Splice> {
        let (list, end) = (format!("[{}]", words.join(", ")), self.command.span.end);
        let space = self.space_before(self.command.start);
        if !self.is_toml {
            return vec![(end..end, format!(",{space}\"args\": {list}"))];
        }
        // A key may have an indentation and the dotted names of its tables before it.
        let lead = &self.text[self.line_break_before(self.command.start)..self.command.start];
        let line_end = (self.text[end..].find(['\r', '\n'])).map_or(self.text.len(), |it| end + it);
        let lead = match lead.starts_with(['\r', '\n']) {
            true => lead.to_owned(),
            false if self.text.contains("\r\n") => format!("\r\n{lead}"),
            false => format!("\n{lead}"),
        };
        vec![
            (line_end..line_end, format!("{lead}args = {list}")),
            (end..end, format!(",{space}args = {list}")),
        ]
    }

    /// Removes each item with the comma and the space after it, so that a comment among the items stays.
    fn remove_items(&self, items: &[ConfigNode]) -> Vec<Splice> {
        let removal = |item: &ConfigNode| {
            (
                item.span.start..self.after_comma(item.span.end),
                String::new(),
            )
        };
        items.iter().map(removal).collect()
    }

    /// The ways to remove a member: with its line, with the comma before it, or with the comma after it.
    fn remove_member(&self, member: &ConfigNode) -> Vec<Splice> {
        let (start, end) = (member.start, member.span.end);
        let line = self.is_toml.then(|| self.line_break_before(start)..end);
        let before = self.text[..start].trim_end().strip_suffix(',');
        let ranges = [
            line,
            before.map(|it| it.len()..end),
            Some(start..self.after_comma(end)),
        ];
        let ranges = ranges.into_iter().flatten();
        ranges.map(|range| (range, String::new())).collect()
    }

    fn after_comma(&self, at: usize) -> usize {
        let rest = self.text[at..].trim_start().strip_prefix(',');
        rest.map_or(at, |rest| self.text.len() - rest.trim_start().len())
    }

    /// The line break and the indentation before `at` if it starts a line, or else one space.
    fn space_before(&self, at: usize) -> &str {
        let start = self.line_break_before(at);
        let lead = &self.text[start..at];
        match lead.starts_with(['\r', '\n']) && lead.trim().is_empty() {
            true => lead,
            false => " ",
        }
    }

    /// Where the line before this place ends, or 0.
    fn line_break_before(&self, at: usize) -> usize {
        let last = self.text[..at].rfind(['\r', '\n']).unwrap_or(0);
        last - usize::from(self.text[..last].ends_with('\r') && self.text[last..].starts_with('\n'))
    }

    /// Applies the splices. If they overlap the text is empty, so that no entry can be read from it.
    fn spliced(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut done) = (String::new(), 0);
        for (range, replacement) in splices {
            let Some(kept) = self.text.get(done..range.start) else {
                return String::new();
            };
            edited.extend([kept, &replacement]);
            done = range.end;
        }
        edited + &self.text[done..]
    }
}
