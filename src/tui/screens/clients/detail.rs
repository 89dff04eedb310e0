//! Under the matrix: what the selected client does to the selected row.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{grid, selected_client, selected_item};
use crate::judge::cost::Movement;
use crate::judge::counted_view::title;
use crate::judge::views::Fate;
use crate::report::seen;
use crate::t;
use crate::tui::widgets::{Panel, fate, spans};
use crate::tui::{Canvas, State};

pub(super) fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (theme, locale, client) = (&state.theme, &state.locale, selected_client(state));
    let Some(item) = selected_item(state) else {
        return;
    };
    let name = grid::name(state, locale, item);
    let panel = Panel::new(t!(
        locale,
        "seen-through",
        name = name,
        client = title(client)
    ));
    let Some((counted, served)) = state.view_of(client).zip(state.inspection.costs.as_ref()) else {
        let inside = canvas.panel(area, panel);
        return canvas.empty(inside, &t!(locale, "cost-counting"));
    };
    let passage = counted.passage(item);
    let aside = match passage.fate {
        Fate::Dropped => seen::fate_label(Fate::Dropped),
        _ => Movement {
            before: item.tokens(served),
            after: passage.tokens,
        }
        .message(),
    };
    let inside = canvas.panel(area, panel.aside(locale.say(&aside)));
    let (columns, height) = (usize::from(inside.width), usize::from(inside.height));

    let mut lines = Vec::new();
    if let Some(fault) = seen::list_fault(counted).filter(|_| counted.view.lost.is_none()) {
        let lead = vec![Span::styled("✗ ", theme.error)];
        lines.extend(spans::hanging(
            lead,
            &locale.say(&fault),
            theme.error,
            columns,
        ));
    }
    if passage.fate == Fate::Intact {
        let lead = vec![fate::mark(Fate::Intact, client, theme), " ".into()];
        lines.extend(spans::hanging(
            lead,
            &t!(locale, "seen-nothing-lost"),
            theme.text,
            columns,
        ));
    }
    for (shown, change) in passage.ranked().enumerate() {
        let more = fate::change_lines(change, &locale.say(&seen::located(change)), theme, columns);
        let left = passage.changes.len() - shown;
        // The last row is kept to say how many changes are not shown.
        if shown > 0 && lines.len() + more.len() + usize::from(left > 1) > height {
            let key = state.key_for("clients-difference");
            let rest = t!(locale, "seen-more-by-key", count = left, key = key);
            lines.push(Line::styled(format!("  {rest}"), theme.dim));
            break;
        }
        lines.extend(more);
    }
    canvas.lines(inside, lines);
}
