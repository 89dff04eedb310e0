//! What goes into `update`, and what comes out of it.

use std::path::PathBuf;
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
use crate::judge::eval::OfferSource;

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
    EditSource {
        path: PathBuf,
        line: usize,
    },
    OpenInBrowser(url::Url),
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

/// Lets a part ask for an effect by its own type, so that it need not know the effects of the other parts.
macro_rules! effects_from {
    ($($variant:ident($effect:ty),)*) => {$(
        impl From<$effect> for Effect {
            fn from(effect: $effect) -> Self {
                Self::$variant(effect.into())
            }
        }
    )*};
}

effects_from! {
    Save(SaveRequest),
    Edit(FieldText),
    Rules(rules::RulesEffect),
    Cost(cost::CostEffect),
    View(clients::ViewJob),
    PassOn(call::PassingJob),
    AskProvider(OfferSource),
    Trial(trial::TrialEffect),
    History(history::HistoryEffect),
    Wire(wire::WireEffect),
    Browser(browser::BrowserEffect),
    Server(server::ServerEffect),
    Call(call::CallEffect),
    Picker(picker::PickerEffect),
    Setup(setup::SetupEffect),
    Acceptance(acceptance::AcceptanceEffect),
    Viewer(viewer::ViewerEffect),
    Report(report::ReportEffect),
    Watch(watch::WatchEffect),
    FindCopy(tap::CopyLookUp),
}
