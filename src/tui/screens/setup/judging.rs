//! The verdicts on the set-up and its cost through a client, computed away from the drawing thread.

use std::sync::Arc;

use super::member::MemberModel;
use super::{SetupEffect, client, rows};
use crate::inspection::{InspectionId, Status};
use crate::judge::counted_view::CountedView;
use crate::judge::offered::{Bill, Offered};
use crate::judge::rules::evidence::{MemberEvidence, SetupEvidence};
use crate::judge::rules::{SetupCase, SetupVerdicts};
use crate::judge::views::RealClient;
use crate::msg;
use crate::protocol::wire::JointMasker;
use crate::tui::State;
use crate::tui::report_subject::{ReportedServer, ReportedSetup};

#[derive(Debug, Default)]
pub(super) struct JudgingModel {
    pub verdicts: SetupVerdicts,
    seen: Vec<SeenMember>,
    is_busy: bool,
    /// Something changed while a job was under way.
    is_stale: bool,
}

/// What one server costs through one client, with what that was counted from.
#[derive(Clone, Debug)]
struct SeenMember {
    id: InspectionId,
    client: RealClient,
    offered: Offered,
    bill: Bill,
}

#[derive(Debug)]
pub struct SetupJob {
    case: SetupCase,
    /// What each member offers, in the order of the evidence's members.
    offered: Vec<(InspectionId, Option<Offered>)>,
    earlier: Vec<SeenMember>,
}

#[derive(Debug)]
pub struct JudgedSetup {
    verdicts: SetupVerdicts,
    seen: Vec<SeenMember>,
}

impl JudgingModel {
    /// What a member costs through `client`. Just after a tick it may be out of date, until counting ends.
    pub fn seen(&self, member: &MemberModel, client: RealClient) -> Option<Bill> {
        member.offered()?;
        let seen = self
            .seen
            .iter()
            .find(|it| it.id == member.id && it.client == client);
        seen.map(|it| it.bill)
    }
}

impl SetupJob {
    /// Judges the set-up and counts it through the client. It is slow, and does no I/O.
    pub fn compute(self) -> JudgedSetup {
        let members = self.case.evidence.members.iter().zip(&self.offered);
        let seen = members
            .filter_map(|(member, (id, offered))| self.seen(*id, &member.entry, offered.as_ref()?));
        JudgedSetup {
            verdicts: self.case.verdicts(),
            seen: seen.collect(),
        }
    }

    fn seen(&self, id: InspectionId, entry: &str, offered: &Offered) -> Option<SeenMember> {
        let client = self.case.evidence.client?;
        let is_same = |it: &&SeenMember| {
            it.client == client
                && Arc::ptr_eq(&it.offered.catalog, &offered.catalog)
                && Arc::ptr_eq(&it.offered.costs, &offered.costs)
        };
        let count = || {
            Bill::seen(&CountedView::of(
                client,
                &offered.catalog,
                Some(entry),
                &offered.costs,
            ))
        };
        let bill = self
            .earlier
            .iter()
            .find(is_same)
            .map_or_else(count, |it| it.bill);
        Some(SeenMember {
            id,
            client,
            offered: offered.clone(),
            bill,
        })
    }
}

pub(super) fn request(state: &mut State) {
    let model = &mut state.setup.judging;
    model.is_stale = model.is_busy;
    if !model.is_busy
        && let Some(job) = job(state)
    {
        state.setup.judging.is_busy = true;
        state.request(SetupEffect::Judge(job));
    }
}

/// The job that judges the ticked servers, or `None` until the servers are started.
fn job(state: &State) -> Option<SetupJob> {
    let model = Some(&state.setup).filter(|it| !it.members.is_empty())?;
    let lobby = state.inspection_of(model.lobby?)?;
    let members = || model.members.iter().filter(|member| member.is_on);
    let evidence = |member: &MemberModel| MemberEvidence {
        entry: member.entry.name.clone(),
        launch: member.entry.launch().map(Arc::new),
        catalog: member.offered().map(|it| Arc::clone(&it.catalog)),
    };
    let case = SetupCase {
        evidence: SetupEvidence {
            client: client(state),
            members: members().map(evidence).collect(),
            shadowed: model.declared.shadowed_launches(),
        },
        settings: Arc::clone(&lobby.evidence.settings),
        masker: masker(state),
    };
    Some(SetupJob {
        case,
        offered: members().map(|it| (it.id, it.offered().cloned())).collect(),
        earlier: model.judging.seen.clone(),
    })
}

pub(super) fn judged(state: &mut State, JudgedSetup { verdicts, seen }: JudgedSetup) {
    let model = &mut state.setup.judging;
    (model.verdicts, model.seen, model.is_busy) = (verdicts, seen, false);
    if model.is_stale {
        request(state);
    }
    rows::rebuild(&mut state.setup);
}

pub(super) fn masker(state: &State) -> JointMasker {
    let inspections = state
        .setup
        .members
        .iter()
        .filter_map(|it| state.inspection_of(it.id));
    let maskers = inspections.map(|it| it.wire.masker().clone());
    JointMasker(maskers.chain([state.setup.declared.masker()]).collect())
}

/// The set-up as it is ticked, for a report.
pub(super) fn reported(state: &State) -> Option<ReportedSetup> {
    let model = &state.setup;
    let member = |member: &MemberModel| {
        let inspection = state.inspection_of(member.id)?;
        let server = match &inspection.status {
            Status::Down(fault) => Err(fault.message.clone()),
            _ => ReportedServer::of(inspection).ok_or_else(|| msg!("setup-not-listed")),
        };
        Some((member.entry.name.clone(), member.bill(), server))
    };
    Some(ReportedSetup {
        name: model.declared.title(),
        members: model
            .members
            .iter()
            .filter(|it| it.is_on)
            .filter_map(member)
            .collect(),
        case: job(state)?.case,
        context_window: state.settings.context_window,
    })
}
