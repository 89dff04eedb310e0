//! Choosing a server: a recent one, one of a client's, the demo, or a new one. Looking starts nothing.

mod inputs;
mod taps;
mod view;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::system::config::clients::{Answers, Client, Resolved, SetupScope, Surroundings};
use crate::system::config::known::{KnownServer, KnownServers};
use crate::system::config::recent::Recent;
use crate::system::config::{Source, TapSource, source};
use crate::system::storage::Home;
use crate::system::taps::Tap;
use crate::system::target::Target;
use crate::tui::features::tap;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Cursor, TextInput};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, Screen, State};

pub use inputs::ask_inputs;
pub use view::entry_remarks;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS, &inputs::KEYS];

static KEYS: KeyGroup = KeyGroup {
    name: "picker",
    bindings: &[
        bind("picker-connect", "enter", connect).footer(),
        bind("picker-type", "n /", |state| state.picker.is_typing = true)
            .when(|state| !state.picker.is_typing)
            .footer(),
        bind("picker-all", "a", open_all)
            .when(|state| matches!(state.picker.selected(), Some(KnownServer::Declared(_))))
            .footer(),
        bind("picker-forget", "x delete", forget)
            .when(|state| matches!(state.picker.selected(), Some(KnownServer::Recent(_))))
            .footer(),
        bind("picker-demo-tap", "t", tap::watch_demo)
            .when(|state| state.picker.selected() == Some(&KnownServer::Demo))
            .footer(),
        bind("picker-look-again", "r f5", look).when(|state| !state.picker.is_typing),
    ],
};

#[derive(Debug, Default)]
pub struct PickerModel {
    /// Where to look for config files.
    pub surroundings: Arc<Surroundings>,
    /// `--config`: the only file to list.
    pub only: Option<PathBuf>,
    /// `--sandbox`: the servers that are picked next are confined too.
    pub confines: bool,
    /// `None` until the files are read.
    known: Option<KnownServers>,
    taps: taps::ListedTaps,
    /// The cursor runs over the live taps, the servers, the files that could not be read, then the ended taps.
    cursor: Cursor,
    line: TextInput,
    is_typing: bool,
    /// Why the last choice could not be started.
    refusal: Option<Message>,
    /// The server that was started last, with the warnings about its entry.
    warned: Option<(KnownServer, Vec<Message>)>,
    asking: Option<inputs::AskedInputs>,
}

#[derive(Debug)]
pub enum PickerEvent {
    Found(KnownServers),
    TapsFound(Vec<Tap>),
    Resolved(Result<Box<(KnownServer, Resolved)>, Message>),
}

#[derive(Debug)]
pub enum PickerEffect {
    /// Reads the configs and the recent servers, after forgetting the recent server `forget` if there is one.
    Look {
        only: Option<PathBuf>,
        surroundings: Arc<Surroundings>,
        home: Option<Home>,
        forget: Option<Recent>,
    },
    Resolve(Box<KnownServer>, Arc<Surroundings>, Answers),
    Remember(Home, Recent),
    LookForTaps(Home),
}

impl PickerModel {
    fn selected(&self) -> Option<&KnownServer> {
        let known = self.known.as_ref().filter(|_| !self.is_typing)?;
        known.servers.get(self.known_row(self.cursor.selected)?)
    }

    /// Which of the servers and the unreadable files a row is, counting from the first server.
    fn known_row(&self, row: usize) -> Option<usize> {
        row.checked_sub(self.taps.live.len())
    }

    fn tap_at(&self, row: usize) -> Option<&Tap> {
        match self.known_row(row) {
            None => self.taps.live.get(row),
            Some(row) => self.ended_taps().get(row.checked_sub(self.known_rows())?),
        }
    }

    fn selected_tap(&self) -> Option<&Tap> {
        self.tap_at(self.cursor.selected)
            .filter(|_| !self.is_typing)
    }

    fn name_of_selected_tap(&self) -> Option<String> {
        Some(self.tap_at(self.cursor.selected)?.header.name.clone())
    }

