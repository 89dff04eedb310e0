//! The full-screen inspector. [`update`] changes the [`State`] and returns effects, the
//! [`Runtime`] executes them, and [`draw`] only reads.
//!
//! `screens` has a folder for each tab, and `features` what belongs to no one tab. Screens and dialogs
//! are [`Pane`]s, which talk through [`Notice`]s. The inspection on show is in `state.inspection` and
//! `state.screens`; another is swapped in while it handles an event.
//!
//! The `State` is defined here, above its parts, since it holds their models and each of them is handed it.

mod chrome;
mod developments;
pub mod dialogs;
pub mod features;
mod focus;
mod input;
mod inspections;
mod key_table;
pub mod keymap;
mod messages;
mod mouse;
mod notice;
mod pane;
mod report_subject;
mod requests;
mod runtime;
mod screen;
mod screen_models;
pub mod screens;
mod start;
pub mod theme;
mod toast;
mod translation;
pub mod typed_paste;
mod update;
pub mod widgets;

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use chrono::{DateTime, Utc};

pub use chrome::draw;
pub use input::{Input, Key, Motion};
pub use key_table::key_table;
pub use messages::{Effect, Event};
pub use notice::Notice;
pub use pane::Pane;
pub use runtime::{Runtime, restore_terminal, run, terminal_is_lent};
pub use screen::Screen;
pub use screen_models::Screens;
pub use start::Start;
pub use update::update;
pub use widgets::canvas::Canvas;

use crate::base::i18n::{Locale, Locales};
use crate::inspection::{Inspection, InspectionId};
use crate::judge::views::RealClient;
use crate::system::config::Settings;
use crate::system::config::model::ModelEndpoint;
use crate::system::storage::Home;
use dialogs::{help, palette, question};
use inspections::Inspected;
use keymap::Keymap;
use screens::{picker, rules, setup};
use theme::{ColourDepth, Theme, Themes};

/// All that the screen knows.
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
    others: Vec<Inspected>,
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
    effects: Vec<(InspectionId, Effect)>,
    notices: VecDeque<Notice>,
}
