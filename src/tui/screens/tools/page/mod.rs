//! A tool as a page of text, with each finding marked under what it concerns.

mod alterations;
mod declared;
mod description;
mod fields;
mod marks;

use std::sync::Arc;

use ratatui::text::{Line, Span};

use crate::base::i18n::Locale;
use crate::base::text::visible;
use crate::judge::counted_view::{CountedView, Passage, ServedItem};
use crate::judge::rules::{Level, PlacedFinding};
use crate::judge::views::Alteration;
use crate::protocol::catalog::Tool;
use crate::protocol::catalog::translation::TextOwner;
use crate::t;
use crate::tui::State;
use crate::tui::widgets::spans;

/// Prose is hard to read past this, however wide the pane.
const WIDEST: usize = 110;

pub struct ToolPage {
    pub lines: Vec<Line<'static>>,
    /// The line of the mark at each pointer.
    marks: Vec<(String, usize)>,
}

/// Who a page is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Author,
    /// A reviewer is spared the raw hints and declarations, which the summary puts in words.
    Reviewer,
}

struct ToolPageWriter<'a> {
    state: &'a State,
    locale: &'a Locale,
    tool: &'a Tool,
    columns: usize,
    /// The findings that are not marked yet, the gravest first.
    findings: Vec<&'a PlacedFinding>,
    /// The chosen client's view, and its changes to this tool that are not marked yet.
    seen: Option<&'a CountedView>,
    changes: Vec<&'a Alteration>,
    page: ToolPage,
}

/// What to call the tool at `index`, made visible.
pub fn name(state: &State, index: usize) -> String {
    match state
        .inspection
        .catalog
        .tools
        .entries
        .get(index)
        .and_then(|tool| tool.name())
    {
        Some(name) => visible(name).into_owned(),
        None => t!(state.locale, "toolbox-nameless", position = index + 1),
    }
}

impl ToolPage {
    pub fn of(
        state: &State,
        locale: &Locale,
        index: usize,
        columns: usize,
        reader: Audience,
    ) -> Self {
        let mut findings: Vec<_> = state
            .inspection
            .verdicts()
            .iter()
            .flat_map(|verdicts| verdicts.findings_of(index))
            .collect();
        findings.sort_by_key(|found| std::cmp::Reverse(found.level));
        let seen = state.seen().filter(|_| reader == Audience::Author);
        let passage = seen.map(|counted| counted.passage(ServedItem::Tool(index)));
        let mut writer = ToolPageWriter {
            state,
            locale,
            tool: &state.inspection.catalog.tools.entries[index],
            columns: columns.min(WIDEST),
            findings,
            seen: seen.map(Arc::as_ref),
            changes: passage.into_iter().flat_map(Passage::ranked).collect(),
            page: Self {
                lines: Vec::new(),
                marks: Vec::new(),
            },
        };
        writer.write(index, reader);
        writer.page
    }

    pub fn line_of(&self, pointer: &str) -> Option<usize> {
        self.marks
            .iter()
            .find(|(marked, _)| marked == pointer)
            .map(|(_, line)| *line)
    }
}

impl ToolPageWriter<'_> {
    fn write(&mut self, index: usize, reader: Audience) {
        let theme = &self.state.theme;
        let translator = self.state.translator(self.locale);
        if let Some(title) = translator.title(TextOwner::tool(self.tool)) {
            let lines = self
                .state
                .noted(&title, self.locale, theme.strong, 0, self.columns);
            self.page.lines.extend(lines);
        }
        self.write_summary();
        // Findings on the name, and grave ones with no place further down, are marked at the top to be seen at once.
        self.mark(0, |found| match marks::pointer_of(found) {
            Some(pointer) if !pointer.is_empty() => pointer == "/name",
            _ => found.level > Level::Convention,
        });
        self.write_fate(index);
        if self.tool.definition().is_object() {
            self.write_description();
            self.write_schemas(index);
            if reader == Audience::Author {
                self.write_declared();
            }
        } else {
            self.gap();
            let served = visible(&self.tool.served().to_string()).into_owned();
            self.page
                .lines
                .extend(spans::paragraph(&served, theme.code, self.columns));
        }
        if !self.findings.is_empty() {
            self.heading(t!(self.locale, "toolbox-other-findings"), String::new());
            self.mark(0, |_| true);
        }
    }

    fn gap(&mut self) {
        if self.page.lines.last().is_some_and(|line| line.width() > 0) {
            self.page.lines.push(Line::default());
        }
    }

    fn heading(&mut self, title: String, aside: String) {
        let theme = &self.state.theme;
        self.gap();
        let (title, aside) = (
            Span::styled(title, theme.heading),
            Span::styled(aside, theme.dim),
        );
        self.page
            .lines
            .push(spans::justify(title.into(), aside.into(), self.columns));
    }

    /// A dim remark of ours.
    fn remark(&mut self, text: &str) {
        let style = self.state.theme.dim.italic();
        self.page
            .lines
            .extend(spans::paragraph(text, style, self.columns));
    }
}
