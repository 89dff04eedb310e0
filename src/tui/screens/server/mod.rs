//! Who the server is, what it offers and tells the model, the login, and a line for any request.

mod facts;
mod view;

use ratatui::layout::Rect;
use serde_json::{Value, json};

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Server;
use crate::protocol::form::read_json;
use crate::sources::session::{self, LogLevel, LoginState, Request};
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Scroll, Side, TextInput};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, Screen, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS, &REQUEST_KEYS];

static KEYS: KeyGroup = KeyGroup {
    name: "server",
    bindings: &[
        bind("server-request", "enter", |state| {
            state.screens.server.is_typing = true
        })
        .when(|state| state.inspection.is_connected())
        .footer(),
        bind("server-handshake", "d", view_handshake)
            .when(is_known)
            .footer(),
        bind("server-log-level", "l", next_log_level)
            .when(has_logs)
            .footer(),
        bind("server-log-out", "x", ask_to_log_out)
            .when(is_logged_in)
            .footer(),
        bind("server-copy", "y", copy_instructions).when(|state| instructions(state).is_some()),
        bind("server-facts", "left", |state| {
            state.screens.server.focus = Side::Left
        }),
        bind("server-instructions", "right", |state| {
            state.screens.server.focus = Side::Right
        }),
    ],
};

static REQUEST_KEYS: KeyGroup = KeyGroup {
    name: "server-request",
    bindings: &[bind("server-send", "enter ctrl+s", send).footer()],
};

#[derive(Debug, Default)]
pub struct ServerModel {
    standing: SessionFacts,
    focus: Side,
    facts: Scroll,
    instructions: Scroll,
    request: TextInput,
    is_typing: bool,
    /// The request lines sent so far, oldest first.
    sent: Vec<String>,
}

/// The facts for this screen that only the session knows.
#[derive(Clone, Debug, Default)]
pub struct SessionFacts {
    pub login: LoginState,
    pub log_level: Option<LogLevel>,
    pub pid: Option<u32>,
}

/// The session's facts after an effect, and what to tell the operator of that effect.
#[derive(Debug)]
pub struct ServerEvent(pub SessionFacts, pub Option<Result<Message, Message>>);

#[derive(Debug)]
pub enum ServerEffect {
    Look,
    SetLogLevel(LogLevel),
    LogOut,
}

pub fn update(state: &mut State, ServerEvent(standing, outcome): ServerEvent) {
    state.screens.server.standing = standing;
    match outcome {
        Some(Ok(done)) => state.tell(done),
        Some(Err(problem)) => state.warn(problem),
        None => {}
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::ScreenShown
        | Notice::StatusChanged
        | Notice::Session(session::SessionEvent::LoginEnded)
            if state.screens.shown == Screen::Server =>
        {
            state.request(ServerEffect::Look);
        }
        _ => {}
    }
}

/// The server that answered last, even if it has died since.
fn server(state: &State) -> Option<&Server> {
    let listed = state
        .inspection
        .listed
        .map(|_| &state.inspection.catalog.server);
    state
        .inspection
        .server
        .as_ref()
        .or(listed)
        .map(|server| &**server)
}

fn is_known(state: &State) -> bool {
    server(state).is_some()
}

fn instructions(state: &State) -> Option<&str> {
    server(state)?.instructions()
}

fn has_logs(state: &State) -> bool {
    state.inspection.is_connected()
        && server(state).is_some_and(|it| it.capability("logging").is_some())
}

fn is_logged_in(state: &State) -> bool {
    matches!(
        state.screens.server.standing.login,
        LoginState::LoggedIn { .. }
    )
}

fn view_handshake(state: &mut State) {
    if let Some(server) = server(state) {
        state.view_json(msg!("server-handshake"), server.handshake.served());
    }
}

fn copy_instructions(state: &mut State) {
    if let Some(text) = instructions(state) {
        state.copy(
            state
                .inspection
                .wire
                .masker()
                .credentials(text)
                .into_owned(),
        );
    }
}

fn next_log_level(state: &mut State) {
    let standing = &mut state.screens.server.standing;
    let place = LogLevel::ALL
        .iter()
        .position(|level| Some(*level) == standing.log_level);
    let level = LogLevel::ALL[place.map_or(0, |place| (place + 1) % LogLevel::ALL.len())];
    standing.log_level = Some(level);
    state.request(ServerEffect::SetLogLevel(level));
}

fn ask_to_log_out(state: &mut State) {
    state.confirm(
        msg!("server-log-out-title"),
        msg!("server-log-out-text"),
        |state| {
            state.request(ServerEffect::LogOut);
        },
    );
}

fn send(state: &mut State) {
    let line = state.screens.server.request.text().trim().to_owned();
    let request = match parse_request(&line) {
        Ok(request) => request,
        Err(problem) => return state.warn(problem),
    };
    state.screens.server.sent.retain(|earlier| *earlier != line);
    state.screens.server.sent.push(line);
    let title = Message::verbatim(&request.method);
    let viewer = state.viewer_of_request(request);
    state.view(title, viewer);
}

/// A method, then its parameters in JSON if it has any.
fn parse_request(line: &str) -> Result<Request, Message> {
    let (method, params) = line.split_at(line.find([' ', '{']).unwrap_or(line.len()));
    let params = match params.trim() {
        "" => json!({}),
        text => read_json(text).map_err(|problem| msg!("server-bad-params", problem = problem))?,
    };
    match params {
        Value::Object(_) if !method.is_empty() => Ok(Request::new(method, params)),
        _ => Err(msg!("server-bad-request")),
    }
}

pub struct ServerScreen;

impl Pane for ServerScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        view::draw(state, canvas, area);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        vec![
            if state.screens.server.is_typing {
                &REQUEST_KEYS
            } else {
                &KEYS
            },
            &MOVE,
        ]
    }

    fn is_typing(&self, state: &State) -> bool {
        state.screens.server.is_typing
    }

    fn input(&self, state: &mut State, input: Input) {
        if state.screens.server.is_typing {
            state.screens.server.request.input(input);
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let model = &mut state.screens.server;
        match (model.is_typing, model.focus) {
            (false, Side::Left) => model.facts.moved(motion),
            (false, Side::Right) => model.instructions.moved(motion),
            // As in a shell, the arrows go through the lines sent before.
            (true, _) => {
                let place = model
                    .sent
                    .iter()
                    .position(|line| line == model.request.text());
                let place = motion.applied(place.unwrap_or(usize::MAX), model.sent.len(), 10);
                let is_draft = !model.request.text().is_empty() && place == model.sent.len();
                if !is_draft {
                    model.request =
                        TextInput::new(model.sent.get(place).map_or("", String::as_str));
                }
            }
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        state.screens.server.is_typing
    }

    fn back(&self, state: &mut State) {
        state.screens.server.is_typing = false;
    }
}
