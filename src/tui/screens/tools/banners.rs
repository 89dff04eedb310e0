//! What concerns the whole list, above it.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use crate::base::i18n::Message;
use crate::protocol::catalog::ListingEnd;
use crate::tui::canvas::below;
use crate::tui::widgets::spans;
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// Returns what is left of `area`.
pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let (theme, locale) = (&state.theme, &state.locale);
    let inside = area.inner(Margin::new(1, 0));
    let cut = cause_of_cut(&state.inspection.catalog.tools.end)
        .map(|cause| ("✗ ", theme.error, t!(locale, "toolbox-cut", cause = cause)));
    let waste = state
        .inspection
        .costs
        .as_ref()
        .and_then(|costs| costs.waste())
        .map(|waste| {
            let text = t!(
                locale,
                "toolbox-waste",
                waste = waste,
                key = state.key_for("show-cost")
            );
            ("▲ ", theme.warning, text)
        });
    let mut lines = Vec::new();
    for (symbol, style, text) in cut.into_iter().chain(waste) {
        let banner = spans::hanging(
            vec![Span::styled(symbol, style)],
            &text,
            style,
            inside.width.into(),
        );
        lines.extend(banner.into_iter().take(2));
    }
    let rows = lines.len();
    canvas.lines(inside, lines);
    below(area, rows)
}

fn cause_of_cut(end: &ListingEnd) -> Option<Message> {
    Some(match end {
        ListingEnd::NotAsked | ListingEnd::Complete => return None,
        ListingEnd::RepeatedCursor(cursor) => msg!("toolbox-cut-cursor", cursor = cursor),
        ListingEnd::Refused(error) => msg!("toolbox-cut-refused", error = error.to_string()),
        ListingEnd::Limit(cause) | ListingEnd::Malformed(cause) | ListingEnd::Failed(cause) => {
            cause.clone()
        }
    })
}
