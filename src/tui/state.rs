//! All that the screen knows.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};

use super::dialogs::{help, palette, question};
use super::features::{acceptance, evidence, login, questions, report, tap, viewer, watch};
use super::inspections::Inspected;
use super::keymap::{Key, Keymap};
use super::screens::{
    browser, call, clients, cost, history, picker, presentation, rules, server, setup, tools,
    trial, wire,
};
use super::theme::{ColourDepth, Theme, Themes};
use super::{Effect, Notice, Pane, Screen, mouse, toast};
use crate::base::i18n::{Locale, Locales, Message};
use crate::inspection::{Inspection, InspectionId, InspectionPlan};
use crate::judge::rules::Evidence;
use crate::judge::views::RealClient;
use crate::protocol::wire::WireLog;
use crate::system::config::model::ModelEndpoint;
use crate::system::config::{Settings, Source};
use crate::system::storage::Home;

/// What the command line and the environment decide.
pub struct Start {
    /// The server to open. With none, the picker opens.
    pub source: Option<Source>,
    pub settings: Settings,
    pub evidence: Evidence,
    pub home: Option<Home>,
    pub locale: Locale,
    pub locales: Locales,
    pub wire: WireLog,
    pub depth: ColourDepth,
    pub is_light: bool,
    /// Where the project of a server is looked for.
    pub working_folder: Option<PathBuf>,
}

pub struct State {
    pub settings: Settings,
    pub home: Option<Home>,
    pub locale: Locale,
    pub locales: Locales,
    pub theme: Theme,
    pub themes: Themes,
    pub depth: ColourDepth,
    pub keymap: Keymap,
    /// The runtime sets both clocks before each update.
    pub now: Instant,
    pub date: DateTime<Utc>,

    /// The server on screen, and the models of its screens.
    pub inspection: Inspection,
    pub screens: Screens,
    pub(super) others: Vec<Inspected>,
    /// With `--record`, the servers that are chosen one after the other share the recorded log.
    pub is_recorded: bool,

    /// The client through which tools, costs and results are shown. With none, they are as served.
    pub client: Option<RealClient>,
    /// The model that the operator named. It is contacted only when they ask.
    pub model_endpoint: Option<ModelEndpoint>,
    /// Only the pane with the focus is drawn.
    pub zoomed: bool,
    /// Where the operator dragged each screen's split, as a share of the width.
    pub splits: HashMap<Screen, f64>,
    pub mouse: mouse::MouseModel,
    pub toast: Option<toast::Toast>,
    pub help: help::HelpModel,
    pub palette: palette::PaletteModel,
    pub question: Option<question::QuestionDialog>,
    pub picker: picker::PickerModel,
    pub setup: setup::SetupModel,
    pub amending: rules::amend::AmendModel,

    /// The pending effects, each with the inspection that asked for it.
    pub(super) effects: Vec<(InspectionId, Effect)>,
    pub(super) notices: VecDeque<Notice>,
}

/// What the screens hold of one server. It stays with that server while another is shown.
#[derive(Default)]
pub struct Screens {
    pub shown: Screen,
    /// The open dialogs. The last one has the focus.
    pub dialogs: Vec<&'static dyn Pane>,
    pub tools: tools::ToolsModel,
    pub presentation: presentation::PresentationModel,
    pub rules: rules::RulesModel,
    pub cost: cost::CostModel,
    pub clients: clients::ClientsModel,
    pub trial: trial::TrialModel,
    pub history: history::HistoryModel,
    pub wire: wire::WireModel,
    pub browser: browser::BrowserModel,
    pub server: server::ServerModel,
    pub call: call::CallModel,
    pub questions: questions::QuestionsModel,
    pub viewer: viewer::ViewerModel,
    pub login: login::LoginModel,
    pub gathering: evidence::GatheringModel,
    pub report: report::ReportModel,
    pub watch: watch::WatchModel,
    pub acceptance: acceptance::AcceptanceModel,
    pub tap: tap::TapModel,
    pub sandbox: super::features::sandbox::SandboxModel,
}

