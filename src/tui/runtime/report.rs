use super::Runtime;
use crate::base::i18n::Message;
use crate::judge::rules::{Evidence, Level};
use crate::report::{MemberReport, Report, SetupReport, TextLayout};
use crate::sources::project;
use crate::system::overwriting::check_kind;
use crate::system::storage::{self, Access};
use crate::tui;
use crate::tui::features::report::{ReportEffect, ReportEvent};
use crate::tui::report_subject::{ReportSubject, ReportedServer};

pub fn execute(runtime: &mut Runtime, effect: ReportEffect) {
    let protected = runtime.protected();
    runtime.store(move || {
        let path = &effect.path;
        let allowed = protected
            .check(path)
            .and_then(|()| check_kind(path, |_| false));
        tui::Event::Report(match allowed {
            Err(refusal) => ReportEvent::Written(Err(refusal)),
            Ok(()) if path.exists() && !effect.may_replace => ReportEvent::Exists(effect.path),
            Ok(()) => ReportEvent::Written(write(&effect).map(|()| effect.path)),
        })
    });
}

fn write(effect: &ReportEffect) -> Result<(), Message> {
    let (format, layout) = (effect.format, TextLayout::default());
    let text = match &effect.subject {
        ReportSubject::Server(server) => {
            report(server, &located(server), effect).write(format, layout)?
        }
        ReportSubject::Setup(setup) => {
            let servers = setup.members.iter().map(|(.., server)| server.as_ref());
            let located: Vec<_> = servers
                .map(|it| it.map(|server| (server, located(server))))
                .collect();
            let members = setup
                .members
                .iter()
                .zip(&located)
                .map(|((entry, bill, _), located)| MemberReport {
                    entry,
                    bill: *bill,
                    report: match located {
                        Ok((server, evidence)) => Ok(report(server, evidence, effect)),
                        Err(cause) => Err(Message::clone(cause)),
                    },
                });
            let report = SetupReport {
                name: setup.name.clone(),
                members: members.collect(),
                verdicts: &setup.case.verdicts(),
                masker: &setup.case.masker,
                locale: &effect.locale,
                context_window: setup.context_window,
                time: effect.time,
            };
            report.write(format, layout)?
        }
    };
    storage::write_atomically(&effect.path, text.as_bytes(), Access::Shared)
}

/// The server's evidence, with the file that stands for the server filled in.
fn located(server: &ReportedServer) -> Evidence {
    let mut evidence = Evidence::clone(&server.analysis.evidence);
    evidence.server_file = Some(project::server_file(evidence.launch.as_deref(), None));
    evidence
}

fn report<'a>(
    server: &'a ReportedServer,
    evidence: &'a Evidence,
    effect: &'a ReportEffect,
) -> Report<'a> {
    Report {
        evidence,
        verdicts: &server.analysis.verdicts,
        log: &server.log,
        locale: &effect.locale,
        own_translations: &server.own_translations,
        level: Level::Convention,
        time: effect.time,
    }
}
