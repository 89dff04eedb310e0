//! One folder for each screen.

pub mod browser;
pub mod call;
pub mod clients;
pub mod cost;
pub mod history;
pub mod picker;
pub mod presentation;
pub mod rules;
pub mod server;
pub mod setup;
pub mod tools;
pub mod trial;
pub mod wire;

use super::{Pane, Screen};

pub fn pane_of(screen: Screen) -> &'static dyn Pane {
    match screen {
        Screen::Tools => &tools::ToolsScreen,
        Screen::Rules => &rules::RulesScreen,
        Screen::Cost => &cost::CostScreen,
        Screen::History => &history::HistoryScreen,
        Screen::Wire => &wire::WireScreen,
        Screen::Resources | Screen::Prompts => &browser::BrowserScreen,
        Screen::Server => &server::ServerScreen,
        Screen::Clients => &clients::ClientsScreen,
        Screen::Try => &trial::TrialScreen,
        Screen::Call => &call::CallScreen,
        Screen::Setup => &setup::SetupScreen,
        Screen::Picker => &picker::PickerScreen,
        Screen::Presentation => &presentation::PresentationScreen,
    }
}
