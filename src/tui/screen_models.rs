//! The model of each screen and feature, for one server.

use super::features::{
    acceptance, evidence, login, questions, report, sandbox, tap, viewer, watch,
};
use super::screens::{
    browser, call, clients, cost, history, presentation, rules, server, tools, trial, wire,
};
use super::{Pane, Screen};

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
    pub sandbox: sandbox::SandboxModel,
}
