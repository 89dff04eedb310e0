//! What a report written from the screen is about.

use std::sync::Arc;

use crate::base::i18n::Message;
use crate::inspection::Inspection;
use crate::judge::analysis::Analysis;
use crate::judge::offered::Bill;
use crate::judge::rules::SetupCase;
use crate::protocol::catalog::translation::OwnTranslations;
use crate::protocol::wire::WireLog;

#[derive(Debug)]
pub enum ReportSubject {
    Server(ReportedServer),
    Setup(Box<ReportedSetup>),
}

#[derive(Debug)]
pub struct ReportedServer {
    pub analysis: Arc<Analysis>,
    pub log: WireLog,
    pub own_translations: Arc<OwnTranslations>,
}

#[derive(Debug)]
pub struct ReportedSetup {
    pub name: String,
    /// Each server's entry name, its cost, and its report or why it has none.
    pub members: Vec<(String, Bill, Result<ReportedServer, Message>)>,
    /// The report judges the set-up anew, since the verdicts on screen may lag behind the latest tick.
    pub case: SetupCase,
    pub context_window: usize,
}

impl ReportedServer {
    /// Gives `None` until the server is judged.
    pub fn of(inspection: &Inspection) -> Option<Self> {
        Some(Self {
            analysis: inspection.analysis.clone()?,
            log: inspection.wire.clone(),
            own_translations: inspection.own_translations.clone(),
        })
    }
}
