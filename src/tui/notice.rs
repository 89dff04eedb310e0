//! What the parts of the screen tell each other.

use std::sync::Arc;

use crate::judge::analysis::Analysis;
use crate::protocol::catalog::Catalog;
use crate::sources::session;
use crate::system::config::clients::SetupScope;
use crate::system::history::Call;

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
