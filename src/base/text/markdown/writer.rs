//! Turns the parser's events into pieces. The parser only says where things are: every piece is
//! cut from the source, and what the parser passes over is picked up from between its events.

use std::mem;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::page::MarkdownPage;
use super::table::Table;
use super::{MarkdownLine, MarkdownPiece, MarkdownRole, Style};
use crate::base::text::{hidden_characters, mark};

const TAB: &str = "    ";
const FENCED_INDENT: usize = 2;
const LONGEST_RULE: usize = 40;

pub fn write(source: &str, columns: usize) -> Vec<MarkdownLine> {
    let mut writer = MarkdownWriter {
        source,
        hidden: hidden_characters(source)
            .map(|(at, it, _)| (at, it))
            .collect(),
        page: MarkdownPage::new(columns),
        line: Vec::new(),
        styles: Vec::new(),
        cursor: 0,
        text_column: None,
        block_indent: None,
        table: None,
    };
    let parsed = without_controls(source);
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    for (event, range) in Parser::new_ext(&parsed, options).into_offset_iter() {
        writer.event(event, range);
    }
    writer.end_text();
    writer.definitions(source.len());
    writer.page.into_lines()
}

/// Replaces controls, some of which the parser would take for white space, with a stand-in of the same length.
fn without_controls(source: &str) -> String {
    let keep = |(at, character): (usize, char)| match character {
        '\n' | '\t' => character,
        '\r' if source[at..].starts_with("\r\n") => character,
        _ if character.is_ascii_control() => '?',
        _ => character,
    };
    source.char_indices().map(keep).collect()
}

struct MarkdownWriter<'a> {
    source: &'a str,
    hidden: Vec<(usize, char)>,
    page: MarkdownPage,
    line: Vec<MarkdownPiece>,
    styles: Vec<Style>,
    /// The source is dealt with up to here.
    cursor: usize,
    /// Inside a run of text, the source column at which it began.
    text_column: Option<usize>,
    /// Inside a code or HTML block, how many spaces go before each line.
    block_indent: Option<usize>,
    table: Option<Table>,
}

