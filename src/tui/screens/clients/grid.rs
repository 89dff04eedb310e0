//! The lines of the matrix, for its own screen and for the presentation.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::i18n::Locale;
use crate::base::text::{pad, visible, width};
use crate::judge::counted_view::{CountedView, ServedItem};
use crate::judge::views::{Fate, RealClient};
use crate::report::seen;
use crate::t;
use crate::tui::State;
use crate::tui::widgets::{fate, spans};

/// Measuring every name of a huge list at each frame would gain nothing.
const NAMES_MEASURED: usize = 500;
const NARROWEST_NAME: usize = 12;
const WIDEST_NAME: usize = 48;
const GAP: usize = 2;
const WIDEST_GAP: usize = 6;

pub struct ClientGrid<'a> {
    state: &'a State,
    locale: &'a Locale,
    name: usize,
    /// The width of the served column, or 0 if there is no room. Like the clients' widths, it includes the gap before.
    served: usize,
    clients: [usize; RealClient::ALL.len()],
    /// The width of the dearest tool's figure.
    figure: usize,
    /// Too narrow for figures and names: a client has a symbol, under its number.
    pub is_compact: bool,
}

/// What to call a row, made visible.
pub fn name(state: &State, locale: &Locale, item: ServedItem) -> String {
    let ServedItem::Tool(index) = item else {
        return t!(locale, "tools-instructions");
    };
    let tool = state.inspection.catalog.tools.entries.get(index);
    match tool.and_then(|tool| tool.name()) {
        Some(name) => visible(name).into_owned(),
        None => t!(locale, "toolbox-nameless", position = index + 1),
    }
}

