//! The text that `tools` prints.

use crate::base::i18n::{Locale, Message};
use crate::base::text::{self, Paint, bar, fit, markdown, visible};
use crate::cli::Context;
use crate::judge::cost::{self, Costs, Movement, Saving, Slim, percent};
use crate::judge::diff::PieceKind;
use crate::protocol::catalog::declarations::Declarations;
use crate::protocol::catalog::translation::{self, ListedTranslations, TextMember, TextOwner};
use crate::protocol::catalog::{Catalog, List, Tool};
use crate::{msg, t};

pub(super) const WIDEST_NAME: usize = 64;
pub(super) const BAR_COLUMNS: usize = 12;
const NARROWEST_SUMMARY: usize = 16;

pub(super) struct ToolsText<'a> {
    pub catalog: &'a Catalog,
    pub costs: &'a Costs,
    pub context: &'a Context,
    pub locale: &'a Locale,
    pub paint: Paint,
    pub width: usize,
    pub lines: Vec<String>,
}

/// The widths of the first two columns.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub name: usize,
    pub tokens: usize,
}

impl Columns {
    /// A name is never cut, since it is what one types next.
    pub fn name(self, name: &str) -> String {
        format!(
            "{name}{}",
            " ".repeat(self.name.saturating_sub(text::width(name)))
        )
    }

    pub fn tokens(self, tokens: &str) -> String {
        format!("{tokens:>0$}", self.tokens)
    }
}

impl<'a> ToolsText<'a> {
    pub fn new(catalog: &'a Catalog, costs: &'a Costs, context: &'a Context) -> Self {
        let (locale, paint) = (&context.locale, context.paint());
        let title = paint.strong(locale.say(&catalog.server.title()));
        let server = &catalog.server;
        let link = format!(
            "· {} · {}",
            server.transport.id(),
            visible(&server.revision)
        );
        Self {
            catalog,
            costs,
            context,
            locale,
            paint,
            width: context.width(),
            lines: vec![format!("{title} {}", paint.dim(link)), String::new()],
        }
    }

    pub fn tools(
        mut self,
        order: &[usize],
        budget: Option<usize>,
        savings: Option<&[Saving]>,
    ) -> String {
        if let Some(waste) = self.costs.waste() {
            self.paragraph("! ", &waste, |paint, line| paint.warning(line));
            if savings.is_none() {
                self.paragraph("  ", &msg!("tools-waste-hint"), |paint, line| {
                    paint.dim(line)
                });
            }
            self.lines.push(String::new());
        }
        let columns = self.columns();
        self.table(order, columns);
        self.totals(columns, budget);
        if let Some(savings) = savings {
            self.savings(savings);
        }
        self.lines.join("\n")
    }

    fn columns(&self) -> Columns {
        let names = self
            .catalog
            .tools
            .entries
            .iter()
            .map(|tool| text::width(&self.name(tool)));
        let labels = self.total_labels().map(|label| text::width(&label));
        let figures = [
            self.locale.number(self.costs.total()),
            t!(self.locale, "tools-column-tokens"),
        ];
        Columns {
            name: names.chain(labels).max().unwrap_or(0).min(WIDEST_NAME),
            tokens: figures.iter().map(|it| text::width(it)).max().unwrap_or(0),
        }
    }

    pub fn name(&self, tool: &Tool) -> String {
        let name = tool.name().map(|name| visible(name).into_owned());
        name.unwrap_or_else(|| t!(self.locale, "diff-unnamed"))
    }

    fn total_labels(&self) -> [String; 3] {
        [
            t!(self.locale, "tools-count", count = self.costs.tools.len()),
            t!(self.locale, "tools-instructions"),
            t!(self.locale, "tools-total"),
        ]
    }

    fn table(&mut self, order: &[usize], columns: Columns) {
        let (paint, locale) = (self.paint, self.locale);
        if order.is_empty() {
            return;
        }
        let room = self
            .width
            .saturating_sub(columns.name + columns.tokens + BAR_COLUMNS + 5);
        let room = if room < NARROWEST_SUMMARY { 0 } else { room };
        let heading = format!(
            "{}  {} {:BAR_COLUMNS$}  {}",
            columns.name(&t!(locale, "tools-column-name")),
            columns.tokens(&t!(locale, "tools-column-tokens")),
            "",
            fit(&t!(locale, "tools-column-description"), room),
        );
        self.lines.push(paint.dim(heading.trim_end()));
        let dearest = self.costs.tools.iter().copied().max().unwrap_or(0);
        for index in order {
            let Some(tool) = self.catalog.tools.entries.get(*index) else {
                continue;
            };
            let tokens = self.costs.tool(*index);
            let line = format!(
                "{}  {} {}  {}",
                paint.strong(columns.name(&self.name(tool))),
                columns.tokens(&locale.number(tokens)),
                paint.accent(bar(tokens, dearest, BAR_COLUMNS)),
                paint.dim(fit(&self.summary(tool), room)),
            );
            self.lines.push(line.trim_end().to_owned());
        }
        self.lines
            .push(paint.dim("─".repeat(columns.name + columns.tokens + 2)));
    }

