//! The counts above the rules, in figures large enough for a room where there is space.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::browser::Row;
use super::filter::{Filter, Gravity};
use super::{list, refresh};
use crate::i18n::Message;
use crate::msg;
use crate::rules::{Conclusion, Verdicts};
use crate::tui::canvas::{below, row};
use crate::tui::widgets::{Side, large_digits};
use crate::tui::{Canvas, State};

const COUNTED: [Gravity; 5] = [
    Gravity::Error,
    Gravity::Warning,
    Gravity::Convention,
    Gravity::Unjudged,
    Gravity::Holds,
];
/// The rows of the body from which large figures leave the list enough.
const ROWS_FOR_TILES: u16 = 28;
const COLUMNS_FOR_TILES: u16 = 90;

/// Gives the room that is left beneath it.
pub fn draw(state: &State, verdicts: &Verdicts, canvas: &mut Canvas, area: Rect) -> Rect {
    let counts = COUNTED.map(|gravity| {
        let rules = verdicts.rules.iter();
        rules
            .filter(|verdict| Gravity::of(verdict, None) == Some(gravity))
            .count()
    });
    let (gravity, sentence) = sentence(verdicts, counts);
    let mark = list::mark(gravity, &state.theme);
    let text = format!(" {} {} ", mark.content, state.locale.say(&sentence));
    let banner = Line::from(vec![
        " ".into(),
        Span::styled(text, mark.style.bold().reversed()),
    ]);
    if area.height < ROWS_FOR_TILES
        || area.width < COLUMNS_FOR_TILES
        || state.zoomed
        || state.settings.ascii
    {
        canvas.line(area, banner);
        return below(area, 1);
    }
    let band = Rect {
        y: area.y + 1,
        height: 4,
        ..area
    };
    let tiles = Layout::horizontal([Constraint::Fill(1); COUNTED.len()]).split(band);
    for (index, tile) in tiles.iter().enumerate() {
        draw_tile(state, COUNTED[index], counts[index], canvas, *tile);
        canvas.on_click(*tile, index, go_to_section);
    }
    canvas.line(row(area, 6), banner.centered());
    below(area, 7)
}

/// It never says that all is well while something is unjudged.
fn sentence(
    verdicts: &Verdicts,
    [errors, warnings, conventions, unjudged, _]: [usize; 5],
) -> (Gravity, Message) {
    match verdicts.conclusion() {
        _ if errors > 0 => (
            Gravity::Error,
            msg!("rules-headline-errors", count = errors),
        ),
        _ if warnings > 0 => (
            Gravity::Warning,
            msg!("rules-headline-warnings", count = warnings),
        ),
        Conclusion::Failed => (
            Gravity::Convention,
            msg!("rules-headline-conventions", count = conventions),
        ),
        // A waived rule may have an unjudged part, and is not counted as unjudged.
        Conclusion::Unjudged => (
            Gravity::Unjudged,
            msg!("rules-headline-unjudged", count = unjudged.max(1)),
        ),
        Conclusion::Clean if verdicts.summary().waived > 0 => {
            (Gravity::Holds, msg!("rules-headline-waived"))
        }
        Conclusion::Clean => (Gravity::Holds, msg!("rules-headline-clean")),
    }
}

fn draw_tile(state: &State, gravity: Gravity, count: usize, canvas: &mut Canvas, area: Rect) {
    let mark = list::mark(gravity, &state.theme);
    let style = if count == 0 {
        state.theme.border
    } else {
        mark.style
    };
    let label = match gravity {
        Gravity::Error => msg!("rules-tile-errors", count = count),
        Gravity::Warning => msg!("rules-tile-warnings", count = count),
        Gravity::Convention => msg!("rules-tile-conventions", count = count),
        Gravity::Holds => msg!("rules-tile-present", count = count),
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
    state.rules.matrix = None;
    let browser = &mut state.rules.screen;
    (browser.filter, browser.by_family, browser.focus) = (Filter::default(), false, Side::Left);
    refresh(state);
    let browser = &mut state.rules.screen;
    let is_wanted = |row: &Row| matches!(row, Row::Rule(_, gravity) if *gravity == COUNTED[tile]);
    if let Some(row) = browser.rows.iter().position(is_wanted) {
        browser.select(row);
    }
}
