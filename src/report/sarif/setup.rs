//! A set-up as one run, since code hosts refuse several runs of one tool in a file.

use sha2::{Digest, Sha256};

use super::{
    Location, LogicalLocation, Notification, PartialFingerprints, SarifLog, SarifReference,
    SarifResult, SarifRule, SarifRun, Suppression, in_repository, level, message, rule, run,
};
use crate::judge::rules::{RuleState, SetupFinding, SetupVerdict};
use crate::msg;
use crate::report::SetupReport;

#[derive(Default)]
struct Merged {
    rules: Vec<SarifRule>,
    notifications: Vec<Notification>,
    findings: Vec<SarifResult>,
}

pub fn document(setup: &SetupReport) -> SarifLog {
    let mut merged = Merged::default();
    for member in &setup.members {
        let entry = setup.entry(member);
        match &member.report {
            Ok(report) => merged.add_server(&entry, run(report)),
            Err(cause) => merged.notifications.push(Notification {
                level: "error",
                message: message(&format!("{entry}: {}", setup.say(cause))),
                associated_rule: None,
                descriptor: None,
            }),
        }
    }
    setup
        .verdicts
        .rules
        .iter()
        .for_each(|verdict| merged.add_verdict(setup, verdict));
    SarifLog::of(SarifRun::new(
        setup.locale,
        merged.rules,
        merged.notifications,
        merged.findings,
    ))
}

impl Merged {
    /// Gives the rule's index. A rule takes its worst state among the servers.
    fn add_rule(&mut self, rule: SarifRule) -> usize {
        let Some(index) = self.rules.iter().position(|known| known.id == rule.id) else {
            self.rules.push(rule);
            return self.rules.len() - 1;
        };
        let known = &mut self.rules[index].properties;
        known.state = known.state.max(rule.properties.state);
        index
    }

    fn add_server(&mut self, entry: &str, run: SarifRun) {
        let lead = message(&format!("{entry}: ")).text;
        let indexes: Vec<_> = (run.tool.driver.rules.into_iter())
            .map(|rule| self.add_rule(rule))
            .collect();
        for mut finding in run.results.into_iter().chain(run.properties.waived) {
            finding.rule_index = indexes[finding.rule_index];
            finding.message.text.insert_str(0, &lead);
            let [logical] = &mut finding.locations[0].logical_locations;
            logical
                .fully_qualified_name
                .insert_str(0, &format!("{entry}/"));
            // Two entries may start the same server, and their alerts must stay apart.
            let own = &finding.partial_fingerprints.primary_location_line_hash;
            finding.partial_fingerprints = fingerprint(&[entry, own]);
            self.findings.push(finding);
        }
        let [invocation] = run.invocations;
        for mut notification in invocation.tool_execution_notifications {
            notification.message.text.insert_str(0, &lead);
            self.notifications.push(notification);
        }
    }

    fn add_verdict(&mut self, setup: &SetupReport, verdict: &SetupVerdict) {
        let index = self.add_rule(rule(setup.locale, verdict.rule, verdict.state));
        let findings = verdict.findings.iter();
        self.findings
            .extend(findings.map(|found| finding(setup, verdict, found, index)));
        if let Some(reason) = verdict.reason.as_ref().filter(|_| verdict.has_unjudged()) {
            let said = msg!(
                "report-pair",
                label = RuleState::CouldNotJudge.label(),
                text = reason
            );
            self.notifications.push(Notification {
                level: "note",
                message: message(&setup.say(&said)),
                associated_rule: Some(SarifReference {
                    id: verdict.rule.id,
                }),
                descriptor: None,
            });
        }
    }
}

fn finding(
    setup: &SetupReport,
    verdict: &SetupVerdict,
    found: &SetupFinding,
    rule_index: usize,
) -> SarifResult {
    let (rule, name) = (verdict.rule, found.servers.join(", "));
    let suppressions = found.waiver.iter().map(|reason| Suppression {
        kind: "external",
        justification: reason.clone(),
    });
    SarifResult {
        rule_id: rule.id,
        rule_index,
        level: level(rule.level()),
        message: message(&format!(
            "{}\n{}",
            setup.say(&found.message),
            setup.fix(rule.fix())
        )),
        partial_fingerprints: fingerprint(&[
            rule.id,
            &found.message.id,
            &name,
            &found.tools.join(" "),
        ]),
        locations: [Location {
            physical_location: found.file.clone().map(in_repository),
            logical_locations: [LogicalLocation {
                fully_qualified_name: name.clone(),
                name,
                kind: "module",
            }],
        }],
        suppressions: suppressions.collect(),
    }
}

fn fingerprint(parts: &[&str]) -> PartialFingerprints {
    let digest = format!("{:x}", Sha256::digest(parts.join("\0")));
    PartialFingerprints {
        primary_location_line_hash: format!("{digest:.16}:1"),
    }
}
