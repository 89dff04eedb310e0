//! The slide of the clients: each one's total, then the tools that suffer most.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Slide;
use crate::base::i18n::Locale;
use crate::judge::counted_view::ServedItem;
use crate::t;
use crate::tui::State;
use crate::tui::screens::clients::grid::ClientGrid;
use crate::tui::screens::clients::summary;

/// The rows are limited, since a slide is laid out anew for every frame drawn.
const MOST_ROWS: usize = 50;

pub(super) fn slide(state: &State, locale: &Locale, room: Rect) -> Slide {
    let (theme, columns) = (&state.theme, usize::from(room.width));
    let grid = ClientGrid::new(state, locale, columns);
    let mut lines = summary::totals(
        state,
        locale,
        columns - if grid.is_compact { columns.min(2) } else { 0 },
    );
    if grid.is_compact {
        for (number, line) in lines.iter_mut().enumerate() {
            let key = if number == 0 {
                "  ".to_owned()
            } else {
                format!("{number} ")
            };
            line.spans.insert(0, Span::styled(key, theme.heading));
        }
    }
    lines.push(Line::default());
    lines.extend(grid.heading(None));
    let mut items: Vec<_> = ServedItem::all_in(&state.inspection.catalog).collect();
    items.sort_by_cached_key(|item| Reverse(item.harm(state.known_views())));
    lines.extend(items.iter().take(MOST_ROWS).map(|it| grid.row(*it, None)));
    if let more @ 1.. = items.len().saturating_sub(MOST_ROWS) {
        lines.push(Line::styled(
            t!(locale, "slide-more", count = more),
            theme.dim,
        ));
    }
    lines.extend(grid.legend(columns));
    Slide {
        title: t!(locale, "seen-heading").into(),
        aside: String::new(),
        lines,
    }
}
