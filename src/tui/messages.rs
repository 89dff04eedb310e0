//! What goes into `update`, what comes out of it, and what its parts tell each other.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::MouseEvent;

use super::Input;
use super::dialogs::question::SaveRequest;
use super::features::{acceptance, report, tap, viewer, watch};
use super::screens::{
    browser, call, clients, cost, history, picker, rules, server, setup, trial, wire,
};
use super::widgets::form::FieldText;
use crate::base::i18n::Message;
use crate::inspection::{InspectionId, News, Work};
use crate::judge::analysis::Analysis;
use crate::judge::eval::OfferSource;
use crate::protocol::catalog::Catalog;
use crate::sources::session;
use crate::system::config::clients::SetupScope;
use crate::system::history::Call;

/// An input to `update`: something that has happened.
#[derive(Debug)]
pub enum Event {
    Input(Input),
    Mouse(MouseEvent),
    /// The time asked for by [`Effect::Wake`] has come.
    Tick,
    /// Something on screen has become ready.
    Redraw,
    /// The wire log has new frames.
    Frames,
    /// What the operator's editor saved.
    Edited(FieldText),
    /// An effect's result that the operator only has to be told of.
    Done(Result<Message, Message>),
    /// Nothing was written, since a file of that name already exists.
    WouldReplace(SaveRequest),
    /// The result of an effect of this inspection, which may no longer be on screen.
    For(InspectionId, Box<Event>),
    Inspection(Box<News>),
    Rules(rules::RulesEvent),
    Cost(cost::CostEvent),
    View(clients::ComputedView),
    PassedOn(call::PassedResult),
    ProviderCounted(cost::CountedByProvider),
    Trial(trial::TrialEvent),
    History(history::HistoryEvent),
    Wire(wire::WireEvent),
    Browser(browser::BrowserEvent),
    Server(server::ServerEvent),
    Call(call::CallEvent),
    Picker(picker::PickerEvent),
    Setup(Box<setup::SetupEvent>),
    Acceptance(Box<acceptance::AcceptanceEvent>),
    Report(report::ReportEvent),
    Watch(watch::WatchEvent),
    CopyFound(Box<tap::CopyEvent>),
}

/// Something for the runtime to do.
#[derive(Debug)]
pub enum Effect {
    Quit,
    Suspend,
    CaptureMouse(bool),
    Wake(Duration),
    Copy(String),
    Save(SaveRequest),
    /// Opens the text of a form's field in the operator's editor.
    Edit(FieldText),
    /// Opens a file in the operator's editor, at a line counted from 1.
    EditSource {
        path: PathBuf,
        line: usize,
    },
    /// Opens an address in the browser. Ask for this only once the operator has seen the address.
    Open(url::Url),
    /// An effect of an inspection that is not on screen.
    For(InspectionId, Box<Effect>),
    Inspection(Work),
    Rules(rules::RulesEffect),
    Cost(cost::CostEffect),
    View(clients::ViewJob),
    PassOn(call::PassingJob),
    /// Asks the model's provider how many tokens these definitions take.
    AskProvider(OfferSource),
    Trial(trial::TrialEffect),
    History(history::HistoryEffect),
    Wire(wire::WireEffect),
    Browser(browser::BrowserEffect),
    Server(server::ServerEffect),
    Call(call::CallEffect),
    Picker(picker::PickerEffect),
    Setup(Box<setup::SetupEffect>),
    Acceptance(acceptance::AcceptanceEffect),
    Viewer(viewer::ViewerEffect),
    Report(report::ReportEffect),
    Watch(watch::WatchEffect),
    FindCopy(Box<tap::CopyLookUp>),
}

/// News that any part of the state may care about. All of them hear it within the same update.
#[derive(Debug)]
pub enum Notice {
    /// The source of the inspection was chosen, or chosen again.
    Opened,
    /// `inspection.status` has changed.
    StatusChanged,
    /// The catalog was replaced, so the indexes of tools may have moved. The payload is the old catalog.
    CatalogChanged(Arc<Catalog>),
    /// `costs` or `analysis` is new. The payload is the previous analysis, if the catalog has changed.
    Analysed(Option<Arc<Analysis>>),
    /// A call sent from the screen has ended, however it went.
    CallEnded(Arc<Call>),
    /// A file was read, or more of a tap, and these calls have ended in it.
    Replayed(Vec<Arc<Call>>),
    /// Another client was chosen, or a client's view has been computed.
    ViewChanged,
    /// The operator asked for every server of a client or of a file.
    SetupChosen(SetupScope),
    ScreenShown,
    LanguageChanged,
    Frames,
    Tick,
    Session(session::SessionEvent),
}
