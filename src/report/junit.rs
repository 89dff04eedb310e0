//! JUnit XML, for verdicts and for evals.

use super::markup::{Element, Markup, element};
use super::{Report, SetupReport};
use crate::judge::rules::{Family, RuleState, RuleVerdict, SetupVerdict};
use crate::msg;

/// The most findings listed in one failure, since CI services cut or refuse a longer one.
const MOST_FINDINGS: usize = 200;

pub struct JunitSuite {
    pub name: String,
    pub cases: Vec<JunitCase>,
    /// The text of the suite's `system-out` element.
    pub output: Option<String>,
}

pub struct JunitCase {
    pub name: String,
    pub seconds: Option<f64>,
    pub verdict: JunitVerdict,
}

pub enum JunitVerdict {
    Passed,
    /// Passed, with what a reader should know of how it was judged.
    PassedWith(String),
    Failed {
        message: String,
        details: String,
    },
    /// Skipped, with the reason. What was not checked is never written as passed.
    Skipped(String),
}

pub fn write(name: &str, suites: &[JunitSuite]) -> String {
    let cases: Vec<_> = suites.iter().flat_map(|suite| &suite.cases).collect();
    let root = counted("testsuites", name, &cases).lines(suites.iter().map(|suite| {
        let cases: Vec<_> = suite.cases.iter().collect();
        let written = cases.iter().map(|it| case(it, &suite.name));
        let output = suite.output.iter().map(|it| element("system-out").text(it));
        counted("testsuite", &suite.name, &cases).lines(written.chain(output))
    }));
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}\n")
}

fn counted(tag: &'static str, name: &str, cases: &[&JunitCase]) -> Element {
    let count =
        |is: fn(&JunitVerdict) -> bool| cases.iter().filter(|case| is(&case.verdict)).count();
    let seconds = cases
        .iter()
        .filter_map(|case| case.seconds)
        .reduce(|a, b| a + b);
    timed(element(tag).set("name", name), seconds)
        .set("tests", cases.len())
        .set(
            "failures",
            count(|it| matches!(it, JunitVerdict::Failed { .. })),
        )
        .set("errors", 0)
        .set(
            "skipped",
            count(|it| matches!(it, JunitVerdict::Skipped(_))),
        )
}

fn timed(element: Element, seconds: Option<f64>) -> Element {
    match seconds {
        Some(seconds) => element.set("time", format!("{seconds:.3}")),
        None => element,
    }
}

fn case(case: &JunitCase, suite: &str) -> Markup {
    let start = element("testcase")
        .set("classname", suite)
        .set("name", &case.name);
    let start = timed(start, case.seconds);
    match &case.verdict {
        JunitVerdict::Passed => start.empty(),
        JunitVerdict::PassedWith(details) => start.holding([element("system-out").text(details)]),
        JunitVerdict::Failed { message, details } => {
            start.holding([element("failure").set("message", message).text(details)])
        }
        JunitVerdict::Skipped(why) => {
            start.holding([element("skipped").set("message", why).empty()])
        }
    }
}

/// A suite for each family, and a case for each rule.
pub(super) fn of_report(report: &Report) -> String {
    write(&report.server_title(), &suites(report))
}

/// The rules about the set-up, then each server's suites under its name.
pub(super) fn of_setup(setup: &SetupReport) -> String {
    let case = |name, verdict| JunitCase {
        name,
        seconds: None,
        verdict,
    };
    let joint = setup.verdicts.rules.iter().map(|verdict| {
        let name = format!("{} {}", verdict.rule.id, setup.say(&verdict.rule.title()));
        case(name, setup_verdict(setup, verdict))
    });
    let mut all = vec![JunitSuite {
        name: format!(
            "{} {}",
            Family::Setup.letter(),
            setup.say(&Family::Setup.title())
        ),
        cases: joint.collect(),
        output: None,
    }];
    for member in &setup.members {
        let entry = setup.entry(member);
        match &member.report {
            Ok(report) => all.extend(suites(report).into_iter().map(|suite| JunitSuite {
                name: format!("{entry} · {}", suite.name),
                ..suite
            })),
            Err(cause) => {
                let message = setup.say(cause);
                let failed = JunitVerdict::Failed {
                    details: message.clone(),
                    message,
                };
                let cases = vec![case(setup.say(&msg!("setup-case-reached")), failed)];
                all.push(JunitSuite {
                    name: entry,
                    cases,
                    output: None,
                });
            }
        }
    }
    all.retain(|suite| !suite.cases.is_empty() || suite.output.is_some());
    write(&setup.title(), &all)
}

