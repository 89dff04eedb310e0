//! A bar for each client's total, with how many tools it drops and alters.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::i18n::Locale;
use crate::base::text::{pad, width};
use crate::judge::counted_view::CountedView;
use crate::judge::views::{Fate, RealClient};
use crate::report::seen;
use crate::t;
use crate::tui::State;
use crate::tui::widgets::{fate, spans};

const SHORTEST_BAR: usize = 8;

struct SummaryRow {
    label: String,
    /// The total in tokens, or `None` until it is computed.
    total: Option<usize>,
    ink: Style,
    remarks: Line<'static>,
}

/// The served total first, then the clients in the order of the matrix's columns.
pub fn totals(state: &State, locale: &Locale, columns: usize) -> Vec<Line<'static>> {
    let theme = &state.theme;
    let served = SummaryRow {
        label: t!(locale, "seen-as-served"),
        total: state.inspection.costs.as_ref().map(|costs| costs.total()),
        ink: theme.dim,
        remarks: Line::default(),
    };
    let clients = RealClient::ALL.map(|client| {
        let counted = state.view_of(client);
        SummaryRow {
            label: format!("{} {}", client.name(), seen::starred_version(client)),
            total: counted.map(|counted| counted.costs.total()),
            ink: theme.accent,
            remarks: counted
                .map(|it| remarks(state, locale, it))
                .unwrap_or_default(),
        }
    });
    let rows: Vec<_> = [served].into_iter().chain(clients).collect();
    let widest = |of: fn(&SummaryRow) -> usize| rows.iter().map(of).max().unwrap_or(0);
    let (label, most) = (
        widest(|it| width(&it.label)),
        widest(|it| it.total.unwrap_or(0)),
    );
    let figure = width(&locale.number(most)) + 2;
    let room = columns.saturating_sub(label + figure + 1);
    let bar = room.saturating_sub(widest(|it| it.remarks.width()));
    let bar = if bar < SHORTEST_BAR { 0 } else { bar };
    let line = |row: SummaryRow| {
        let total = row
            .total
            .map_or_else(|| "…".to_owned(), |total| locale.number(total));
        let mut line = Line::from(vec![
            Span::styled(pad(&row.label, label), theme.text),
            Span::styled(format!("{total:>figure$} "), theme.strong),
        ]);
        let share = row.total.unwrap_or(0) as f64 / most.max(1) as f64;
        line.extend(spans::gauge(share, bar, row.ink, theme));
        line.extend(row.remarks.spans);
        line
    };
    rows.into_iter().map(line).collect()
}

fn remarks(state: &State, locale: &Locale, counted: &CountedView) -> Line<'static> {
    let (theme, is_measured) = (&state.theme, counted.client().is_measured());
    let (dropped, altered) = (counted.dropped, counted.altered);
    let remarks = [
        (dropped > 0).then(|| {
            (
                Fate::Dropped,
                t!(locale, "seen-count-dropped", count = dropped),
            )
        }),
        (altered > 0).then(|| {
            (
                Fate::Altered,
                t!(locale, "seen-count-altered", count = altered),
            )
        }),
        (dropped + altered == 0).then(|| (Fate::Intact, t!(locale, "seen-count-intact"))),
    ];
    let spans = remarks.into_iter().flatten().map(|(it, text)| {
        let text = format!("  {} {text}", seen::fate_symbol(it));
        Span::styled(text, fate::style(it, is_measured, theme))
    });
    let upfront = counted.defers().then(|| {
        let text = t!(locale, "seen-count-upfront", count = counted.upfront);
        Span::styled(format!("  {text}"), theme.accent)
    });
    spans.chain(upfront).collect()
}
