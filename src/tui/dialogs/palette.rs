//! Reaches any action, and any tool, by a few letters of its name.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::text::visible;
use crate::t;
use crate::tui::keymap::{Binding, KeyGroup, MOVE, active_bindings, bind};
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Cursor, Fuzzy, Panel, ScrollingList, TextInput, spans};
use crate::tui::{Canvas, Input, Motion, Pane, Screen, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "palette",
    bindings: &[bind("palette-run", "enter", run).footer()],
};

#[derive(Debug, Default)]
pub struct PaletteModel {
    query: TextInput,
    entries: Vec<PaletteEntry>,
    /// Indexes of `entries`, the best first.
    matches: Vec<usize>,
    cursor: Cursor,
}

#[derive(Debug)]
struct PaletteEntry {
    label: String,
    choice: PaletteChoice,
}

#[derive(Clone, Debug)]
enum PaletteChoice {
    /// An action, with its screen if that is not the one on show.
    Action(&'static Binding, Option<Screen>),
    Tool(String),
}

pub struct PaletteDialog;

pub fn open(state: &mut State) {
    state.close(&PaletteDialog);
    let mut actions: Vec<_> = active_bindings(state)
        .map(|(binding, _)| (binding, None))
        .collect();
    if state.screens.dialogs.is_empty() {
        let here = state.screens.shown;
        // Whether an action applies is asked as if its screen were the one on show.
        for screen in Screen::TABS {
            state.screens.shown = screen;
            for (binding, _) in active_bindings(state) {
                if actions.iter().all(|(known, _)| known.name != binding.name) {
                    actions.push((binding, Some(screen)));
                }
            }
        }
        state.screens.shown = here;
    }
    let is_motion = |name| MOVE.bindings.iter().any(|motion| motion.name == name);
    actions.retain(|(binding, _)| {
        !is_motion(binding.name) && !["palette", "back"].contains(&binding.name)
    });

    let actions = actions.into_iter().map(|(binding, screen)| {
        let action = binding.description();
        let label = match screen {
            Some(screen) => t!(
                state.locale,
                "palette-elsewhere",
                screen = screen.title(),
                action = action
            ),
            None => state.locale.say(&action),
        };
        PaletteEntry {
            label,
            choice: PaletteChoice::Action(binding, screen),
        }
    });
    let names = state
        .inspection
        .catalog
        .tools
        .entries
        .iter()
        .filter_map(|tool| tool.name());
    let tools = names
        .filter(|_| state.screens.dialogs.is_empty())
        .map(|name| PaletteEntry {
            label: visible(name).into_owned(),
            choice: PaletteChoice::Tool(name.to_owned()),
        });
    state.palette = PaletteModel {
        entries: actions.chain(tools).collect(),
        ..PaletteModel::default()
    };
    state.palette.search();
    state.open(&PaletteDialog);
}

impl PaletteModel {
    fn search(&mut self) {
        let mut fuzzy = Fuzzy::new(self.query.text());
        let scored = self.entries.iter().enumerate();
        let mut scored: Vec<_> = scored
            .filter_map(|(index, entry)| Some((Reverse(fuzzy.score(&entry.label)?), index)))
            .collect();
        scored.sort_unstable();
        self.matches = scored.into_iter().map(|(_, index)| index).collect();
        self.cursor = Cursor::default();
    }
}

fn run(state: &mut State) {
    let model = &state.palette;
    let Some(choice) = model
        .matches
        .get(model.cursor.selected)
        .map(|index| model.entries[*index].choice.clone())
    else {
        return;
    };
    PaletteDialog.back(state);
    match choice {
        PaletteChoice::Action(binding, screen) => {
            if let Some(screen) = screen {
                state.show(screen);
            }
            if (binding.applies)(state) {
                (binding.run)(state);
            }
        }
        PaletteChoice::Tool(name) => {
            if let Some((index, _)) = state.inspection.catalog.tool_named(&name) {
                state.show_tool(index, None);
            }
        }
    }
}

impl Pane for PaletteDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, theme, locale) = (&state.palette, &state.theme, &state.locale);
        let panel =
            Panel::new(t!(locale, "palette-title")).aside(locale.number(model.matches.len()));
        let inside = canvas.dialog(area, panel, 72, 16);
        canvas.text_input(
            inside,
            &model.query,
            &t!(locale, "palette-placeholder"),
            true,
        );
        let rows = below(inside, 2);
        if model.matches.is_empty() {
            return canvas.empty(rows, &t!(locale, "palette-nothing"));
        }
        let mut fuzzy = Fuzzy::new(model.query.text());
        let list = ScrollingList {
            cursor: &model.cursor,
            rows: model.matches.len(),
            select: |state, row| {
                state.palette.cursor.selected = row;
                run(state);
            },
        };
        canvas.list(rows, list, |row| {
            let PaletteEntry { label, choice } = &model.entries[model.matches[row]];
            let aside = match choice {
                PaletteChoice::Action(binding, _) => {
                    Span::styled(state.key_for(binding.name), theme.heading)
                }
                PaletteChoice::Tool(_) => Span::styled(t!(locale, "palette-tool"), theme.dim),
            };
            let label = spans::highlight(label, &fuzzy.ranges(label), theme.text, theme.found);
            spans::justify(Line::from(label), aside.into(), rows.width.into())
        });
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn is_typing(&self, _: &State) -> bool {
        true
    }

    fn input(&self, state: &mut State, input: Input) {
        if state.palette.query.input(input) {
            state.palette.search();
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state
            .palette
            .cursor
            .moved(motion, state.palette.matches.len());
    }

    fn back(&self, state: &mut State) {
        state.palette = PaletteModel::default();
        state.close(&PaletteDialog);
    }
}
