//! Every selected rule and every finding. Names, ids and states are the same in any language.

use std::collections::HashMap;

use serde::Serialize;

use super::Report;
use super::sandbox::SandboxJson;
use super::usage::UsageJson;
use super::wording::PLAIN_QUOTE_COLUMNS;
use crate::base::i18n::Message;
use crate::judge::rules::sdk::Sdk;
use crate::judge::rules::settings::Attestation;
use crate::judge::rules::{
    EvidenceKind, Level, PlacedFinding, RuleKind, RuleState, RuleVerdict, Summary,
};
use crate::protocol::catalog::ServerIdentity;

const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct JsonReport<'a> {
    format: u32,
    server: ServerIdentity,
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    tap: Option<UsageJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sandbox: Option<SandboxJson>,
    rules: Vec<RuleJson<'a>>,
}

#[derive(Serialize)]
struct RuleJson<'a> {
    id: &'static str,
    title: String,
    kind: &'static [RuleKind],
    state: RuleState,
    reason: Option<String>,
    attested: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    attestation: Option<&'a Attestation>,
    parts: Vec<PartJson>,
    findings: Vec<FindingJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    leads: Vec<LeadJson<'a>>,
}

#[derive(Serialize)]
struct PartJson {
    title: String,
    level: Level,
    evidence: Vec<EvidenceKind>,
    state: RuleState,
    reason: Option<String>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    level: Level,
    tool: Option<String>,
    pointer: Option<String>,
    file: Option<&'a str>,
    line: Option<usize>,
    frame: Option<u64>,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Quote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caused_by: Option<Sdk>,
    fix: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<ExampleJson>,
    waived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiver: Option<&'a str>,
}

#[derive(Serialize)]
struct Quote {
    request: Option<String>,
    text: String,
}

#[derive(Serialize)]
struct ExampleJson {
    title: String,
    language: &'static str,
    code: &'static str,
}

#[derive(Serialize)]
struct LeadJson<'a> {
    tool: Option<String>,
    file: Option<&'a str>,
    line: Option<usize>,
    message: String,
}

pub fn document<'a>(report: &Report<'a>) -> JsonReport<'a> {
    let server = report.evidence.server();
    JsonReport {
        format: FORMAT,
        server: ServerIdentity {
            name: server.name().map(|name| report.masked(name)),
            version: server.version().map(|version| report.masked(version)),
            ..server.identity()
        },
        summary: report.verdicts.summary(),
        tap: (report.evidence.tapped.as_ref())
            .map(|it| UsageJson::of(it, &report.evidence.catalog, report.locale)),
        sandbox: report.sandbox_json(),
        rules: report
            .verdicts
            .rules
            .iter()
            .map(|it| rule(report, it))
            .collect(),
    }
}

fn rule<'a>(report: &Report, verdict: &'a RuleVerdict) -> RuleJson<'a> {
    let reason = |reason: Option<&Message>| reason.map(|reason| report.say(reason));
    let tool = |index: Option<usize>| Some(report.masked(report.tool_name(index?)?));
    // Each message is worded once, since thousands of tools often fail in the same words.
    let mut said = HashMap::new();
    let mut say = |message: Message| {
        let known = said.entry(message).or_insert_with_key(|it| report.say(it));
        known.clone()
    };
    let finding = |found: &'a PlacedFinding| FindingJson {
        level: found.level,
        tool: tool(found.tool),
        pointer: found.pointer.as_ref().map(|it| report.masked(it)),
        file: found.file.as_ref().map(|file| file.path.as_str()),
        line: found.file.as_ref().and_then(|file| file.line),
        frame: found.frame,
        message: say(found.description()),
        evidence: report
            .excerpt(found, PLAIN_QUOTE_COLUMNS)
            .map(|excerpt| Quote {
                text: excerpt.text(),
                request: excerpt.request,
            }),
        caused_by: found.caused_by(),
        fix: say(found.fix()),
        example: found.example().map(|example| ExampleJson {
            title: say(example.introduction()),
            language: example.language(),
            code: example.code(),
        }),
        waived: found.waiver.is_some(),
        waiver: found.waiver.as_deref().map(String::as_str),
    };
    let parts = verdict.parts.iter().map(|part| PartJson {
        title: report.say(&part.title()),
        level: part.part().level,
        evidence: part.part().sources(),
        state: part.standing.state,
        reason: reason(part.standing.reason.as_deref()),
    });
    let leads = verdict.leads().map(|(index, lead)| LeadJson {
        tool: tool(index),
        file: lead.file.as_ref().map(|file| file.path.as_str()),
        line: lead.file.as_ref().and_then(|file| file.line),
        message: report.say(&lead.message),
    });
    RuleJson {
        id: verdict.rule.id,
        title: report.say(&verdict.rule.title()),
        kind: verdict.rule.kinds,
        state: verdict.state,
        reason: reason(verdict.reason.as_deref()),
        attested: verdict.attestation().is_some(),
        attestation: verdict.attestation(),
        parts: parts.collect(),
        findings: verdict.findings().map(finding).collect(),
        leads: leads.collect(),
    }
}
