//! The text of `tools --as`: each tool under the name that the model sees, with what it lost.

use std::collections::HashMap;

use super::text::{BAR_COLUMNS, Columns, ToolsText, WIDEST_NAME};
use crate::base::i18n::Message;
use crate::base::text::{self, Paint, bar, visible};
use crate::judge::cost::Costs;
use crate::judge::counted_view::{CountedView, Passage, ServedItem, title};
use crate::judge::views::{Alteration, Fate, RealClient};
use crate::report::seen;
use crate::{msg, t};

/// The most changes that the text lists for one tool, or for the instructions. The JSON has them all.
const MOST_CHANGES: usize = 5;

/// Caches the lines of each change, since a long list repeats a few changes thousands of times.
type Worded<'a> = HashMap<(&'a str, &'a Message), Vec<String>>;

fn painted(paint: Paint, fate: Fate, client: RealClient, text: String) -> String {
    match fate {
        Fate::Intact if client.is_measured() => paint.good(text),
        Fate::Intact => text,
        Fate::Altered => paint.warning(text),
        Fate::Dropped => paint.error(text),
    }
}

impl<'a> ToolsText<'a> {
    /// Writes the list as the client sends it. The page must have been made with the costs of `counted`.
    pub fn seen(
        mut self,
        counted: &'a CountedView,
        served: &Costs,
        order: &[usize],
        budget: Option<usize>,
    ) -> String {
        let (paint, locale) = (self.paint, self.locale);
        self.outcome(counted);
        self.lines.push(String::new());
        let tools = order.iter().map(|index| ServedItem::Tool(*index));
        let instructions = ServedItem::all_in(self.catalog).skip(order.len());
        let rows: Vec<_> = (tools.chain(instructions))
            .map(|item| (item, self.seen_name(counted, item)))
            .collect();
        let totals = self.seen_totals(counted, served);
        let names = rows.iter().map(|(_, name)| name);
        let names = names.chain(totals.iter().map(|(label, ..)| label));
        let headings = [
            t!(locale, "tools-column-tokens"),
            t!(locale, "seen-column-served"),
        ];
        let largest = locale.number(served.total().max(self.costs.total()));
        let figures = headings.iter().chain([&largest]);
        let columns = Columns {
            name: (names.map(|it| text::width(it)).max().unwrap_or(0)).min(WIDEST_NAME),
            tokens: figures.map(|it| text::width(it)).max().unwrap_or(0),
        };
        self.lines.push(paint.dim(format!(
            "  {}  {} {:BAR_COLUMNS$} {}",
            columns.name(&t!(locale, "tools-column-name")),
            columns.tokens(&headings[0]),
            "",
            columns.tokens(&headings[1]),
        )));
        let costs = rows.iter().map(|(item, _)| item.tokens(self.costs));
        let (dearest, mut worded) = (costs.max().unwrap_or(0), Worded::new());
        for (item, name) in rows {
            let passage = counted.passage(item);
            let symbol = seen::fate_symbol(passage.fate).to_owned();
            self.lines.push(format!(
                "{} {}  {} {} {}",
                painted(paint, passage.fate, counted.client(), symbol),
                paint.strong(columns.name(&name)),
                columns.tokens(&locale.number(passage.tokens)),
                paint.accent(bar(passage.tokens, dearest, BAR_COLUMNS)),
                paint.dim(columns.tokens(&locale.number(item.tokens(served)))),
            ));
            if counted.view.lost.is_none() {
                self.changes(passage, &mut worded);
            }
        }
        let rule = columns.name + 2 * columns.tokens + BAR_COLUMNS + 6;
        self.lines.push(paint.dim("─".repeat(rule)));
        for (label, tokens, served) in totals {
            let tokens = columns.tokens(&locale.number(tokens));
            let served = served.map(|served| columns.tokens(&locale.number(served)));
            let after = served.map(|served| {
                let tokenizer = self.costs.tokenizer.name();
                paint.dim(format!(" {tokenizer:BAR_COLUMNS$} {served}"))
            });
            let row = paint.strong(format!("  {}  {tokens}", columns.name(&label)));
            self.lines.push(row + &after.unwrap_or_default());
        }
        self.lines.push(String::new());
        self.routine(counted);
        self.limits(budget);
        self.lines.join("\n")
    }