impl<'a> MarkdownWriter<'a> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Text(_) | Event::Html(_) if self.block_indent.is_some() => {
                self.copy(range, self.style());
            }
            Event::Code(_) => {
                self.start_inline(range.start);
                let ticks = self.slice(range.clone()).bytes();
                let ticks = ticks.take_while(|byte| *byte == b'`').count();
                let inside = range.start + ticks..range.end.saturating_sub(ticks);
                self.copy(inside, self.style_as(MarkdownRole::Code));
                self.cursor = range.end;
            }
            Event::InlineHtml(_) => {
                self.start_inline(range.start);
                self.copy(range, self.style_as(MarkdownRole::Html));
            }
            Event::SoftBreak | Event::HardBreak => {
                self.copy(self.trim(range.clone()), self.style());
                self.end_line();
                self.cursor = range.end;
            }
            Event::Rule => {
                self.start_block(range.start);
                let rule =
                    MarkdownPiece::decoration("─".repeat(self.page.room().min(LONGEST_RULE)));
                self.page.write(vec![rule]);
                self.cursor = self.trim(range).end;
            }
            _ => {
                let is_escaped = self.slice(self.cursor..range.start).ends_with('\\');
                let start = range.start - usize::from(is_escaped);
                self.start_inline(start);
                self.copy(start..range.end, self.style());
            }
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        let mut style = self.style();
        match tag {
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough => {
                self.start_inline(range.start);
                let length = self.delimiter_length(tag.to_end(), &range);
                if self.is_accidental(&range, length) {
                    self.copy(range.start..range.start + length, style);
                } else {
                    style.italic |= tag == Tag::Emphasis;
                    style.bold |= tag == Tag::Strong;
                    style.struck |= tag == Tag::Strikethrough;
                }
                self.cursor = range.start + length;
            }
            Tag::Link { link_type, .. } | Tag::Image { link_type, .. } => {
                self.start_inline(range.start);
                style.role = MarkdownRole::Link;
                if matches!(link_type, LinkType::Autolink | LinkType::Email) {
                    self.copy(range.start..range.start + 1, style);
                } else {
                    let opening = self.slice(range.clone()).find('[').unwrap_or(0);
                    self.copy(range.start..range.start + opening, style);
                    self.cursor = range.start + opening + 1;
                }
            }
            Tag::TableHead | Tag::TableRow => {
                style.bold |= tag == Tag::TableHead;
                self.table
                    .iter_mut()
                    .for_each(|it| it.rows.push(Vec::new()));
                self.cursor = range.start;
            }
            Tag::TableCell => {}
            block => {
                self.start_block(range.start);
                style = self.open(block, range);
            }
        }
        self.styles.push(style);
    }

    fn open(&mut self, block: Tag, range: Range<usize>) -> Style {
        let mut style = Style::default();
        match block {
            Tag::Heading { .. } => (style.role, style.bold) = (MarkdownRole::Heading, true),
            Tag::BlockQuote(_) => self.page.open_quote(),
            Tag::Item => self.open_item(range),
            Tag::HtmlBlock => (style.role, self.block_indent) = (MarkdownRole::Html, Some(0)),
            // In a description, an indented block is far more often a docstring's body than code.
            Tag::CodeBlock(CodeBlockKind::Indented) => self.block_indent = Some(TAB.len()),
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => {
                let fence = self.slice(range.clone()).lines().next().unwrap_or("");
                let label = fence.trim_start_matches(['`', '~', ' ']);
                let end = range.start + fence.len();
                (style.role, self.block_indent) = (MarkdownRole::Code, Some(FENCED_INDENT));
                self.copy(
                    end - label.len()..end,
                    Style::plain(MarkdownRole::Decoration),
                );
                self.end_text();
            }
            Tag::Table(alignments) => {
                let rows = Vec::new();
                self.table = Some(Table { alignments, rows });
            }
            _ => {}
        }
        style
    }

    fn open_item(&mut self, range: Range<usize>) {
        let item = self.slice(range.clone());
        let marker = item.trim_start_matches([' ', '\t', '\r', '\n', '>']);
        let start = range.start + item.len() - marker.len();
        let digits = marker.bytes().take_while(u8::is_ascii_digit).count();
        self.cursor = start + digits + 1;
        let mut marker = MarkdownPiece::decoration("•");
        if digits > 0 {
            marker.text = self.slice(start..self.cursor).to_owned();
            marker.source = Some(start..self.cursor);
        }
        if let Some(unplaced) = self.page.open_item(marker) {
            self.page.write(vec![unplaced]);
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        let inner = self.styles.pop().unwrap_or_default();
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => {
                let length = self.delimiter_length(tag, &range);
                if self.is_accidental(&range, length) {
                    self.copy(range.end.saturating_sub(length)..range.end, inner);
                }
                self.cursor = range.end;
            }
            TagEnd::Link | TagEnd::Image => self.end_link(range, inner),
            TagEnd::TableCell => self.end_cell(),
            TagEnd::TableHead | TagEnd::TableRow => {
                // The parser drops the cells that the head has no column for.
                let excess = self.trim_with(self.cursor..range.end, &['|']);
                if !excess.is_empty() {
                    self.copy(excess, inner);
                    self.end_cell();
                }
            }
            TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::List(_) => {
                self.end_text();
                self.definitions(range.end);
                if !matches!(tag, TagEnd::List(_)) {
                    self.page.close();
                }
            }
            _ => {
                self.end_text();
                self.block_indent = None;
                let table = self.table.take().map(|it| it.into_lines(self.page.room()));
                for line in table.into_iter().flatten() {
                    self.page.write(line);
                }
                self.cursor = self.trim(range).end;
            }
        }
    }

    /// What follows a link's words: `](address "title")`, `][label]`, `]` or an autolink's `>`.
    fn end_link(&mut self, range: Range<usize>, inner: Style) {
        match self.slice(self.cursor..range.end).find(']') {
            Some(bracket) if self.cursor + bracket + 1 < range.end => {
                self.line.push(MarkdownPiece::spaces(1));
                let address = self.cursor + bracket + 1..range.end;
                self.copy(address, Style::plain(MarkdownRole::Address));
            }
            Some(_) => {}
            None => self.copy(self.cursor..range.end, inner),
        }
        self.cursor = range.end;
    }

    fn end_cell(&mut self) {
        let cell = mem::take(&mut self.line);
        if let Some(row) = self.table.as_mut().and_then(|it| it.rows.last_mut()) {
            row.push(cell);
        }
    }

    fn start_block(&mut self, start: usize) {
        self.end_text();
        self.definitions(start);
        self.advance_to_block(start);
    }

    fn advance_to_block(&mut self, start: usize) {
        if self.slice(self.cursor..start).matches('\n').count() > 1 {
            self.page.separate();
        }
        self.cursor = self.cursor.max(start);
    }

    /// Writes the link definitions before `until`. The parser gives no event for them, but between two blocks only a
    /// definition can hold a bracket.
    fn definitions(&mut self, until: usize) {
        let between = self.slice(self.cursor..until);
        let Some(bracket) = between.find('[') else {
            return;
        };
        let range = self.trim(self.cursor + bracket..until);
        self.advance_to_block(range.start);
        self.copy(range, Style::plain(MarkdownRole::Address));
        self.end_text();
    }

    /// Keeps the indentation that a line has beyond the first of its paragraph.
    fn start_inline(&mut self, start: usize) {
        if self.table.is_some() || !self.line.is_empty() {
            return;
        }
        if self.text_column.is_none() {
            self.start_block(start);
        }
        let before = self.slice(0..start).bytes().rev();
        let before = before.take_while(|byte| *byte != b'\n');
        let column = before.map(|byte| if byte == b'\t' { TAB.len() } else { 1 });
        let column: usize = column.sum();
        let first = *self.text_column.get_or_insert(column);
        self.line
            .push(MarkdownPiece::spaces(column.saturating_sub(first)));
    }

    fn end_text(&mut self) {
        if !self.line.is_empty() {
            self.end_line();
        }
        self.text_column = None;
    }

    fn end_line(&mut self) {
        self.page.write(mem::take(&mut self.line));
    }

    fn copy(&mut self, range: Range<usize>, style: Style) {
        let mut from = range.start;
        let mut next = self.hidden.partition_point(|(at, _)| *at < from);
        while let Some(&(at, character)) = self.hidden.get(next).filter(|it| it.0 < range.end) {
            self.push(self.slice(from..at).to_owned(), style, from..at);
            from = at + character.len_utf8();
            next += 1;
            match character {
                '\n' => self.end_line(),
                '\r' if self.source[from..].starts_with('\n') => {}
                '\t' => self.push(TAB.to_owned(), style, at..from),
                _ => self.push(
                    mark(character),
                    Style::plain(MarkdownRole::Hidden),
                    at..from,
                ),
            }
        }
        self.push(
            self.slice(from..range.end).to_owned(),
            style,
            from..range.end,
        );
        self.cursor = self.cursor.max(range.end);
    }

    fn push(&mut self, text: String, style: Style, source: Range<usize>) {
        if text.is_empty() {
            return;
        }
        if let (Some(indent), true) = (self.block_indent, self.line.is_empty()) {
            self.line.push(MarkdownPiece::spaces(indent));
        }
        let source = Some(source);
        self.line.push(MarkdownPiece {
            text,
            style,
            source,
        });
    }

    fn delimiter_length(&self, tag: TagEnd, range: &Range<usize>) -> usize {
        let is_double = tag == TagEnd::Strong || self.slice(range.clone()).starts_with("~~");
        1 + usize::from(is_double)
    }

    /// Whether emphasis is unintended: globs, products and `__names__` parse as emphasis, and need their signs.
    fn is_accidental(&self, range: &Range<usize>, delimiter_length: usize) -> bool {
        let whole = self.slice(range.clone());
        let inside = self.slice(range.start + delimiter_length..range.end);
        let is_glued = |side: char| side.is_ascii_alphanumeric() || side == '/';
        let is_name = || {
            whole
                .bytes()
                .all(|it| it.is_ascii_alphanumeric() || it == b'_')
        };
        self.slice(0..range.start).ends_with(is_glued)
            || self
                .slice(range.end..self.source.len())
                .starts_with(is_glued)
            || inside.starts_with(['.', '/', ','])
            || (inside.starts_with(['\'', '"'])
                && self.slice(0..range.start).ends_with(['\'', '"']))
            || (whole.starts_with("__") && is_name())
            || (whole.starts_with('~') && delimiter_length == 1)
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or_default()
    }

    fn style_as(&self, role: MarkdownRole) -> Style {
        Style {
            role,
            ..self.style()
        }
    }

    fn trim(&self, range: Range<usize>) -> Range<usize> {
        self.trim_with(range, &[])
    }

    fn trim_with(&self, range: Range<usize>, others: &[char]) -> Range<usize> {
        let is_blank = |it: char| matches!(it, ' ' | '\t' | '\n') || others.contains(&it);
        let mut text = self.slice(range.clone()).trim_start_matches(is_blank);
        let start = range.end - text.len();
        loop {
            let shorter = text.strip_suffix("\r\n");
            match shorter.or_else(|| text.strip_suffix(is_blank)) {
                Some(shorter) => text = shorter,
                None => return start..start + text.len(),
            }
        }
    }

    /// Empty for a range that runs backwards, which the parser gives for some made-up events.
    fn slice(&self, range: Range<usize>) -> &'a str {
        self.source.get(range).unwrap_or("")
    }
}