    /// Once the rows have changed, selects the tap of this name, or else `row`.
    fn select_again(&mut self, tap: Option<String>, row: Option<usize>) {
        let place = tap.map_or(row, |name| {
            let is_it = |row: &usize| self.tap_at(*row).is_some_and(|it| it.header.name == name);
            (0..self.rows()).find(is_it)
        });
        let last = self.rows().saturating_sub(1);
        self.cursor.selected = place.unwrap_or(self.cursor.selected).min(last);
    }

    fn rows(&self) -> usize {
        self.taps.live.len() + self.known_rows() + self.ended_taps().len()
    }

    /// Ended taps are listed below the servers, so they have no rows until the servers are found.
    fn ended_taps(&self) -> &[Tap] {
        self.known.as_ref().map_or(&[], |_| &self.taps.ended)
    }

    fn known_rows(&self) -> usize {
        self.known
            .as_ref()
            .map_or(0, |known| known.servers.len() + known.problems.len())
    }
}

pub fn update(state: &mut State, event: PickerEvent) {
    match event {
        PickerEvent::Found(known) => {
            let model = &mut state.picker;
            let warned = model.warned.as_ref().map(|(server, _)| server);
            let before = model
                .selected()
                .or(warned.filter(|_| model.known.is_none()));
            let place = known
                .servers
                .iter()
                .position(|server| Some(server) == before)
                .map(|place| model.taps.live.len() + place);
            // A server that was started with warnings is selected rather than a live tap, since its warnings show
            // only while it is selected.
            let tap = model.name_of_selected_tap().filter(|_| place.is_none());
            model.known = Some(known);
            model.select_again(tap, place);
        }
        PickerEvent::TapsFound(found) => taps::replace(&mut state.picker, found),
        PickerEvent::Resolved(Ok(chosen)) => {
            let (server, resolved) = *chosen;
            start(state, resolved.target, server.launch());
            warn_of(state, server, resolved.warnings);
        }
        PickerEvent::Resolved(Err(refusal)) => state.picker.refusal = Some(refusal),
    }
}

/// The footer has no room for the warnings themselves, so they go below the server in the list.
pub fn warn_of(state: &mut State, server: KnownServer, warnings: Vec<Message>) {
    let count = warnings.len();
    state.picker.warned = (count > 0).then_some((server, warnings));
    if count > 0 {
        state.warn(msg!(
            "picker-warnings",
            count = count,
            key = state.key_for("switch-server")
        ));
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::ScreenShown if state.screens.shown == Screen::Picker => look(state),
        Notice::Tick => taps::keep_fresh(state),
        Notice::StatusChanged if state.inspection.is_connected() => {
            // The typed line is cleared only on success, so that one that did not connect can be corrected.
            if state.screens.shown != Screen::Picker {
                (state.picker.line, state.picker.is_typing) = (TextInput::default(), false);
            }
            remember(state);
        }
        _ => {}
    }
}

fn look(state: &mut State) {
    look_after_forgetting(state, None);
}

fn forget(state: &mut State) {
    if let Some(KnownServer::Recent(recent)) = state.picker.selected().cloned() {
        look_after_forgetting(state, Some(recent));
    }
}

fn look_after_forgetting(state: &mut State, forget: Option<Recent>) {
    state.picker.refusal = None;
    taps::keep_fresh(state);
    state.request(PickerEffect::Look {
        only: state.picker.only.clone(),
        surroundings: state.picker.surroundings.clone(),
        home: state.home.clone(),
        forget,
    });
}

/// Adds the server to the recent ones, unless it is the demo or a client's, which are listed in any case.
fn remember(state: &mut State) {
    let (Some(Source::Live(target)), Some(home)) = (&state.inspection.source, &state.home) else {
        return;
    };
    let is_declared = state
        .inspection
        .evidence
        .launch
        .as_ref()
        .is_some_and(|it| it.written_in.is_some());
    if !state.settings.history || is_declared || source::demo().is_ok_and(|demo| demo == *target) {
        return;
    }
    let name = state
        .inspection
        .server
        .as_ref()
        .and_then(|server| server.name());
    let name: String = name.unwrap_or("?").chars().take(80).collect();
    let folder = &state.picker.surroundings.folder;
    if let Some(recent) = Recent::of(&name, target, folder, state.inspection.wire.masker()) {
        state.request(PickerEffect::Remember(home.clone(), recent));
    }
}