fn right_aligned(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

impl<'a> ClientGrid<'a> {
    pub fn new(state: &'a State, locale: &'a Locale, columns: usize) -> Self {
        let served = state.inspection.costs.as_deref();
        let all_costs = || state.known_views().map(|it| &*it.costs).chain(served);
        let dearest = all_costs().flat_map(|it| it.tools.iter().chain([&it.instructions]));
        let figure = width(&locale.number(dearest.copied().max().unwrap_or(0)));
        let total = width(&locale.number(all_costs().map(|it| it.total()).max().unwrap_or(0)));
        let mut clients = RealClient::ALL.map(|client| {
            let heading = width(client.name()).max(width(&seen::starred_version(client)));
            GAP + heading.max(total).max(figure + 2)
        });
        let items = ServedItem::all_in(&state.inspection.catalog).take(NAMES_MEASURED);
        let names = items.map(|item| name(state, locale, item));
        let longest = names
            .chain([t!(locale, "seen-upfront")])
            .map(|it| width(&it));
        let longest = longest.max().unwrap_or(0).min(WIDEST_NAME);

        let is_compact = clients.iter().sum::<usize>() + NARROWEST_NAME > columns;
        if is_compact {
            clients.fill(GAP + 1);
        }
        let room = columns.saturating_sub(clients.iter().sum());
        let served = GAP + total.max(width(&t!(locale, "seen-column-served")));
        let shows_served = !is_compact && longest.min(2 * NARROWEST_NAME) + served <= room;
        let served = if shows_served { served } else { 0 };
        let name = longest.min(room - served);
        let spare = ((room - served - name) / (clients.len() + 1)).min(WIDEST_GAP - GAP);
        Self {
            state,
            locale,
            name,
            served: if shows_served { served + spare } else { 0 },
            clients: clients.map(|columns| columns + spare),
            figure,
            is_compact,
        }
    }

    pub fn width(&self) -> usize {
        self.name + self.served + self.clients.iter().sum::<usize>()
    }

    /// The columns of each client's cells.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.clients
            .iter()
            .scan(self.name + self.served, |end, width| {
                *end += width;
                Some(*end - width..*end)
            })
    }

    /// A label, the served figure, and a cell for each client.
    fn line(
        &self,
        label: Span<'static>,
        served: &str,
        cell: impl Fn(RealClient) -> Vec<Span<'static>>,
    ) -> Line<'static> {
        let mut line = Line::from(Span::styled(pad(&label.content, self.name), label.style));
        if self.served > 0 {
            let served = right_aligned(served, self.served);
            line.push_span(Span::styled(served, self.state.theme.dim));
        }
        for (client, columns) in RealClient::ALL.into_iter().zip(self.clients) {
            let cell = cell(client);
            let filled: usize = cell.iter().map(Span::width).sum();
            line.push_span(" ".repeat(columns.saturating_sub(filled)));
            line.extend(cell);
        }
        line
    }

    pub fn heading(&self, selected: Option<RealClient>) -> Vec<Line<'static>> {
        let theme = &self.state.theme;
        let ink = |client| match Some(client) == selected {
            true => theme.heading.underlined(),
            false => theme.strong,
        };
        let served = t!(self.locale, "seen-column-served");
        let names = self.line(Span::default(), &served, |client| {
            let before = RealClient::ALL.iter().take_while(|it| **it != client);
            let name = match self.is_compact {
                true => (before.count() + 1).to_string(),
                false => client.name().to_owned(),
            };
            vec![Span::styled(name, ink(client))]
        });
        let versions = (!self.is_compact).then(|| {
            self.line(Span::default(), "", |client| {
                vec![Span::styled(seen::starred_version(client), theme.dim)]
            })
        });
        [names].into_iter().chain(versions).collect()
    }

    pub fn row(&self, item: ServedItem, selected: Option<RealClient>) -> Line<'static> {
        let (state, theme, locale) = (self.state, &self.state.theme, self.locale);
        let ink = match item {
            ServedItem::Tool(_) => theme.text,
            ServedItem::Instructions => theme.text.italic(),
        };
        let served = state.inspection.costs.as_ref();
        let served = served.map(|costs| locale.number(item.tokens(costs)));
        let label = Span::styled(name(state, locale, item), ink);
        self.line(label, &served.unwrap_or_default(), |client| {
            let mut cell = match state.view_of(client) {
                Some(counted) => self.cell(counted, item),
                None => vec![Span::styled("…", theme.dim)],
            };
            if Some(client) == selected {
                cell.insert(0, Span::styled("›", theme.heading));
                let mark = Style::new().bold().underlined();
                cell.iter_mut()
                    .skip(1)
                    .for_each(|it| it.style = it.style.patch(mark));
            }
            cell
        })
    }

    fn cell(&self, counted: &CountedView, item: ServedItem) -> Vec<Span<'static>> {
        let (theme, passage) = (&self.state.theme, counted.passage(item));
        let mark = fate::mark(passage.fate, counted.client(), theme);
        let (figure, ink) = match passage.fate {
            _ if self.is_compact => return vec![mark],
            Fate::Intact => (self.locale.number(passage.tokens), theme.text),
            Fate::Altered => (self.locale.number(passage.tokens), mark.style),
            Fate::Dropped => ("–".to_owned(), mark.style),
        };
        vec![
            mark,
            Span::styled(right_aligned(&figure, self.figure + 1), ink),
        ]
    }

    /// A dividing line, then each client's total and what it sends at first.
    pub fn totals(&self) -> Vec<Line<'static>> {
        let (state, theme, locale) = (self.state, &self.state.theme, self.locale);
        if self.is_compact {
            return Vec::new();
        }
        let served = state.inspection.costs.as_ref();
        let served = served.map(|costs| locale.number(costs.total()));
        let label = Span::styled(t!(locale, "tools-total"), theme.strong);
        let total = self.line(label, &served.unwrap_or_default(), |client| {
            let total = state.view_of(client).map(|it| it.costs.total());
            let total = total.map_or_else(|| "…".to_owned(), |total| locale.number(total));
            vec![Span::styled(total, theme.strong)]
        });
        let label = Span::styled(t!(locale, "seen-upfront"), theme.dim);
        let upfront = self.line(label, "", |client| {
            let upfront = state.view_of(client).map(|counted| {
                let ink = if counted.defers() {
                    theme.heading
                } else {
                    theme.dim
                };
                Span::styled(locale.number(counted.upfront), ink)
            });
            Vec::from_iter(upfront)
        });
        let rule = Line::styled("─".repeat(self.width()), theme.border);
        vec![rule, total, upfront]
    }

    pub fn legend(&self, columns: usize) -> Vec<Line<'static>> {
        let (theme, locale) = (&self.state.theme, self.locale);
        let keys = seen::FATES.map(|it| {
            let text = format!(
                "{} {}",
                seen::fate_symbol(it),
                locale.say(&seen::fate_label(it))
            );
            Span::styled(text, fate::style(it, true, theme))
        });
        let footnote = Span::styled(t!(locale, "seen-read-footnote"), theme.dim);
        let items = keys.into_iter().chain([footnote]).collect();
        spans::flow(items, &"   ".into(), columns)
    }
}
