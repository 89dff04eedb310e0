//! The list from which one value of a facet is chosen.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::facets::{self, ExchangeOutcome, Facets};
use super::sift;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::{Direction, Frame};
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Cursor, Panel, ScrollingList, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};

const MOST_ROWS: usize = 14;

pub static KEYS: KeyGroup = KeyGroup {
    name: "wire-facet",
    bindings: &[bind("wire-facet-choose", "enter", choose).footer()],
};

#[derive(Debug, Default)]
pub struct FacetChooser {
    title: Option<Message>,
    choices: Vec<FacetChoice>,
    cursor: Cursor,
}

#[derive(Debug)]
struct FacetChoice {
    label: Message,
    /// How many frames have this value, where that is cheap to know.
    frames: Option<usize>,
    facets: Facets,
}

struct FacetDialog;

pub fn open_for_tool(state: &mut State) {
    let title = msg!("wire-facet-tool");
    open_for_names(state, title, facets::tool_of, |it| &mut it.tool);
}

pub fn open_for_method(state: &mut State) {
    let title = msg!("wire-facet-method");
    open_for_names(state, title, |it| it.method.as_deref(), |it| &mut it.method);
}

pub fn open_for_direction(state: &mut State) {
    let values = [Direction::Sent, Direction::Received];
    let values = values.map(|it| (it, facets::direction_label(it), None));
    let title = msg!("wire-facet-direction");
    open(state, title, values, None, |it| &mut it.direction);
}

pub fn open_for_outcome(state: &mut State) {
    let values = ExchangeOutcome::ALL.map(|it| (it, it.label(), None));
    let title = msg!("wire-facet-outcome");
    open(state, title, values, None, |it| &mut it.outcome);
}

/// Opens the chooser on the selected frame's own value, which is the one most often wanted.
fn open_for_names(
    state: &mut State,
    title: Message,
    name_of: fn(&Frame) -> Option<&str>,
    facet: fn(&mut Facets) -> &mut Option<String>,
) {
    let log = &state.inspection.wire;
    let (frames, mut counts) = (log.since(0).frames, BTreeMap::new());
    for name in frames.iter().filter_map(|frame| name_of(frame)) {
        *counts.entry(name).or_default() += 1;
    }
    let selected = state.screens.wire.selected().and_then(|it| log.get(it));
    let suggested = selected.as_deref().and_then(name_of).map(str::to_owned);
    let value = |(name, count): (&str, _)| (name.to_owned(), Message::verbatim(name), Some(count));
    open(
        state,
        title,
        counts.into_iter().map(value),
        suggested,
        facet,
    );
}

fn open<T: Clone + PartialEq>(
    state: &mut State,
    title: Message,
    values: impl IntoIterator<Item = (T, Message, Option<usize>)>,
    suggested: Option<T>,
    facet: fn(&mut Facets) -> &mut Option<T>,
) {
    let model = &mut state.screens.wire;
    let mut present = model.index.selection.facets.clone();
    let wanted = facet(&mut present).clone().or(suggested);
    let values = (values.into_iter()).map(|(value, label, frames)| (Some(value), label, frames));
    let mut chooser = FacetChooser {
        title: Some(title),
        ..FacetChooser::default()
    };
    for (value, label, frames) in [(None, msg!("wire-facet-any"), None)]
        .into_iter()
        .chain(values)
    {
        if value == wanted {
            chooser.cursor.selected = chooser.choices.len();
        }
        let mut facets = present.clone();
        *facet(&mut facets) = value;
        chooser.choices.push(FacetChoice {
            label,
            frames,
            facets,
        });
    }
    model.chooser = chooser;
    state.open(&FacetDialog);
}

fn choose(state: &mut State) {
    state.close(&FacetDialog);
    let model = &mut state.screens.wire;
    let chooser = std::mem::take(&mut model.chooser);
    let mut selection = model.index.selection.clone();
    if let Some(choice) = chooser.choices.into_iter().nth(chooser.cursor.selected) {
        selection.facets = choice.facets;
    }
    sift(state, selection, state.screens.wire.selected());
}

impl Pane for FacetDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, locale, theme) = (&state.screens.wire.chooser, &state.locale, &state.theme);
        let (columns, rows) = (dialog_columns(area, 48), model.choices.len());
        let title = model.title.as_ref().map(|title| locale.say(title));
        let panel = Panel::new(title.unwrap_or_default());
        let inside = canvas.dialog(area, panel, columns, rows.min(MOST_ROWS));
        let list = ScrollingList {
            cursor: &model.cursor,
            rows,
            select: |state, row| {
                state.screens.wire.chooser.cursor.selected = row;
                choose(state);
            },
        };
        canvas.list(inside, list, |row| {
            let choice = &model.choices[row];
            let count = choice.frames.map(|count| locale.number(count));
            let count = Line::from(Span::styled(count.unwrap_or_default(), theme.dim));
            spans::justify(locale.say(&choice.label).into(), count, inside.width.into())
        });
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let model = &mut state.screens.wire.chooser;
        model.cursor.moved(motion, model.choices.len());
    }
}
