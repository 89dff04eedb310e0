//! The state in which the screen opens.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use chrono::Utc;

use super::key_table::key_table;
use super::keymap::Keymap;
use super::theme::{ColourDepth, Themes};
use super::{Screen, Screens, State, mouse};
use crate::base::i18n::{Locale, Locales, Message};
use crate::inspection::{Inspection, InspectionPlan};
use crate::judge::rules::Evidence;
use crate::protocol::wire::WireLog;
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
            keymap: Keymap::new(key_table(), &settings.keys)?,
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
}
