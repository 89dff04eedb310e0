//! What concerns the whole list, above it.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::base::i18n::Message;
use crate::judge::counted_view::title;
use crate::judge::views::Fate;
use crate::protocol::catalog::ListingEnd;
use crate::report::seen;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{fate, spans};
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// Draws the banners, and returns what is left of `area`.
pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let (theme, locale) = (&state.theme, &state.locale);
    let inside = area.inner(Margin::new(1, 0));
    let cut = cause_of_cut(&state.inspection.catalog.tools.end)
        .map(|cause| ("✗", theme.error, t!(locale, "toolbox-cut", cause = cause)));
    let waste = state
        .inspection
        .costs
        .as_ref()
        .filter(|_| state.client.is_none())
        .and_then(|costs| costs.waste())
        .map(|waste| {
            let text = t!(
                locale,
                "toolbox-waste",
                waste = waste,
                key = state.key_for("show-cost")
            );
            ("▲", theme.warning, text)
        });
    let mut lines = Vec::new();
    for (symbol, style, text) in cut.into_iter().chain(client(state)).chain(waste) {
        let banner = spans::hanging(
            vec![Span::styled(format!("{symbol} "), style)],
            &text,
            style,
            inside.width.into(),
        );
        lines.extend(banner.into_iter().take(3));
    }
    let rows = lines.len();
    canvas.lines(inside, lines);
    below(area, rows)
}

/// The banner on what a client does to the list: the chosen client, or else the one whose config declares the server.
fn client(state: &State) -> Option<(&'static str, Style, String)> {
    let (theme, locale, inspection) = (&state.theme, &state.locale, &state.inspection);
    let client = state.client.or(inspection.evidence.declaring_client());
    let client = client.filter(|_| !inspection.catalog.tools.entries.is_empty())?;
    let Some((counted, served)) = state.view_of(client).zip(inspection.costs.as_ref()) else {
        return Some((
            "…",
            theme.dim,
            t!(locale, "seen-computing", client = title(client)),
        ));
    };
    let ((worst, outcome), fault) = (seen::outcome(counted), seen::list_fault(counted));
    let worst = if fault.is_some() {
        Fate::Dropped
    } else {
        worst
    };
    let declared = msg!("seen-declared", key = state.key_for("show-clients"));
    let sentences = [
        outcome,
        fault.unwrap_or_else(|| seen::cost(counted, served.total())),
    ];
    let sentences = sentences
        .iter()
        .chain(state.client.is_none().then_some(&declared));
    let text: Vec<_> = sentences.map(|sentence| locale.say(sentence)).collect();
    let style = fate::style(worst, client.is_measured(), theme);
    Some((seen::fate_symbol(worst), style, text.join(" ")))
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
