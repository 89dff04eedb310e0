//! The counts above the rules, in figures large enough for a room where there is space.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::browser::RuleRow;
use super::filter::{RuleFilter, RuleSection, Urgency};
use super::{browser_mut, list, refresh};
use crate::base::i18n::Message;
use crate::judge::rules::{Conclusion, Verdicts};
use crate::msg;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Side, large_digits};
use crate::tui::{Canvas, State};

const COUNTED: [Urgency; 5] = [
    Urgency::Error,
    Urgency::Warning,
    Urgency::Convention,
    Urgency::Unjudged,
    Urgency::Holds,
];
/// From this height on, the large figures leave enough rows for the list.
const ROWS_FOR_TILES: u16 = 28;
const COLUMNS_FOR_TILES: u16 = 90;

/// Draws the headline, and gives the room that is left beneath it.
pub fn draw(state: &State, verdicts: &Verdicts, canvas: &mut Canvas, area: Rect) -> Rect {
    let (urgency, sentence) = sentence(verdicts, counts(verdicts, None));
    let mark = list::mark(urgency, &state.theme);
    let text = format!(" {} {} ", mark.content, state.locale.say(&sentence));
    let banner = Line::from(vec![
        " ".into(),
        Span::styled(text, mark.style.bold().reversed()),
    ]);
    let rest = draw_tiles(state, verdicts, None, canvas, area);
    let remark = remark(state, verdicts)
        .map(|it| Line::styled(state.locale.say(&it) + " ", state.theme.accent));
    let remark = remark.filter(|it| banner.width() + it.width() < rest.width.into());
    match remark {
        Some(remark) => canvas.ends(rest, banner, remark),
        None if rest == area => canvas.line(rest, banner),
        None => canvas.line(rest, banner.centered()),
    }
    below(rest, 1)
}

/// A hint on how to judge more rules, or else the name of the project that was read.
fn remark(state: &State, verdicts: &Verdicts) -> Option<Message> {
    let evidence = &state.inspection.evidence;
    let is_untried = evidence.asks.is_none() && evidence.probes.is_none();
    if is_untried && verdicts.summary().could_not_judge > 0 && state.cannot_send().is_none() {
        return Some(msg!(
            "everything-invitation",
            key = state.key_for("judge-everything")
        ));
    }
    let folder = evidence.project.as_ref()?.root.file_name()?;
    Some(msg!("project-in-use", name = folder.to_string_lossy()))
}

/// Draws the counts in large figures, unless the list needs the room. Gives the area that is left beneath.
pub fn draw_tiles(
    state: &State,
    verdicts: &Verdicts,
    tool: Option<usize>,
    canvas: &mut Canvas,
    area: Rect,
) -> Rect {
    let is_small = area.height < ROWS_FOR_TILES || area.width < COLUMNS_FOR_TILES;
    if is_small || state.zoomed || state.settings.ascii {
        return area;
    }
    let band = Rect {
        y: area.y + 1,
        height: 4,
        ..area
    };
    let tiles = Layout::horizontal([Constraint::Fill(1); COUNTED.len()]).split(band);
    for (index, (tile, count)) in tiles.iter().zip(counts(verdicts, tool)).enumerate() {
        draw_tile(state, COUNTED[index], count, canvas, *tile);
        canvas.on_click(*tile, index, go_to_section);
    }
    below(area, 6)
}

fn counts(verdicts: &Verdicts, tool: Option<usize>) -> [usize; 5] {
    COUNTED.map(|urgency| {
        let rules = verdicts.rules.iter();
        rules
            .filter(|verdict| Urgency::of(verdict, tool) == Some(urgency))
            .count()
    })
}

/// The verdict in one sentence. It never says that all is well while something is unjudged.
fn sentence(
    verdicts: &Verdicts,
    [errors, warnings, conventions, unjudged, _]: [usize; 5],
) -> (Urgency, Message) {
    match verdicts.conclusion() {
        _ if errors > 0 => (
            Urgency::Error,
            msg!("rules-headline-errors", count = errors),
        ),
        _ if warnings > 0 => (
            Urgency::Warning,
            msg!("rules-headline-warnings", count = warnings),
        ),
        Conclusion::Failed => (
            Urgency::Convention,
            msg!("rules-headline-conventions", count = conventions),
        ),
        // The count is at least 1, since a waived rule may have an unjudged part without being counted as unjudged.
        Conclusion::Unjudged => (
            Urgency::Unjudged,
            msg!("rules-headline-unjudged", count = unjudged.max(1)),
        ),
        Conclusion::Clean if verdicts.summary().waived > 0 => {
            (Urgency::Holds, msg!("rules-headline-waived"))
        }
        Conclusion::Clean => (Urgency::Holds, msg!("rules-headline-clean")),
    }
}

fn draw_tile(state: &State, urgency: Urgency, count: usize, canvas: &mut Canvas, area: Rect) {
    let mark = list::mark(urgency, &state.theme);
    let style = if count == 0 {
        state.theme.border
    } else {
        mark.style
    };
    let label = match urgency {
        Urgency::Error => msg!("rules-tile-errors", count = count),
        Urgency::Warning => msg!("rules-tile-warnings", count = count),
        Urgency::Convention => msg!("rules-tile-conventions", count = count),
        Urgency::Holds => msg!("rules-tile-present", count = count),
        _ => msg!("rules-tile-unjudged", count = count),
    };
    let label = format!("{} {}", mark.content, state.locale.say(&label));
    let figure = large_digits(&count.to_string())
        .into_iter()
        .map(|line| Line::styled(line, style));
    let label = Line::styled(
        label,
        if count == 0 {
            state.theme.dim
        } else {
            style.bold()
        },
    );
    canvas.lines(area, figure.chain([label]).map(Line::centered));
}

fn go_to_section(state: &mut State, tile: usize) {
    if state.screens.dialogs.is_empty() {
        state.screens.rules.matrix = None;
    }
    let browser = browser_mut(state);
    (browser.filter, browser.by_family, browser.focus) = (RuleFilter::default(), false, Side::Left);
    refresh(state);
    let browser = browser_mut(state);
    let is_wanted = |row: &RuleRow| matches!(row, RuleRow::Heading(RuleSection::Gravity(urgency), _) if *urgency == COUNTED[tile]);
    if let Some(row) = browser.rows.iter().position(is_wanted) {
        browser.select(row);
    }
}
