//! The login dialog: it shows the address, and takes back the one that a browser elsewhere ended on.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::base::i18n::Message;
use crate::sources::session::{self, LoginPrompt};
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::{below, cells, row};
use crate::tui::widgets::{Panel, Scroll, TextInput, dialog_columns, spans};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

static KEYS: KeyGroup = KeyGroup {
    name: "login",
    bindings: &[
        bind("login-finish", "enter", finish)
            .when(has_pasted)
            .footer(),
        bind("login-open", "enter", open_browser)
            .when(|state| !has_pasted(state))
            .footer(),
        bind("login-copy", "ctrl+y", copy).footer(),
    ],
};

#[derive(Debug, Default)]
pub struct LoginModel {
    prompt: Option<LoginPrompt>,
    pasted: TextInput,
    refusal: Option<Message>,
    scroll: Scroll,
}

impl LoginModel {
    pub fn awaits_operator(&self) -> bool {
        self.prompt.is_some()
    }
}

struct LoginDialog;

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::Session(session::SessionEvent::Login(prompt)) => {
            state.screens.login = LoginModel {
                prompt: Some(prompt.clone()),
                ..LoginModel::default()
            };
            state.open(&LoginDialog);
        }
        Notice::Session(session::SessionEvent::LoginEnded) | Notice::Opened => close(state),
        _ => {}
    }
}

fn close(state: &mut State) {
    state.screens.login = LoginModel::default();
    state.close(&LoginDialog);
}

fn has_pasted(state: &State) -> bool {
    !state.screens.login.pasted.text().trim().is_empty()
}

fn open_browser(state: &mut State) {
    if let Some(prompt) = &state.screens.login.prompt {
        state.open_in_browser(prompt.url.clone());
    }
}

fn copy(state: &mut State) {
    if let Some(prompt) = &state.screens.login.prompt {
        state.copy(prompt.url.to_string());
    }
}

fn finish(state: &mut State) {
    let model = &mut state.screens.login;
    let Some(prompt) = &model.prompt else { return };
    model.refusal = prompt.paste(model.pasted.text()).err();
    model.pasted = TextInput::default();
}

impl Pane for LoginDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, theme, locale) = (&state.screens.login, &state.theme, &state.locale);
        let Some(prompt) = &model.prompt else { return };
        let columns = dialog_columns(area, 92);
        let host = prompt.url.host_str().unwrap_or_default();
        let lead = t!(
            locale,
            "login-dialog-text",
            host = host,
            key = state.key_for("login-open")
        );
        let mut lines = spans::paragraph(&lead, theme.text, columns);
        lines.push(Line::default());
        lines.extend(spans::paragraph(prompt.url.as_str(), theme.link, columns));
        lines.push(Line::default());
        let closing = match &model.refusal {
            Some(refusal) => {
                spans::paragraph(&format!("✗ {}", locale.say(refusal)), theme.error, columns)
            }
            None => spans::paragraph(&t!(locale, "login-dialog-elsewhere"), theme.dim, columns),
        };

        let panel =
            Panel::new(t!(locale, "login-dialog-title")).aside(t!(locale, "login-dialog-waiting"));
        let inside = canvas.dialog(area, panel, columns, lines.len() + closing.len() + 1);
        let text = Rect {
            height: inside.height.saturating_sub(cells(closing.len() + 1)),
            ..inside
        };
        canvas.scrolled(text, &lines, &model.scroll);
        canvas.lines(below(inside, text.height.into()), closing);
        let field = row(inside, usize::from(inside.height.saturating_sub(1)));
        canvas.paint(field, theme.selected);
        canvas.text_input(field, &model.pasted, "http://127.0.0.1:…?code=…", true);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn is_typing(&self, _: &State) -> bool {
        true
    }

    fn input(&self, state: &mut State, input: Input) {
        if state.screens.login.pasted.input(input) {
            state.screens.login.refusal = None;
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.login.scroll.moved(motion);
    }

    fn back(&self, state: &mut State) {
        if let Some(prompt) = &state.screens.login.prompt {
            prompt.cancel();
        }
        close(state);
    }
}
