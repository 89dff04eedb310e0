//! The overview of a set-up: all of a client's servers at once.
//!
//! Each server is an inspection with screens of its own. The overview is on one more, the lobby,
//! which has no server: so going in and out of a server changes nothing of either.

mod consent;
mod detail;
mod export;
mod judging;
mod keys;
mod list;
mod member;
mod rows;
mod starting;
mod totals;

use std::sync::Arc;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use crate::base::i18n::Message;
use crate::base::text::{fit, visible};
use crate::inspection::InspectionId;
use crate::judge::cost::Tokenizer;
use crate::judge::rules::evidence::Tapped;
use crate::judge::views::RealClient;
use crate::system::config::clients::{
    Answers, ConfigEntry, DeclaredSetup, Resolved, SetupScope, Surroundings,
};
use crate::system::storage::Home;
use crate::system::target::MemberFlags;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::report_subject::ReportSubject;
use crate::tui::widgets::{Cursor, Scroll, TextInput};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, Screen, State};
pub use judging::{JudgedSetup, SetupJob};
use member::MemberModel;
use rows::SetupRow;
pub use starting::{propose, show};

pub static KEY_GROUPS: &[&KeyGroup] = &[&consent::KEYS, &keys::KEYS, &export::KEYS];

const WIDEST_PAGE: u16 = 140;
const LONGEST_TRAIL: usize = 20;

#[derive(Debug, Default)]
pub struct SetupModel {
    /// The command line's flags for each server, if the set-up was opened with `--all`.
    pub flags: Option<Arc<dyn MemberFlags>>,
    /// The token budget for all the servers together.
    pub budget: Option<usize>,
    lobby: Option<InspectionId>,
    declared: DeclaredSetup,
    /// The servers. Empty until the operator agrees to start them.
    members: Vec<MemberModel>,
    consent: Scroll,
    rows: Vec<SetupRow>,
    cursor: Cursor,
    shows_findings: bool,
    is_by_cost: bool,
    query: TextInput,
    is_searching: bool,
    judging: judging::JudgingModel,
    export: export::ExportModel,
}

#[derive(Debug)]
pub enum SetupEvent {
    Found(Result<DeclaredSetup, Message>),
    Resolved(InspectionId, Result<Resolved, Message>),
    TapRead(InspectionId, Option<Tapped>),
    Judged(JudgedSetup),
}

#[derive(Debug)]
pub enum SetupEffect {
    Find(SetupScope, Arc<Surroundings>),
    Resolve {
        id: InspectionId,
        entry: Box<ConfigEntry>,
        surroundings: Arc<Surroundings>,
        answers: Answers,
        flags: Option<Arc<dyn MemberFlags>>,
    },
    ReadTap {
        id: InspectionId,
        home: Home,
        name: String,
        tokenizer: Tokenizer,
    },
    Judge(SetupJob),
}

impl SetupModel {
    pub fn exists(&self) -> bool {
        self.lobby.is_some()
    }

    pub fn is_lobby(&self, id: InspectionId) -> bool {
        self.lobby == Some(id)
    }

    pub fn holds(&self, id: InspectionId) -> bool {
        self.is_lobby(id) || self.member(id).is_some()
    }

    fn member(&self, id: InspectionId) -> Option<&MemberModel> {
        self.members.iter().find(|member| member.id == id)
    }

    fn member_mut(&mut self, id: InspectionId) -> Option<&mut MemberModel> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    fn selected(&self) -> Option<SetupRow> {
        self.rows.get(self.cursor.selected).copied()
    }

    fn selected_member(&self) -> Option<&MemberModel> {
        self.members.get(self.selected()?.member()?)
    }

    fn has_query(&self) -> bool {
        !self.query.text().trim().is_empty()
    }
}

pub fn is_in_member(state: &State) -> bool {
    state.setup.member(state.inspection.id).is_some()
}

/// The client that the operator chose, or else the set-up's own.
fn client(state: &State) -> Option<RealClient> {
    state.client.or(state.setup.declared.real_client())
}