/// Opens every server of the selected entry's client, or of its file, as a set-up.
fn open_all(state: &mut State) {
    if let Some(KnownServer::Declared(entry)) = state.picker.selected() {
        let file = state.picker.only.clone();
        let client = entry.file.client.filter(|_| file.is_none());
        state.announce(Notice::SetupChosen(SetupScope {
            file,
            client: client.and_then(|it| Client::find(it.id)),
        }));
    }
}

fn connect(state: &mut State) {
    state.picker.refusal = None;
    if let Some(server) = state.picker.selected().cloned() {
        return inputs::ask_then_resolve(state, server);
    }
    if let Some(tap) = state.picker.selected_tap() {
        state.switch_to(Source::Tap(TapSource::named(&tap.header.name)), None);
        return state.show(Screen::Tools);
    }
    if state.picker.is_typing && !state.picker.line.text().trim().is_empty() {
        match typed_target(state.picker.line.text()) {
            Ok(target) => start(state, target, None),
            Err(refusal) => state.picker.refusal = Some(refusal),
        }
    }
}

/// Words are split as a shell would, and `NAME=value` before a command sets a variable.
fn typed_target(line: &str) -> Result<Target, Message> {
    // On Windows a backslash separates folders, so it must not act as an escape.
    let line = if cfg!(windows) {
        line.replace('\\', "\\\\")
    } else {
        line.to_owned()
    };
    let words = shell_words::split(&line).map_err(|_| msg!("picker-open-quote"))?;
    let assignment = |word: &String| {
        let (name, value) = word.split_once('=')?;
        let is_name = name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        (is_name && !name.is_empty()).then(|| (name.to_owned(), value.to_owned()))
    };
    let env: Vec<_> = words.iter().map_while(assignment).collect();
    let rest = words
        .iter()
        .skip(env.len())
        .skip_while(|word| *word == "--");
    let rest: Vec<OsString> = rest.map(OsString::from).collect();
    match source::target_of(&rest)? {
        _ if rest.is_empty() => Err(msg!("picker-no-command")),
        Target::Stdio(command) => Ok(Target::Stdio(crate::system::target::Command {
            env,
            ..command
        })),
        _ if !env.is_empty() => Err(msg!("picker-variables-for-address")),
        address => Ok(address),
    }
}

fn start(state: &mut State, mut target: Target, written: Option<Launch>) {
    if let (Target::Stdio(command), true) = (&mut target, state.picker.confines) {
        // A recent server keeps what the operator once allowed it, but what a config file allows is dropped.
        let allowed = command.sandbox.take().filter(|_| written.is_none());
        command.confine(allowed.unwrap_or_default());
    }
    state.switch_to(Source::Live(target), written.map(Arc::new));
    state.show(Screen::Tools);
}

pub struct PickerScreen;

impl Pane for PickerScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        view::draw(state, canvas, area);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn is_typing(&self, state: &State) -> bool {
        state.picker.is_typing
    }

    fn input(&self, state: &mut State, input: Input) {
        let model = &mut state.picker;
        model.is_typing |= matches!(input, Input::Paste(_));
        if model.is_typing && model.line.input(input) {
            model.refusal = None;
        }
    }

    /// The line for typing a target acts as a row above the first one.
    fn moved(&self, state: &mut State, motion: Motion) {
        let model = &mut state.picker;
        model.refusal = None;
        match (model.is_typing, motion) {
            (true, Motion::Down(_) | Motion::PageDown) => model.is_typing = false,
            (true, _) => {}
            (false, Motion::Up(1)) if model.cursor.selected == 0 => model.is_typing = true,
            (false, _) => model.cursor.moved(motion, model.rows()),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        state.picker.is_typing
            || state.inspection.source.is_some()
            || state.setup.holds(state.inspection.id)
    }

    fn back(&self, state: &mut State) {
        if !std::mem::take(&mut state.picker.is_typing) {
            let is_lobby = state.setup.is_lobby(state.inspection.id);
            state.show(if is_lobby {
                Screen::Setup
            } else {
                Screen::Tools
            });
        }
    }
}