fn setup_verdict(setup: &SetupReport, verdict: &SetupVerdict) -> JunitVerdict {
    let failing = verdict.failing().take(MOST_FINDINGS);
    let mut lines: Vec<_> = failing.map(|found| setup.statement(found)).collect();
    if let Some(message) = lines.first().cloned() {
        lines.push(setup.fix(verdict.rule.fix()));
        return JunitVerdict::Failed {
            message,
            details: lines.join("\n"),
        };
    }
    match (verdict.findings.first(), &verdict.reason) {
        (Some(waived), _) => JunitVerdict::Skipped(setup.statement(waived)),
        (None, Some(reason)) => {
            let why = msg!("report-pair", label = verdict.state.label(), text = reason);
            JunitVerdict::Skipped(setup.say(&why))
        }
        (None, None) => JunitVerdict::Passed,
    }
}

fn suites(report: &Report) -> Vec<JunitSuite> {
    let suites = Family::ALL.map(|family| {
        let rules = report.verdicts.rules.iter();
        let cases = rules
            .filter(|it| it.rule.family() == family)
            .map(|verdict| JunitCase {
                name: format!("{} {}", verdict.rule.id, report.say(&verdict.rule.title())),
                seconds: None,
                verdict: rule_verdict(report, verdict),
            });
        JunitSuite {
            name: format!("{} {}", family.letter(), report.say(&family.title())),
            cases: cases.collect(),
            output: None,
        }
    });
    suites
        .into_iter()
        .filter(|it| !it.cases.is_empty())
        .chain(account_suites(report))
        .collect()
}

/// A suite for a tap and one for a sandbox. The first has a failed case if the server went away during a call.
fn account_suites(report: &Report) -> Vec<JunitSuite> {
    let mut lost = report.evidence.lost_calls().map(|lost| JunitCase {
        name: report.say(&msg!("usage-case-lost")),
        seconds: None,
        verdict: JunitVerdict::Failed {
            message: report.say(&lost),
            details: report.say(&lost),
        },
    });
    let suites = report.plain_accounts().map(|account| JunitSuite {
        name: account.id.to_owned(),
        cases: Vec::from_iter(lost.take()),
        output: Some(account.text),
    });
    suites.collect()
}

fn rule_verdict(report: &Report, verdict: &RuleVerdict) -> JunitVerdict {
    let failing = || {
        verdict
            .shown_findings()
            .filter(|found| found.waiver.is_none())
    };
    if let Some(first) = failing().next() {
        let shown: Vec<_> = failing().take(MOST_FINDINGS).collect();
        let mut lines = Vec::new();
        for run in shown.chunk_by(|one, next| one.fix() == next.fix()) {
            lines.extend(run.iter().flat_map(|found| report.evidenced(found)));
            lines.extend(report.remedy(run[0]));
        }
        let more = failing().count() - shown.len();
        lines.extend((more > 0).then(|| report.say(&msg!("report-more", count = more))));
        return JunitVerdict::Failed {
            message: report.located(first),
            details: lines.join("\n"),
        };
    }
    let waiver = verdict.findings().find_map(|found| found.waiver.as_ref());
    let why = match (waiver, verdict.reason.as_deref()) {
        _ if verdict.state == RuleState::Present => return JunitVerdict::Passed,
        (Some(reason), _) => msg!("report-waiver", reason = reason.as_str()),
        (None, Some(reason)) => msg!("report-pair", label = verdict.state.label(), text = reason),
        (None, None) => verdict.state.label(),
    };
    JunitVerdict::Skipped(report.say(&why))
}
