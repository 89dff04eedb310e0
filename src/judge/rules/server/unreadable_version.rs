use crate::judge::rules::evidence::{Ask, Asks, Project};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-7",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::list(served).unless(scope::unseen_handshake),
        Clause::project(same_as_package),
        Clause::ask(before_login).unless(scope::not_http),
    ])],
};

fn version(evidence: &Evidence) -> Option<&str> {
    evidence
        .server()
        .version()
        .filter(|it| !it.trim().is_empty())
}

fn served(evidence: &Evidence) -> Outcome {
    let is_missing = version(evidence).is_none();
    Outcome::checked(is_missing.then(|| Finding::new(msg!("rule-s-7-missing"))))
}

fn same_as_package(evidence: &Evidence, project: &Project) -> Outcome {
    project.judge_package(|package| match (version(evidence), project.version()) {
        (None, _) => Outcome::unjudged(msg!("rule-c-3-no-version")),
        (_, None) => Outcome::unjudged(package.unwritten("version")),
        (Some(served), Some(own)) if served == own => Outcome::holds(),
        (Some(served), Some(own)) => {
            let message = msg!("rule-s-7-differs", served = served, package = own);
            package.locate(&package.version).finding(message).into()
        }
    })
}

fn before_login(evidence: &Evidence, asks: &Asks) -> Outcome {
    if asks.gives_version_to_anyone() {
        return Outcome::holds();
    }
    if version(evidence).is_none() {
        return Outcome::unjudged(msg!("rule-c-3-no-version"));
    }
    asks.judge_if_alive(&Ask::AnonymousHandshake, |_| {
        asks.judge(&Ask::Health, |reply| {
            let is_given = reply.result().is_some_and(|it| it["version"].is_string());
            let finding = || {
                reply
                    .finding(msg!("rule-s-7-behind-login"))
                    .fix(msg!("rule-s-7-fix-behind-login"))
            };
            Outcome::checked((!is_given).then(finding))
        })
    })
}
