use super::Runtime;
use crate::base::i18n::Message;
use crate::judge::rules::{Evidence, Level};
use crate::report::{Report, TextLayout};
use crate::sources::project;
use crate::system::overwriting::check_kind;
use crate::system::storage::{self, Access};
use crate::tui;
use crate::tui::features::report::{Effect, Event};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    let protected = runtime.protected();
    runtime.store(move || {
        let path = &effect.path;
        let allowed = protected
            .check(path)
            .and_then(|()| check_kind(path, |_| false));
        tui::Event::Report(match allowed {
            Err(refusal) => Event::Written(Err(refusal)),
            Ok(()) if path.exists() && !effect.may_replace => Event::Exists(effect.path),
            Ok(()) => Event::Written(write(&effect).map(|()| effect.path)),
        })
    });
}

fn write(effect: &Effect) -> Result<(), Message> {
    let mut evidence = Evidence::clone(&effect.analysis.evidence);
    evidence.server_file = Some(project::server_file(evidence.launch.as_deref(), None));
    let report = Report {
        evidence: &evidence,
        verdicts: &effect.analysis.verdicts,
        log: &effect.log,
        locale: &effect.locale,
        own_translations: &effect.own_translations,
        level: Level::Convention,
        time: effect.time,
    };
    let text = report.write(effect.format, TextLayout::default())?;
    storage::write_atomically(&effect.path, text.as_bytes(), Access::Shared)
}
