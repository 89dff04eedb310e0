use crate::judge::rules::evidence::{Gate, Project, Publication};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-17",
    kinds: &[RuleKind::Static, RuleKind::Gate],
    parts: &[
        RulePart::convention(&[Clause::project(lock_file)]),
        RulePart::convention(&[Clause::gate(provenance)]),
    ],
};

fn lock_file(_: &Evidence, project: &Project) -> Outcome {
    if project.has_lock_file {
        return Outcome::holds();
    }
    project.lacks(Finding::new(msg!("rule-c-17-no-lock")).fix(msg!("rule-c-17-fix-lock")))
}

fn provenance(_: &Evidence, gate: &Gate) -> Outcome {
    let Publication {
        registry,
        version,
        release,
        ..
    } = match &gate.publication {
        Ok(publication) => publication,
        Err(cause) => return Outcome::unjudged(cause.clone()),
    };
    match release {
        None => Outcome::unjudged(msg!("rule-c-17-unpublished", version = version)),
        Some(release) if release.has_provenance => Outcome::holds(),
        Some(_) => {
            let message = msg!(
                "rule-c-17-no-provenance",
                registry = *registry,
                version = version
            );
            Finding::new(message)
                .fix(msg!("rule-c-17-fix-provenance"))
                .into()
        }
    }
}
