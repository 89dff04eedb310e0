//! `check --all`: each server's own verdicts, and those of the rules about the set-up.

use std::sync::Arc;

use chrono::Utc;
use futures::future::join_all;

use super::{CheckArgs, budget_exit, gather, judge, own_translations, plan, verdicts_exit};
use crate::cli::setup::{SetupMember, gravest};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format};
use crate::inspection::InspectionPlan;
use crate::judge::analysis::Analysis;
use crate::judge::offered::{Bill, Offered};
use crate::judge::rules::evidence::{MemberEvidence, SetupEvidence};
use crate::judge::rules::{Evidence, Selection, SetupVerdicts};
use crate::protocol::catalog::ListingEnd;
use crate::report::{MemberReport, Report, SetupReport, TextLayout};
use crate::sources::project;
use crate::sources::session::Options;

struct JudgedMember {
    analysis: Arc<Analysis>,
    offered: Offered,
}

pub async fn run(
    args: &CheckArgs,
    selection: &Selection,
    format: Format,
    context: &Context,
) -> CommandResult {
    let for_one = [
        &args.evidence.flags_for_one()[..],
        &[("--probe", args.live.probes())],
    ]
    .concat();
    let own_translations = own_translations(args, format, context)?;
    let mut evidence = args.evidence.read(context)?;
    // Here `--budget` limits the total, so it must not become each server's own ceiling.
    evidence.settings = Arc::new(context.settings.rules.clone());
    let setup = args.setup.resolve(&args.target, &for_one, context)?;
    let context = &setup.context;
    let options = Options {
        follows_changes: true,
        ..setup.options.clone()
    };
    let plan = plan(args, selection, format);
    let judging = setup
        .members
        .iter()
        .map(|it| judge_member(args, it, &plan, &evidence, &options));
    let judged = join_all(judging).await;
    let members = || setup.members.iter().zip(&judged);

    let joint = SetupEvidence {
        client: setup.declared.real_client(),
        members: members()
            .map(|(member, judged)| evidence_of(member, judged.as_ref().ok()))
            .collect(),
        shadowed: setup.declared.shadowed_launches(),
    };
    let verdicts = SetupVerdicts::of(&joint, selection, &evidence.settings);
    let time = Utc::now();
    let reports = members().map(|(member, judged)| MemberReport {
        entry: &member.entry.name,
        bill: judged
            .as_ref()
            .map(|it| Bill::served(&it.offered.costs))
            .unwrap_or_default(),
        report: judged
            .as_ref()
            .map_err(|it| it.message.clone())
            .map(|it| Report {
                evidence: &it.analysis.evidence,
                verdicts: &it.analysis.verdicts,
                log: &member.context.wire,
                locale: &context.locale,
                own_translations: &own_translations,
                level: selection.level,
                time,
            }),
    });
    let report = SetupReport {
        name: setup.declared.title(),
        members: reports.collect(),
        verdicts: &verdicts,
        masker: &context.joint_masker,
        locale: &context.locale,
        context_window: context.settings.context_window,
        time,
    };
    let page = TextLayout {
        paint: context.paint(),
        width: context.width(),
    };
    context.emit(&report.write(format, page)?)?;

    let total = report.members.iter().map(|it| it.bill.total()).sum();
    let exits = members().map(|(member, judged)| {
        member.conclude_reported(
            judged
                .as_ref()
                .map(|it| exit(args, &it.analysis, &member.context)),
        )
    });
    let joint = [verdicts_exit(args, verdicts.conclusion())];
    Ok(gravest(
        exits.chain(joint).chain(budget_exit(args, total, context)),
    ))
}

async fn judge_member(
    args: &CheckArgs,
    member: &SetupMember,
    plan: &InspectionPlan,
    evidence: &Evidence,
    options: &Options,
) -> Result<JudgedMember, CommandFailure> {
    let mut headless = member.begin(plan.clone(), evidence.clone(), options.clone())?;
    let evidence = &mut headless.inspection.evidence;
    evidence.server_file = Some(project::server_file(evidence.launch.as_deref(), None));
    gather(args, &mut headless, &member.context).await?;
    let analysis = judge(&mut headless, &member.context).await?;
    let offered = member
        .entry
        .offered(&analysis.evidence.catalog, &analysis.costs);
    Ok(JudgedMember { analysis, offered })
}

fn evidence_of(member: &SetupMember, judged: Option<&JudgedMember>) -> MemberEvidence {
    // Masking comes first, since a finding may cut what it quotes in the middle of a credential.
    let masked = |it: &JudgedMember| {
        member
            .context
            .joint_masker
            .catalog(&it.offered.catalog)
            .into()
    };
    MemberEvidence {
        entry: member.entry.name.clone(),
        launch: member.entry.launch().map(Arc::new),
        catalog: judged.map(masked),
    }
}

fn exit(args: &CheckArgs, analysis: &Analysis, context: &Context) -> Exit {
    if let ListingEnd::Failed(cause) = &analysis.evidence.catalog.tools.end {
        context.warn(cause);
        return Exit::Unreachable;
    }
    verdicts_exit(args, analysis.verdicts.conclusion())
}
