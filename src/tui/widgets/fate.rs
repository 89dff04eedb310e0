//! The symbol and the colour of what a client does to a tool.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::spans;
use crate::judge::views::{Alteration, AlterationKind, Fate, RealClient};
use crate::report::seen;
use crate::tui::theme::Theme;

/// The style of a fate. An intact tool is green only if the client's behaviour was measured.
pub fn style(fate: Fate, is_measured: bool, theme: &Theme) -> Style {
    match fate {
        Fate::Intact if is_measured => theme.good,
        Fate::Intact => theme.unjudged,
        Fate::Altered => theme.warning,
        Fate::Dropped => theme.error,
    }
}

pub fn mark(fate: Fate, client: RealClient, theme: &Theme) -> Span<'static> {
    let style = style(fate, client.is_measured(), theme);
    Span::styled(seen::fate_symbol(fate), style)
}

pub fn change_style(change: &Alteration, theme: &Theme) -> Style {
    match change.kind {
        AlterationKind::Dropped => theme.error,
        _ if change.is_routine => theme.dim,
        _ => theme.warning,
    }
}

/// `text` words the change, and is wrapped after its symbol.
pub fn change_lines(
    change: &Alteration,
    text: &str,
    theme: &Theme,
    columns: usize,
) -> Vec<Line<'static>> {
    let symbol = format!("{} ", seen::change_symbol(change.kind));
    let lead = vec![Span::styled(symbol, change_style(change, theme).bold())];
    let ink = if change.is_routine {
        theme.dim
    } else {
        theme.text
    };
    spans::hanging(lead, text, ink, columns)
}
