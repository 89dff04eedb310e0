//! Opening the target from a command.

mod login;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use super::{CommandFailure, Context, Exit, TargetArgs};
use crate::base::i18n::Message;
use crate::inspection::{
    Development, DriverSetup, Fault, FaultKind, Headless, Inspection, InspectionPlan, Status,
};
use crate::judge::rules::Evidence;
use crate::protocol::answer::Failure;
use crate::protocol::wire::WireLog;
use crate::sources::session::{Options, Session};
use crate::system::config::Source;
use crate::system::history::HistoryRecorder;

/// Connects, or opens the file, and gets the lists that the plan names.
pub async fn open(
    target: &TargetArgs,
    plan: InspectionPlan,
    options: Options,
    context: &Context,
) -> Result<Headless, CommandFailure> {
    let mut headless = begin(target, plan, Evidence::default(), options, context)?;
    match settle(&mut headless, context).await {
        Ok(()) => Ok(headless),
        Err(failure) => {
            headless.driver.close().await;
            Err(failure)
        }
    }
}

/// Nothing is started until the inspection is run, as [`settle`] does.
pub fn begin(
    target: &TargetArgs,
    plan: InspectionPlan,
    evidence: Evidence,
    options: Options,
    context: &Context,
) -> Result<Headless, CommandFailure> {
    let source = target.required_source(context)?;
    let wire = match &source {
        Source::Live(target) => {
            context.destinations.check_against(Some(target))?;
            context.wire.clone()
        }
        Source::File(_) | Source::Tap(_) => WireLog::new(),
    };
    let mut inspection = Inspection::new(plan, evidence, wire);
    inspection.open(source, target.launch(context)?);
    let mut setup = driver_setup(options, context);
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        let context = context.clone();
        let attend = move |prompts| drop(tokio::spawn(login::attend(prompts, context.clone())));
        setup.attend_logins = Some(Arc::new(attend));
    }
    Ok(Headless::new(inspection, setup))
}

pub fn driver_setup(options: Options, context: &Context) -> DriverSetup {
    DriverSetup {
        options,
        settings: context.settings.clone(),
        home: context.home.clone(),
        attend_logins: None,
    }
}

/// Runs the inspection until it awaits nothing more.
pub async fn settle(headless: &mut Headless, context: &Context) -> Result<(), CommandFailure> {
    settle_showing(headless, context, |_| {}).await
}

/// As [`settle`], and shows `on_progress` the inspection each time that an ask or a probe has ended.
pub async fn settle_showing(
    headless: &mut Headless,
    context: &Context,
    on_progress: impl Fn(&Inspection),
) -> Result<(), CommandFailure> {
    while let Some(development) = headless.next().await {
        match (development, &headless.inspection.status) {
            (Development::StatusChanged, Status::Down(fault)) => return Err(fault.clone().into()),
            (Development::GatheringRefused(cause), _) => return Err(cause.into()),
            (Development::GatheringAdvanced, _) => on_progress(&headless.inspection),
            (Development::Warning(problem), _) => context.warn(&problem),
            _ => {}
        }
    }
    Ok(())
}

pub fn session_of(headless: &Headless) -> Result<Session, CommandFailure> {
    Ok(headless.driver.session().ok_or(Failure::Closed)?)
}

/// Makes the recorder of the target's history. It fails before anything starts if the audit log cannot be opened.
pub fn recorder(target: &TargetArgs, context: &Context) -> Result<HistoryRecorder, Message> {
    let (target, masker) = (target.live(context)?, context.wire.masker().clone());
    let recorder = HistoryRecorder::new(&target, &context.settings, context.home.as_ref(), masker);
    recorder.check().map(|()| recorder)
}

impl From<Fault> for CommandFailure {
    fn from(fault: Fault) -> Self {
        let exit = match fault.kind {
            FaultKind::Usage => Exit::Usage,
            FaultKind::Unreachable => Exit::Unreachable,
            FaultKind::LoginNeeded => Exit::LoginNeeded,
            FaultKind::Unusable => Exit::FellShort,
        };
        Self::new(exit, fault.message).with_details(quoted(&fault.output).chain(fault.advice))
    }
}

impl From<Failure> for CommandFailure {
    fn from(failure: Failure) -> Self {
        Fault::from(failure).into()
    }
}

pub(super) fn quoted(lines: &[String]) -> impl Iterator<Item = Message> {
    lines
        .iter()
        .map(|line| Message::verbatim(format!("│ {line}")))
}
