//! A set-up as JSON: each server's own report, then the rules about the set-up.

use serde::Serialize;

use super::SetupReport;
use super::json::{self, JsonReport};
use crate::judge::rules::{Level, RuleKind, RuleState, SetupFinding, SetupVerdict};
use crate::protocol::catalog::setup_snapshot::MemberJson;

#[derive(Serialize)]
pub struct SetupJson<'a> {
    format: u32,
    servers: Vec<MemberJson<'a, JsonReport<'a>>>,
    tokens: SetupTokensJson,
    rules: Vec<SetupRuleJson<'a>>,
}

#[derive(Serialize)]
struct SetupTokensJson {
    total: usize,
}

#[derive(Serialize)]
struct SetupRuleJson<'a> {
    id: &'static str,
    title: String,
    kind: &'static [RuleKind],
    state: RuleState,
    reason: Option<String>,
    findings: Vec<SetupFindingJson<'a>>,
}

#[derive(Serialize)]
struct SetupFindingJson<'a> {
    level: Level,
    servers: &'a [String],
    tools: &'a [String],
    file: Option<&'a str>,
    line: Option<usize>,
    message: String,
    fix: String,
    waived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiver: Option<&'a str>,
}

pub fn document<'a>(setup: &SetupReport<'a>) -> SetupJson<'a> {
    let servers = setup.members.iter().map(|member| {
        let report = member.report.as_ref().map(json::document);
        MemberJson::new(member.entry, report.map_err(|cause| setup.say(cause)))
    });
    SetupJson {
        format: 1,
        servers: servers.collect(),
        tokens: SetupTokensJson {
            total: setup.bill().total(),
        },
        rules: setup
            .verdicts
            .rules
            .iter()
            .map(|it| rule(setup, it))
            .collect(),
    }
}

fn rule<'a>(setup: &SetupReport, verdict: &'a SetupVerdict) -> SetupRuleJson<'a> {
    let (rule, fix) = (verdict.rule, setup.say(&verdict.rule.fix()));
    let finding = |found: &'a SetupFinding| SetupFindingJson {
        level: rule.level(),
        servers: &found.servers,
        tools: &found.tools,
        file: found.file.as_ref().map(|file| file.path.as_str()),
        line: found.file.as_ref().and_then(|file| file.line),
        message: setup.say(&found.message),
        fix: fix.clone(),
        waived: found.waiver.is_some(),
        waiver: found.waiver.as_deref(),
    };
    SetupRuleJson {
        id: rule.id,
        title: setup.say(&rule.title()),
        kind: rule.kinds,
        state: verdict.state,
        reason: verdict.reason.as_ref().map(|reason| setup.say(reason)),
        findings: verdict.findings.iter().map(finding).collect(),
    }
}
