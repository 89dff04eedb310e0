//! The keys of the pane underneath, from the key table, and what the symbols mean.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::text::{pad, width};
use crate::judge::rules::{Level, RuleState};
use crate::tui::keymap::{Binding, KeyGroup, MOVE, active_groups};
use crate::tui::widgets::{Panel, Scroll, dialog_columns, spans, verdict};
use crate::tui::{Canvas, Motion, Pane, State};
use crate::{msg, t};

const COLUMN: usize = 66;

#[derive(Debug, Default)]
pub struct HelpModel {
    groups: Vec<&'static KeyGroup>,
    scroll: Scroll,
}

pub struct Help;

pub fn toggle(state: &mut State) {
    if state.is_open(&Help) {
        return state.close(&Help);
    }
    state.help = HelpModel {
        groups: active_groups(state),
        scroll: Scroll::default(),
    };
    state.open(&Help);
}

impl Pane for Help {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let is_wide = usize::from(area.width) >= 2 * (COLUMN - 12) + 8;
        let columns = dialog_columns(area, if is_wide { 2 * COLUMN + 3 } else { COLUMN + 6 });
        let column = if is_wide { (columns - 3) / 2 } else { columns };
        let mut sections: Vec<_> = state
            .help
            .groups
            .iter()
            .map(|group| section(state, group, column))
            .collect();
        sections.insert(sections.len().saturating_sub(2), legend(state, column));
        let lines = if is_wide {
            side_by_side(sections, column)
        } else {
            sections.join(&Line::default())
        };
        let inside = canvas.dialog(
            area,
            Panel::new(t!(state.locale, "help-title")),
            columns,
            lines.len(),
        );
        canvas.scrolled(inside, &lines, &state.help.scroll);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.help.scroll.moved(motion);
    }
}

fn section(state: &State, group: &KeyGroup, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let keys = |binding: &Binding| {
        let labels: Vec<_> = state
            .keymap
            .keys(binding.name)
            .iter()
            .map(|key| state.label_of(*key))
            .collect();
        labels.join(" ")
    };
    let rows: Vec<_> = group
        .bindings
        .iter()
        .map(|binding| (keys(binding), binding))
        .collect();
    let key_columns = rows
        .iter()
        .map(|(keys, _)| width(keys))
        .max()
        .unwrap_or(0)
        .max(10)
        + 2;
    let mut lines = vec![Line::styled(locale.say(&group.heading()), theme.strong)];
    for (keys, binding) in rows.into_iter().filter(|(keys, _)| !keys.is_empty()) {
        let lead = Span::styled(pad(&keys, key_columns), theme.heading);
        lines.extend(spans::hanging(
            vec![lead],
            &locale.say(&binding.description()),
            theme.text,
            columns,
        ));
    }
    lines
}

fn legend(state: &State, columns: usize) -> Vec<Line<'static>> {
    let marks = [
        (
            RuleState::NonConforming,
            Some(Level::Error),
            msg!("legend-error"),
        ),
        (
            RuleState::NonConforming,
            Some(Level::Warning),
            msg!("legend-warning"),
        ),
        (
            RuleState::NonConforming,
            Some(Level::Convention),
            msg!("legend-convention"),
        ),
        (RuleState::CouldNotJudge, None, msg!("legend-unjudged")),
        (RuleState::Present, None, msg!("legend-present")),
        (RuleState::Absent, None, msg!("legend-absent")),
    ];
    let mut lines = vec![Line::styled(
        t!(state.locale, "legend-title"),
        state.theme.strong,
    )];
    for (standing, level, meaning) in marks {
        let lead = vec![
            verdict::state_mark(standing, level, &state.theme),
            "  ".into(),
        ];
        lines.extend(spans::hanging(
            lead,
            &state.locale.say(&meaning),
            state.theme.text,
            columns,
        ));
    }
    lines
}

/// Two columns of whole sections, as even as they can be.
fn side_by_side(sections: Vec<Vec<Line<'static>>>, column: usize) -> Vec<Line<'static>> {
    let rows = |sections: &[Vec<Line>]| sections.iter().map(|lines| lines.len() + 1).sum::<usize>();
    let cut =
        (0..=sections.len()).min_by_key(|cut| rows(&sections[..*cut]).max(rows(&sections[*cut..])));
    let (left, right) = sections.split_at(cut.unwrap_or(0));
    spans::beside(
        left.join(&Line::default()),
        right.join(&Line::default()),
        column + 3,
    )
}