    /// Writes, above the served list, how that list fares in the client whose config declares the server.
    pub fn declared(&mut self, counted: &CountedView) {
        self.outcome(counted);
        let hint = msg!("seen-declared-command", client = counted.client().id());
        for sentence in [seen::cost(counted, self.costs.total()), hint] {
            self.paragraph("  ", &sentence, |paint, line| paint.dim(line));
        }
        self.lines.push(String::new());
    }

    /// Writes a sentence on what the client does to the list, then any fault that makes the whole list fail.
    fn outcome(&mut self, counted: &CountedView) {
        if counted.view.tools.is_empty() && counted.view.lost.is_none() {
            let nothing = msg!("seen-nothing-to-pass-on", client = title(counted.client()));
            return self.paragraph("", &nothing, |paint, line| paint.dim(line));
        }
        let (fate, outcome) = seen::outcome(counted);
        let line = format!("{} {}", seen::fate_symbol(fate), self.locale.say(&outcome));
        self.lines
            .push(painted(self.paint, fate, counted.client(), line));
        if let Some(fault) = seen::list_fault(counted) {
            self.paragraph("  ", &fault, |paint, line| paint.error(line));
        }
    }

    fn seen_name(&self, counted: &CountedView, item: ServedItem) -> String {
        let ServedItem::Tool(index) = item else {
            return t!(self.locale, "tools-instructions");
        };
        match counted
            .view
            .tools
            .get(index)
            .and_then(|it| it.seen.as_ref())
        {
            Some(seen) => visible(seen.name()).into_owned(),
            None => self.name(&self.catalog.tools.entries[index]),
        }
    }

    /// The total rows: each has a label, a figure, and perhaps the served figure to show beside it.
    fn seen_totals(
        &self,
        counted: &CountedView,
        served: &Costs,
    ) -> Vec<(String, usize, Option<usize>)> {
        let (locale, total) = (self.locale, counted.costs.total());
        match counted.defers() {
            false => vec![(t!(locale, "tools-total"), total, Some(served.total()))],
            true => vec![
                (t!(locale, "seen-upfront"), counted.upfront, None),
                (t!(locale, "seen-loaded"), total, Some(served.total())),
            ],
        }
    }

    fn changes(&mut self, passage: Passage<'a>, worded: &mut Worded<'a>) {
        for change in passage.notable().take(MOST_CHANGES) {
            let lines = worded.entry((&change.pointer, &change.message));
            let lines = lines.or_insert_with(|| self.change_lines(change, 4));
            self.lines.extend(lines.iter().cloned());
        }
        if let more @ 1.. = passage.notable().count().saturating_sub(MOST_CHANGES) {
            let more = t!(self.locale, "seen-more-in-json", count = more);
            self.lines.push(self.paint.dim(format!("      {more}")));
        }
    }

    fn change_lines(&self, change: &Alteration, indent: usize) -> Vec<String> {
        let said = self.context.say_masked(&seen::located(change));
        let lines = text::wrap(&said, self.width.saturating_sub(indent + 2)).into_iter();
        let leads = std::iter::once(seen::change_symbol(change.kind)).chain(std::iter::repeat(" "));
        let line = |(lead, line)| self.paint.dim(format!("{:indent$}{lead} {line}", ""));
        leads.zip(lines).map(line).collect()
    }

    /// The changes that every tool gets are said once.
    fn routine(&mut self, counted: &CountedView) {
        let mut kept = counted.view.tools.iter().filter(|it| it.seen.is_some());
        let first = kept.next().into_iter().flat_map(|tool| &tool.changes);
        let mut shared: Vec<_> = first.filter(|change| change.is_routine).collect();
        kept.for_each(|tool| shared.retain(|change| tool.changes.contains(change)));
        if !shared.is_empty() {
            self.paragraph("", &msg!("seen-every-tool"), |paint, line| paint.dim(line));
            for change in shared {
                self.lines.extend(self.change_lines(change, 2));
            }
            self.lines.push(String::new());
        }
    }
}
