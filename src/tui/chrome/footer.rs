//! The keys that apply now, from the key table; or a remark in their place.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use crate::t;
use crate::tui::keymap::{Binding, active_bindings};
use crate::tui::toast::Toast;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::spans;
use crate::tui::{Canvas, Key, State};

const MOST_TOAST_LINES: usize = 4;
/// These keys stay when the others do not fit: help leads to all the rest, and back leads out.
const ALWAYS_SHOWN: [&str; 2] = ["help", "back"];

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    match &state.toast {
        Some(toast) => draw_toast(state, canvas, area, toast),
        None => draw_keys(state, canvas, area.inner(Margin::new(1, 0))),
    }
}

fn draw_toast(state: &State, canvas: &mut Canvas, area: Rect, toast: &Toast) {
    let theme = &state.theme;
    let lead = match toast.until {
        Some(_) => Span::styled(" ● ", theme.accent),
        None => Span::styled(" ✗ ", theme.error),
    };
    let columns = usize::from(area.width.saturating_sub(1));
    let mut lines = spans::hanging(
        vec![lead],
        &state.locale.say(&toast.message),
        theme.text,
        columns,
    );
    lines.truncate(MOST_TOAST_LINES);
    let height = cells(lines.len());
    let area = Rect {
        y: area.bottom().saturating_sub(height),
        height,
        ..area
    };
    canvas.render(Clear, area);
    canvas.paint(area, theme.surface);
    canvas.lines(area, lines);
}

fn draw_keys(state: &State, canvas: &mut Canvas, area: Rect) {
    let shown = active_bindings(state).filter(|(binding, _)| binding.in_footer);
    let mut hints: Vec<_> = shown
        .filter_map(|(binding, keys)| Some((binding, hint(state, binding, *keys.first()?))))
        .collect();
    let columns = |hints: &[(_, Line)], gap| {
        hints
            .iter()
            .map(|(_, hint)| hint.width() + gap)
            .sum::<usize>()
    };
    let room = usize::from(area.width);
    let gap = if columns(&hints, 3) <= room + 3 { 3 } else { 2 };
    while columns(&hints, gap) > room + gap {
        let Some(last) = hints
            .iter()
            .rposition(|(binding, _)| !ALWAYS_SHOWN.contains(&binding.name))
        else {
            break;
        };
        hints.remove(last);
    }
    let mut x = area.x;
    for (binding, hint) in hints {
        let width = cells(hint.width());
        let place = Rect { x, width, ..area }.intersection(area);
        canvas.line(place, hint);
        canvas.on_press(place, binding.run);
        x = x.saturating_add(width + cells(gap));
    }
}

fn hint(state: &State, binding: &Binding, key: Key) -> Line<'static> {
    let label = match binding.name {
        // The next language is named in that language, for someone who cannot read the present one.
        "language" => t!(state.locales.after(&state.locale), "language-name"),
        _ => state.locale.say(&binding.short_description()),
    };
    Line::from(vec![
        Span::styled(state.label_of(key), state.theme.heading),
        Span::styled(format!(" {label}"), state.theme.dim),
    ])
}