    /// The first line of the description, in the operator's language where the server has it.
    fn summary(&self, tool: &Tool) -> String {
        let description = TextOwner::tool(tool).text(TextMember::Description);
        let served = translation::served(
            &description,
            self.locale.language(),
            &ListedTranslations::default(),
        );
        let text = served
            .as_ref()
            .map(|it| it.text.as_str())
            .or(tool.description());
        let first = text
            .unwrap_or_default()
            .lines()
            .find(|it| !it.trim().is_empty());
        let rendered = markdown::unwrapped(first.unwrap_or_default().trim());
        rendered
            .first()
            .map(markdown::MarkdownLine::text)
            .unwrap_or_default()
    }

    fn totals(&mut self, columns: Columns, budget: Option<usize>) {
        let (costs, paint, locale) = (self.costs, self.paint, self.locale);
        let row = |label: &str, tokens| {
            format!(
                "{}  {}",
                columns.name(label),
                columns.tokens(&locale.number(tokens))
            )
        };
        let [tools, instructions, total] = self.total_labels();
        self.lines.push(row(&tools, costs.tools_total));
        if self.catalog.server.instructions().is_some() {
            self.lines.push(row(&instructions, costs.instructions));
        }
        let tokenizer = paint.dim(costs.tokenizer.name());
        self.lines.push(format!(
            "{} {tokenizer}",
            paint.strong(row(&total, costs.total()))
        ));
        self.lines.push(String::new());
        self.limits(budget);
    }

    /// The total against the budget or the ceiling, and against the context window.
    pub fn limits(&mut self, budget: Option<usize>) {
        let (costs, paint, locale) = (self.costs, self.paint, self.locale);
        let settings = &self.context.settings;
        let declared = || {
            Declarations::of_server(&self.catalog.server, None)
                .ceiling()
                .global
        };
        if let Some(ceiling) = budget.or(settings.rules.ceiling.global).or_else(declared) {
            let share = percent(costs.total(), ceiling);
            let line = match budget {
                Some(_) => t!(locale, "tools-of-budget", percent = share, budget = ceiling),
                None => t!(
                    locale,
                    "cost-of-ceiling",
                    percent = share,
                    ceiling = ceiling
                ),
            };
            self.lines.push(if costs.total() > ceiling {
                paint.error(format!("✗ {line}"))
            } else if self.catalog.is_whole(List::Tools) {
                paint.good(format!("✓ {line}"))
            } else {
                paint.warning(format!("? {}", t!(locale, "tools-at-least", share = line)))
            });
        }
        let window = cost::share_of_window(costs.total(), settings.context_window);
        self.lines.push(paint.dim(locale.say(&window)));
    }

    fn savings(&mut self, savings: &[Saving]) {
        let (paint, locale) = (self.paint, self.locale);
        self.lines.push(String::new());
        if savings.is_empty() {
            self.lines.push(t!(locale, "cost-no-savings"));
            return;
        }
        self.lines.push(paint.strong(t!(locale, "tools-savings")));
        for saving in savings {
            let (title, count) = (locale.say(&saving.cut.title()), saving.tools);
            let share = percent(saving.tokens, self.costs.total());
            let tokens = msg!("unit-tokens", count = saving.tokens);
            let figures = t!(
                locale,
                "tools-saving",
                tokens = tokens,
                percent = share,
                count = count
            );
            self.lines.push(format!(
                "  {}  {}",
                paint.strong(title),
                paint.good(figures)
            ));
            self.paragraph("    ", &saving.cut.advice(), |paint, line| paint.dim(line));
        }
        self.lines.push(String::new());
        self.paragraph("", &msg!("tools-slim-hint"), |paint, line| paint.dim(line));
    }

    pub fn slimming(mut self, slim: &Slim) -> String {
        let (paint, locale) = (self.paint, self.locale);
        for index in slim.changed(self.catalog) {
            let (served, slimmed) = (
                &self.catalog.tools.entries[index],
                &slim.catalog.tools.entries[index],
            );
            let moved = locale.say(&movement(self.costs.tool(index), slim.costs.tool(index)));
            self.lines.push(format!(
                "{}  {}",
                paint.strong(self.name(served)),
                paint.dim(moved)
            ));
            for (place, hunk) in cost::slimming(served, slimmed).iter().enumerate() {
                self.lines.extend((place > 0).then(|| paint.dim("  …")));
                self.lines.extend(
                    hunk.iter()
                        .map(|line| match (line.kind, visible(&line.text)) {
                            (PieceKind::Kept, text) => paint.dim(format!("  {text}")),
                            (PieceKind::Removed, text) => paint.removed(format!("- {text}")),
                            (PieceKind::Added, text) => paint.good(format!("+ {text}")),
                        }),
                );
            }
            self.lines.push(String::new());
        }
        let moved = movement(self.costs.total(), slim.costs.total());
        self.lines.push(match slim.changed(self.catalog).count() {
            0 => t!(locale, "cost-no-savings"),
            count => paint.strong(t!(locale, "tools-slimmed", count = count, moved = moved)),
        });
        self.lines.join("\n")
    }

    pub fn paragraph(&mut self, lead: &str, message: &Message, style: fn(Paint, String) -> String) {
        let said = self.locale.say(message);
        let indent = " ".repeat(text::width(lead));
        for (index, line) in text::wrap(&said, self.width.saturating_sub(indent.len()))
            .into_iter()
            .enumerate()
        {
            let lead = if index == 0 { lead } else { &indent };
            self.lines.push(style(self.paint, format!("{lead}{line}")));
        }
    }
}

fn movement(before: usize, after: usize) -> Message {
    Movement { before, after }.message()
}
