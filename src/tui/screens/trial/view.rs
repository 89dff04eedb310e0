//! The layout: the prompt, what moved since the last try, and the exchange.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::exchange::PromptTrial;
use super::{keys, movement, transcript, trial};
use crate::base::text::{fit, visible};
use crate::judge::counted_view::title;
use crate::judge::eval::TokenUsage;
use crate::system::config::model::ModelEndpoint;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, Input, Motion, Pane, State};
use crate::{msg, t};

const LONGEST_NAME: usize = 28;
/// A panel's two borders.
const FRAME: usize = 2;
const WITH_LLAMA_CPP: [&str; 2] = [
    "llama-server -hf Qwen/Qwen3-4B-GGUF --jinja",
    "mcp-inspect --model qwen3 --model-url http://127.0.0.1:8080/v1 …",
];
const WITH_OLLAMA: [&str; 2] = [
    "ollama pull qwen3:4b",
    "mcp-inspect --model qwen3:4b --model-url http://127.0.0.1:11434/v1 …",
];

pub struct TrialScreen;

impl Pane for TrialScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(endpoint) = &state.model_endpoint else {
            return draw_guide(state, canvas, area);
        };
        let columns = usize::from(area.width.saturating_sub(4));
        let moved = trial(state).map_or(Vec::new(), |it| movement::lines(state, it, columns));
        let moved_height = match moved.len() {
            rows @ 1.. if !state.zoomed => cells(rows + FRAME).min(area.height / 3),
            _ => 0,
        };
        let heights = [
            Constraint::Length(cells(1 + FRAME)),
            Constraint::Length(moved_height),
            Constraint::Fill(1),
        ];
        let [top, middle, rest] = Layout::vertical(heights).areas(area);
        draw_prompt(state, endpoint, canvas, top);
        let inside = canvas.panel(middle, Panel::new(t!(state.locale, "try-since")));
        canvas.lines(inside, moved);
        match trial(state) {
            Some(trial) => draw_exchange(state, trial, canvas, rest),
            None => {
                let inside = canvas.panel(rest, Panel::new(t!(state.locale, "try-exchange")));
                let hint = match self.is_typing(state) {
                    true => msg!("try-empty", key = state.key_for("try-send")),
                    false => msg!("try-empty-unfocused", key = state.key_for("try-edit")),
                };
                canvas.empty(inside, &state.locale.say(&hint));
            }
        }
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match state.model_endpoint {
            Some(_) => vec![&keys::KEYS, &MOVE],
            None => vec![&MOVE],
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        state.model_endpoint.is_some() && !state.screens.trial.is_reading
    }

    fn input(&self, state: &mut State, input: Input) {
        if self.is_typing(state) {
            state.screens.trial.prompt.input(input);
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.trial.scroll.moved(motion);
        state.screens.trial.is_scrolled = motion != Motion::Last;
    }

    fn can_go_back(&self, state: &State) -> bool {
        self.is_typing(state)
    }

    fn back(&self, state: &mut State) {
        state.screens.trial.is_reading = true;
    }
}

fn draw_prompt(state: &State, endpoint: &ModelEndpoint, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.screens.trial, &state.locale);
    let name = visible(&endpoint.name);
    let aside = format!("{} · {}", fit(&name, LONGEST_NAME), endpoint.origin());
    let panel = Panel::new(t!(locale, "try-prompt")).aside(aside);
    let inside = canvas.panel(area, panel.focused(!model.is_reading));
    let placeholder = t!(locale, "try-placeholder");
    canvas.text_input(inside, &model.prompt, &placeholder, !model.is_reading);
    if model.is_reading {
        canvas.on_press(area, keys::edit);
    }
}

fn draw_exchange(state: &State, trial: &PromptTrial, canvas: &mut Canvas, area: Rect) {
    let (model, theme, locale) = (&state.screens.trial, &state.theme, &state.locale);
    let count = trial.offer.as_ref().map(|offer| offer.tools.len());
    let heading = match (count, trial.source.client) {
        (None, _) => msg!("try-exchange"),
        (Some(count), None) => msg!("try-as-served", count = count),
        (Some(count), Some(client)) => msg!("try-as-client", count = count, client = title(client)),
    };
    let usage =
        |TokenUsage { input, output }| t!(locale, "try-usage", input = input, output = output);
    let panel =
        Panel::new(locale.say(&heading)).aside(trial.usage().map(usage).unwrap_or_default());
    let inside = canvas.panel(area, panel.focused(model.is_reading));
    let columns = usize::from(inside.width);
    let mut lines = transcript::lines(state, trial, columns);
    if model.is_reading && (trial.is_outdated || trial.source.client != state.client) {
        let text = t!(locale, "try-outdated", key = state.key_for("try-again"));
        let lead = vec![Span::styled("▲ ", theme.warning)];
        lines.push(Line::default());
        lines.extend(spans::hanging(lead, &text, theme.warning, columns));
    }
    if !model.is_scrolled {
        model.scroll.go_to(lines.len());
    }
    canvas.scrolled(inside, &lines, &model.scroll);
    canvas.on_press(area, |state| state.screens.trial.is_reading = true);
}

/// How to get a model, for an operator who has named none.
fn draw_guide(state: &State, canvas: &mut Canvas, area: Rect) {
    let (theme, locale) = (&state.theme, &state.locale);
    let inside = canvas.panel(area, Panel::new(t!(locale, "try-guide-title")));
    let columns = usize::from(inside.width);
    let commands = |commands: [&'static str; 2]| {
        let command = |it| spans::hanging(vec!["  ".into()], it, theme.code, columns);
        commands.into_iter().flat_map(command)
    };
    let mut lines = spans::paragraph(&t!(locale, "try-guide"), theme.text, columns);
    for (heading, own) in [
        (t!(locale, "try-guide-llama-cpp"), WITH_LLAMA_CPP),
        (t!(locale, "try-guide-ollama"), WITH_OLLAMA),
    ] {
        lines.extend([Line::default(), Line::styled(heading, theme.heading)]);
        lines.extend(commands(own));
    }
    lines.push(Line::default());
    lines.extend(spans::paragraph(
        &t!(locale, "try-guide-hosted"),
        theme.dim,
        columns,
    ));
    canvas.scrolled(inside, &lines, &state.screens.trial.scroll);
}