impl State {
    /// Reads the operator's themes and descriptions. The first update gives the first effects.
    pub fn new(start: Start) -> Result<Self, Message> {
        let Start {
            settings,
            home,
            depth,
            ..
        } = start;
        let themes = Themes::load(
            home.as_ref()
                .map(|home| home.config.join("themes"))
                .as_deref(),
        )?;
        let plan = InspectionPlan {
            finds_project_in: start.working_folder,
            ..InspectionPlan::for_screen(start.locale.language())
        };
        let mut inspection = Inspection::new(plan, start.evidence, start.wire);
        inspection.own_translations = Arc::new(settings.own_translations()?);
        let mut state = Self {
            locale: start.locale,
            locales: start.locales,
            theme: themes
                .choose(settings.theme.as_deref(), depth, start.is_light)?
                .clone(),
            themes,
            depth,
            keymap: Keymap::new(&settings.keys)?,
            now: Instant::now(),
            date: Utc::now(),
            inspection,
            others: Vec::new(),
            is_recorded: false,
            screens: Screens::default(),
            client: None,
            model_endpoint: None,
            zoomed: false,
            splits: HashMap::new(),
            mouse: mouse::MouseModel::new(settings.mouse),
            toast: None,
            help: Default::default(),
            palette: Default::default(),
            question: None,
            picker: Default::default(),
            setup: Default::default(),
            amending: Default::default(),
            effects: Vec::new(),
            notices: VecDeque::new(),
            settings,
            home,
        };
        match start.source {
            Some(source) => state.inspection.open(source, None),
            None => state.show(Screen::Picker),
        }
        Ok(state)
    }

    pub fn request(&mut self, effect: Effect) {
        // Queue the inspection's pending work first, so that effects run in the order in which they were asked for.
        self.request_work();
        self.effects.push((self.inspection.id, effect));
    }

    pub(super) fn request_work(&mut self) {
        let (id, work) = (self.inspection.id, self.inspection.take_work());
        (self.effects).extend(work.into_iter().map(|work| (id, Effect::Inspection(work))));
    }

    pub fn announce(&mut self, notice: Notice) {
        self.notices.push_back(notice);
    }

    /// Asks for a [`Notice::Tick`]. Only the earliest wish is kept, so ask again at each tick for as
    /// long as there is something to wait for.
    pub fn wake_in(&mut self, wait: Duration) {
        self.request(Effect::Wake(wait));
    }

    pub fn show(&mut self, screen: Screen) {
        self.screens.shown = screen;
        self.announce(Notice::ScreenShown);
    }

    pub fn focused_pane(&self) -> &'static dyn Pane {
        self.screens
            .dialogs
            .last()
            .copied()
            .unwrap_or(self.screens.shown.pane())
    }

    /// Opens a dialog. One that is already open comes to the front.
    pub fn open(&mut self, dialog: &'static dyn Pane) {
        self.close(dialog);
        self.screens.dialogs.push(dialog);
    }

    pub fn is_open(&self, dialog: &dyn Pane) -> bool {
        self.screens
            .dialogs
            .iter()
            .any(|open| open.name() == dialog.name())
    }

    pub fn close(&mut self, dialog: &dyn Pane) {
        self.screens
            .dialogs
            .retain(|open| open.name() != dialog.name());
    }

    /// Closes the dialog in front.
    pub fn close_dialog(&mut self) {
        self.screens.dialogs.pop();
    }

    /// The key of an action as the operator has it, for a sentence that names it.
    pub fn key_for(&self, action: &str) -> String {
        let (keys, is_typing) = (
            self.keymap.keys(action),
            self.screens.shown.pane().is_typing(self),
        );
        // While a text field has the focus a letter would only be typed, so another key is named if there is one.
        let key = keys
            .iter()
            .find(|key| !(is_typing && key.edits_text()))
            .or(keys.first());
        key.map(|key| self.label_of(*key)).unwrap_or_default()
    }

    pub fn label_of(&self, key: Key) -> String {
        let label = key.label(&self.locale);
        match self.settings.ascii {
            // In ASCII, `⏎` would be drawn like the left arrow, so the key is named instead.
            true => label.replace('⏎', &crate::t!(self.locale, "keyname-enter")),
            false => label,
        }
    }
}
