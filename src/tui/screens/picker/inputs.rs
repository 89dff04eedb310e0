//! Asks, one by one, for the values that a server needs before it starts. None is stored.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::PickerEffect;
use crate::base::text::visible;
use crate::system::config::clients::{self, Answers};
use crate::system::config::known::KnownServer;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::row;
use crate::tui::widgets::{Panel, TextInput, dialog_columns, spans};
use crate::tui::{Canvas, Input, Motion, Pane, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "picker-input",
    bindings: &[bind("picker-answer", "enter", answer).footer()],
};

#[derive(Debug)]
pub struct AskedInputs {
    server: KnownServer,
    inputs: Vec<clients::ConfigInput>,
    /// The index of the input that is being asked for.
    place: usize,
    field: TextInput,
    answers: Answers,
    then: Answered,
}

type Answered = fn(&mut State, KnownServer, Answers);

struct InputDialog;

pub fn ask_then_resolve(state: &mut State, server: KnownServer) {
    ask_inputs(state, server, |state, server, answers| {
        let surroundings = state.picker.surroundings.clone();
        state.request(PickerEffect::Resolve(server.into(), surroundings, answers));
    });
}

pub fn ask_inputs(state: &mut State, server: KnownServer, then: Answered) {
    let (mut inputs, mut answers) = (server.inputs(), Answers::new());
    inputs.retain(|input| match input.preset(&state.picker.surroundings) {
        Some(preset) => answers.insert(input.id.clone(), preset).is_some(),
        None => true,
    });
    let field = TextInput::default();
    go_on(
        state,
        AskedInputs {
            server,
            inputs,
            place: 0,
            field,
            answers,
            then,
        },
    );
}

fn go_on(state: &mut State, mut asking: AskedInputs) {
    if let Some(input) = asking.inputs.get(asking.place) {
        let initial = input.default.as_ref().or(input.choices.first());
        asking.fill(&initial.cloned().unwrap_or_default());
        state.picker.asking = Some(asking);
        return state.open(&InputDialog);
    }
    state.close(&InputDialog);
    (asking.then)(state, asking.server, asking.answers);
}

fn answer(state: &mut State) {
    let Some(mut asking) = state.picker.asking.take() else {
        return;
    };
    if let Some(input) = asking.inputs.get(asking.place) {
        asking
            .answers
            .insert(input.id.clone(), asking.field.text().to_owned());
    }
    asking.place += 1;
    go_on(state, asking);
}

impl AskedInputs {
    fn input(&self) -> Option<&clients::ConfigInput> {
        self.inputs.get(self.place)
    }

    fn fill(&mut self, text: &str) {
        self.field = TextInput::suggesting(text);
        self.field.masked = self.input().is_some_and(|input| input.is_secret);
    }
}

impl Pane for InputDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (theme, locale) = (&state.theme, &state.locale);
        let Some(asking) = &state.picker.asking else {
            return;
        };
        let Some(input) = asking.input() else { return };
        let columns = dialog_columns(area, 64);
        let question = input.description.as_ref().unwrap_or(&input.id);
        let mut lines = spans::paragraph(&visible(question), theme.strong, columns);
        let note = match &asking.server {
            KnownServer::Recent(recent) if asking.place < recent.withheld().len() => {
                t!(locale, "picker-input-withheld")
            }
            KnownServer::Recent(_) => t!(locale, "picker-input-recent"),
            _ => t!(locale, "picker-input-note", variable = input.variable()),
        };
        lines.extend(spans::paragraph(&note, theme.dim, columns));
        let choices = input.choices.iter().map(|choice| {
            let style = if choice == asking.field.text() {
                theme.heading
            } else {
                theme.text
            };
            Span::styled(visible(choice).into_owned(), style)
        });
        lines.extend(spans::flow(
            choices.collect(),
            &Span::styled(" · ", theme.dim),
            columns,
        ));

        let progress = format!("{}/{}", asking.place + 1, asking.inputs.len());
        let panel = Panel::new(visible(asking.server.name())).aside(progress);
        let inside = canvas.dialog(area, panel, columns, lines.len() + 2);
        lines.truncate(usize::from(inside.height.saturating_sub(1)));
        canvas.lines(inside, lines);
        let field = row(inside, usize::from(inside.height.saturating_sub(1)));
        canvas.paint(field, theme.selected);
        canvas.text_input(field, &asking.field, "", true);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn is_typing(&self, _: &State) -> bool {
        true
    }

    fn input(&self, state: &mut State, input: Input) {
        if let Some(asking) = &mut state.picker.asking {
            asking.field.input(input);
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let Some(asking) = &mut state.picker.asking else {
            return;
        };
        let choices = asking
            .input()
            .map(|input| input.choices.clone())
            .unwrap_or_default();
        let place = choices
            .iter()
            .position(|choice| choice == asking.field.text());
        let next = place.map_or(0, |place| motion.applied(place, choices.len() - 1, 5));
        if let Some(choice) = choices.get(next) {
            asking.fill(choice);
        }
    }

    fn back(&self, state: &mut State) {
        state.picker.asking = None;
        state.close(&InputDialog);
    }
}
