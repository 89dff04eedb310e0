//! SARIF 2.1.0. A finding is a result; a rule that could not be judged is a notification, and so are a
//! tap's summary and a sandbox's acts.

mod fingerprint;
mod repository;
pub mod setup;

use serde::Serialize;

use super::Report;
use crate::base::i18n::Locale;
use crate::judge::rules::{self, FileLine, Level, PlacedFinding, RuleState, RuleVerdict};
use crate::t;
use fingerprint::Fingerprints;

const VERSION: &str = "2.1.0";
const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Serialize)]
pub struct SarifLog {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [SarifRun; 1],
}

#[derive(Serialize)]
struct SarifRun {
    tool: SarifTool,
    language: String,
    invocations: [Invocation; 1],
    results: Vec<SarifResult>,
    properties: RunProperties,
}

#[derive(Serialize)]
struct RunProperties {
    /// Waived findings stay out of the results, since GitHub opens an alert even for a suppressed one.
    waived: Vec<SarifResult>,
}

#[derive(Serialize)]
struct SarifTool {
    driver: SarifDriver,
}

#[derive(Serialize)]
struct SarifDriver {
    name: &'static str,
    version: &'static str,
    rules: Vec<SarifRule>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRule {
    id: &'static str,
    short_description: SarifText,
    full_description: SarifText,
    help: SarifText,
    default_configuration: Configuration,
    properties: Properties,
}

#[derive(Serialize)]
struct Configuration {
    level: &'static str,
}

#[derive(Serialize)]
struct Properties {
    state: RuleState,
}

#[derive(Serialize)]
struct SarifText {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    tool_execution_notifications: Vec<Notification>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Notification {
    level: &'static str,
    message: SarifText,
    #[serde(skip_serializing_if = "Option::is_none")]
    associated_rule: Option<SarifReference>,
    /// Says which account a notification holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    descriptor: Option<SarifReference>,
}

#[derive(Serialize)]
struct SarifReference {
    id: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult {
    rule_id: &'static str,
    rule_index: usize,
    level: &'static str,
    message: SarifText,
    locations: [Location; 1],
    partial_fingerprints: PartialFingerprints,
    suppressions: Vec<Suppression>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PartialFingerprints {
    /// The only fingerprint that GitHub reads.
    primary_location_line_hash: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    #[serde(skip_serializing_if = "Option::is_none")]
    physical_location: Option<PhysicalLocation>,
    logical_locations: [LogicalLocation; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LogicalLocation {
    name: String,
    fully_qualified_name: String,
    kind: &'static str,
}

#[derive(Serialize)]
struct Suppression {
    kind: &'static str,
    justification: String,
}

pub fn document(report: &Report) -> SarifLog {
    SarifLog::of(run(report))
}

impl SarifLog {
    fn of(run: SarifRun) -> Self {
        Self {
            schema: SCHEMA,
            version: VERSION,
            runs: [run],
        }
    }
}

impl SarifRun {
    fn new(
        locale: &Locale,
        rules: Vec<SarifRule>,
        notifications: Vec<Notification>,
        findings: Vec<SarifResult>,
    ) -> Self {
        let (results, waived) =
            (findings.into_iter()).partition(|finding| finding.suppressions.is_empty());
        let driver = SarifDriver {
            name: env!("CARGO_PKG_NAME"),
            version: env!("CARGO_PKG_VERSION"),
            rules,
        };
        Self {
            tool: SarifTool { driver },
            language: locale.language().to_owned(),
            invocations: [Invocation {
                execution_successful: notifications.iter().all(|it| it.level != "error"),
                tool_execution_notifications: notifications,
            }],
            results,
            properties: RunProperties { waived },
        }
    }
}

fn run(report: &Report) -> SarifRun {
    let verdicts = &report.verdicts.rules;
    let mut fingerprints = Fingerprints::default();
    let findings = (verdicts.iter().enumerate())
        .flat_map(|(index, verdict)| verdict.shown_findings().map(move |found| (found, index)))
        .map(|(found, index)| finding(report, found, index, fingerprints.next(report, found)))
        .collect();
    let unjudged = verdicts
        .iter()
        .filter(|it| it.state == RuleState::CouldNotJudge);
    let describe = |it: &RuleVerdict| rule(report.locale, it.rule, it.state);
    let unjudged = unjudged.map(|it| notification(report, it));
    let notifications = unjudged.chain(accounts(report)).collect();
    SarifRun::new(
        report.locale,
        verdicts.iter().map(describe).collect(),
        notifications,
        findings,
    )
}

fn rule(locale: &Locale, rule: &rules::Rule, state: RuleState) -> SarifRule {
    let text = |message| SarifText {
        text: locale.say(&message),
    };
    SarifRule {
        id: rule.id,
        short_description: text(rule.title()),
        full_description: text(rule.reason()),
        help: text(rule.fix()),
        default_configuration: Configuration {
            level: level(rule.level()),
        },
        properties: Properties { state },
    }
}

fn notification(report: &Report, verdict: &RuleVerdict) -> Notification {
    let reason = verdict
        .reason
        .as_ref()
        .map(|it| report.say(it))
        .unwrap_or_default();
    let said = t!(
        report.locale,
        "report-pair",
        label = verdict.state.label(),
        text = reason
    );
    Notification {
        level: "note",
        message: message(&said),
        associated_rule: Some(SarifReference {
            id: verdict.rule.id,
        }),
        descriptor: None,
    }
}

fn accounts(report: &Report) -> impl Iterator<Item = Notification> {
    let notification = |level, id, text: &str| Notification {
        level,
        message: message(text),
        associated_rule: None,
        descriptor: Some(SarifReference { id }),
    };
    let lost = report.evidence.lost_calls();
    let lost = lost.map(|it| notification("error", "tap", &report.say(&it)));
    let accounts = report.plain_accounts();
    (lost.into_iter()).chain(accounts.map(move |it| notification("note", it.id, &it.text)))
}

fn finding(
    report: &Report,
    found: &PlacedFinding,
    rule_index: usize,
    fingerprint: String,
) -> SarifResult {
    let name = found
        .tool
        .map_or_else(|| report.server_title(), |it| report.tool_label(it));
    let pointer = found
        .pointer
        .as_ref()
        .filter(|_| found.frame.is_none() && found.tool.is_some());
    let logical = LogicalLocation {
        fully_qualified_name: format!("{name}{}", report.quote(pointer.map_or("", |it| it))),
        name,
        kind: if found.tool.is_some() {
            "function"
        } else {
            "module"
        },
    };
    let suppressions = found.waiver.iter().map(|reason| Suppression {
        kind: "external",
        justification: report.masked(reason),
    });
    SarifResult {
        rule_id: found.rule.id,
        rule_index,
        level: level(found.level),
        message: message(
            &[report.evidenced(found), report.remedy(found)]
                .concat()
                .join("\n"),
        ),
        locations: [Location {
            physical_location: physical(report, found),
            logical_locations: [logical],
        }],
        partial_fingerprints: PartialFingerprints {
            primary_location_line_hash: fingerprint,
        },
        suppressions: suppressions.collect(),
    }
}

/// Code hosts show a result only on a file, so a finding with no file is put on one that stands for the server.
fn physical(report: &Report, found: &PlacedFinding) -> Option<PhysicalLocation> {
    let package = || {
        let package = report.evidence.project.as_ref()?.package.read()?;
        Some(FileLine::new(package.ecosystem.package_file(), None))
    };
    let in_project = found
        .file
        .clone()
        .or_else(package)
        .map(|it| report.openable(&it));
    in_project
        .or_else(|| report.evidence.server_file.clone())
        .map(in_repository)
}

fn in_repository(FileLine { path, line }: FileLine) -> PhysicalLocation {
    let path = repository::from_root(&path).unwrap_or(path);
    PhysicalLocation {
        artifact_location: Artifact { uri: uri(&path) },
        region: Region {
            start_line: line.unwrap_or(1).max(1),
        },
    }
}

fn uri(path: &str) -> String {
    if let Ok(absolute) = url::Url::from_file_path(path) {
        return absolute.into();
    }
    let encoded = path.bytes().map(|byte| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    });
    encoded.collect()
}

/// In a SARIF message, brackets make a link and braces a placeholder.
fn message(text: &str) -> SarifText {
    let text = text
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]");
    SarifText {
        text: text.replace('{', "{{").replace('}', "}}"),
    }
}

fn level(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Convention => "note",
    }
}