/// Chooses the next client. The served figures stay in sight, so a set-up with its own client always shows one.
fn next_client(state: &mut State) {
    let mut later = RealClient::ALL
        .into_iter()
        .skip_while(|it| Some(*it) != client(state));
    let starts_over = client(state).is_none() || state.setup.declared.real_client().is_some();
    let next = later.nth(1).or(starts_over.then_some(RealClient::ALL[0]));
    state.choose_client(next);
    changed(state);
}

/// The header's text for the set-up: its title on the overview, or else the name of the member on screen.
pub fn trail(state: &State) -> Option<Span<'static>> {
    let (model, id) = (&state.setup, state.inspection.id);
    if model.is_lobby(id) {
        let title = t!(state.locale, "setup-title", name = model.declared.title());
        return Some(Span::styled(title, state.theme.strong));
    }
    let entry = visible(&model.member(id)?.entry.name);
    Some(Span::styled(
        format!("{} › ", fit(&entry, LONGEST_TRAIL)),
        state.theme.accent,
    ))
}

pub fn update(state: &mut State, event: SetupEvent) {
    match event {
        SetupEvent::Found(Ok(declared)) => propose(state, declared),
        SetupEvent::Found(Err(problem)) => state.warn(problem),
        SetupEvent::Resolved(id, resolved) => starting::resolved(state, id, resolved),
        SetupEvent::TapRead(id, tapped) => {
            if let Some(member) = state.setup.member_mut(id) {
                member.tapped = tapped;
            }
        }
        SetupEvent::Judged(judged) => judging::judged(state, judged),
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::StatusChanged | Notice::CatalogChanged(_) | Notice::Analysed(_) => {
            let member = state.setup.member_mut(state.inspection.id);
            if member.is_some_and(|member| member.follow(&state.inspection)) {
                changed(state);
            }
        }
        Notice::SetupChosen(scope) => starting::find(state, scope.clone()),
        Notice::ScreenShown if state.screens.shown == Screen::Setup => changed(state),
        _ => {}
    }
}

/// Rebuilds the rows and asks for new verdicts, after a list, a tick or the client has changed.
fn changed(state: &mut State) {
    rows::rebuild(&mut state.setup);
    judging::request(state);
}

pub struct SetupScreen;

impl Pane for SetupScreen {
    fn report_subject(&self, state: &State) -> Option<ReportSubject> {
        judging::reported(state).map(|it| ReportSubject::Setup(it.into()))
    }

    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let area = area.centered_horizontally(Constraint::Max(WIDEST_PAGE));
        if state.setup.members.is_empty() {
            return consent::draw(state, canvas, area);
        }
        if state.zoomed {
            return list::draw(state, canvas, area);
        }
        let detail = match state.setup.shows_findings {
            true => area.height * 2 / 5,
            false => (area.height / 4).clamp(5, 10),
        };
        let heights = [
            Constraint::Length(totals::HEIGHT),
            Constraint::Fill(1),
            Constraint::Length(detail),
        ];
        let [top, middle, bottom] = Layout::vertical(heights).areas(area);
        totals::draw(state, canvas, top);
        list::draw(state, canvas, middle);
        detail::draw(state, canvas, bottom);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match state.setup.members.is_empty() {
            true => vec![&consent::KEYS, &MOVE],
            false => vec![&keys::KEYS, &MOVE],
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        state.setup.is_searching
    }

    fn input(&self, state: &mut State, input: Input) {
        let model = &mut state.setup;
        if model.is_searching && model.query.input(input) {
            rows::rebuild(model);
            model.cursor.selected = 0;
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let model = &mut state.setup;
        if model.members.is_empty() {
            return model.consent.moved(motion);
        }
        // Moving ends the typing of a search, so that Space then ticks the tool that was found.
        model.is_searching = false;
        model.cursor.moved(motion, model.rows.len());
    }

    fn can_go_back(&self, state: &State) -> bool {
        let model = &state.setup;
        model.members.is_empty() || model.is_searching || model.has_query() || model.shows_findings
    }

    fn back(&self, state: &mut State) {
        let model = &mut state.setup;
        if model.members.is_empty() {
            // With `--all` this quits, since a server chosen in the picker would not get the flags, such as a sandbox.
            return match model.flags {
                Some(_) => state.quit(),
                None => state.show(Screen::Picker),
            };
        }
        (model.query, model.is_searching, model.shows_findings) = Default::default();
        rows::rebuild(model);
    }
}
