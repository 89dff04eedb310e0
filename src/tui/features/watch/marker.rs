use ratatui::text::Span;

use super::changes::{self, ChangeMark};
use crate::judge::diff::ChangeSubject;
use crate::protocol::catalog::Tool;
use crate::t;
use crate::tui::State;

/// What a list shows beside a tool that moved: `new`, `+38`, `~`, or `!+38` where it broke.
pub fn marker(state: &State, tool: &Tool) -> Option<Span<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let report = changes::shown(state)?;
    let subject = ChangeSubject::Tool(Some(tool.name()?.to_owned()));
    let movement = report.comparison.movement(&subject);
    let difference = movement.map(|it| locale.say(&it.difference()));
    Some(match (report.marks.get(&subject), difference) {
        (None, None) => return None,
        (Some(ChangeMark::Added), _) => {
            Span::styled(t!(locale, "watch-marker-new"), theme.good.bold())
        }
        (Some(ChangeMark::Broken), moved) => Span::styled(
            format!("!{}", moved.unwrap_or_default()),
            theme.error.bold(),
        ),
        (_, Some(moved)) if movement.is_some_and(|it| it.after < it.before) => {
            Span::styled(moved, theme.good)
        }
        (_, Some(moved)) => Span::styled(moved, theme.warning),
        (_, None) => Span::styled("~", theme.accent),
    })
}

/// The columns that a list should set aside for markers.
pub fn marker_room(state: &State) -> usize {
    const WIDEST: usize = 6;
    let has_marks = changes::shown(state).is_some_and(|report| !report.marks.is_empty());
    if has_marks { WIDEST } else { 0 }
}
