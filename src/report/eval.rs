//! A run as text, JSON or JUnit.

use std::time::Duration;

use serde::Serialize;

use crate::base::i18n::Locale;
use crate::base::text::{Paint, pad, visible, width};
use crate::inspection::eval::Judged;
use crate::judge::eval::CaseVerdict;
use crate::protocol::catalog::ServerIdentity;
use crate::report::junit;
use crate::system::history::Latency;
use crate::{msg, t};

const WIDEST_NAME: usize = 48;

pub struct EvalReport<'a> {
    pub cases: &'a [Judged],
    pub locale: &'a Locale,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct EvalSummary {
    pub passed: usize,
    pub failed: usize,
    #[serde(rename = "not-run")]
    pub not_run: usize,
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    server: ServerIdentity,
    summary: EvalSummary,
    latency_ms: Option<JsonLatency>,
    cases: Vec<JsonCase<'a>>,
}

#[derive(Serialize)]
struct JsonLatency {
    p50: f64,
    p95: f64,
    p99: f64,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a str,
    tool: Option<&'a str>,
    state: &'static str,
    reasons: Vec<String>,
    duration_ms: Option<f64>,
    tokens: Option<usize>,
}

impl EvalReport<'_> {
    pub fn summary(&self) -> EvalSummary {
        let mut summary = EvalSummary::default();
        for judged in self.cases {
            *match judged.verdict {
                CaseVerdict::Passed => &mut summary.passed,
                CaseVerdict::Failed(_) => &mut summary.failed,
                CaseVerdict::NotRun(_) => &mut summary.not_run,
            } += 1;
        }
        summary
    }

    pub fn text(&self, paint: Paint) -> String {
        let locale = self.locale;
        let names: Vec<_> = self
            .cases
            .iter()
            .map(|it| visible(&name(it)).into_owned())
            .collect();
        let columns = names
            .iter()
            .map(|name| width(name))
            .max()
            .unwrap_or(0)
            .min(WIDEST_NAME);
        let mut lines = Vec::new();
        for (judged, name) in self.cases.iter().zip(names) {
            let mark = match judged.verdict {
                CaseVerdict::Passed => paint.good("✓"),
                CaseVerdict::Failed(_) => paint.error("✗"),
                CaseVerdict::NotRun(_) => paint.warning("?"),
            };
            lines.push(match &judged.call {
                Some(call) => {
                    let name = pad(&name, columns.max(width(&name)));
                    let tokens = msg!("unit-tokens", count = call.tokens.result);
                    let measure = t!(
                        locale,
                        "viewer-measure",
                        duration = call.duration,
                        tokens = tokens
                    );
                    format!("{mark} {name}  {}", paint.dim(measure))
                }
                None => format!("{mark} {name}"),
            });
            lines.extend(
                self.reasons(judged)
                    .iter()
                    .map(|reason| format!("    {reason}")),
            );
        }
        let EvalSummary {
            passed,
            failed,
            not_run,
        } = self.summary();
        let summary = t!(
            locale,
            "eval-summary",
            passed = passed,
            failed = failed,
            not_run = not_run
        );
        lines.extend([String::new(), paint.strong(summary)]);
        if let Some(Latency { p50, p95, p99 }) = self.latency() {
            lines.push(t!(
                locale,
                "history-latency",
                p50 = p50,
                p95 = p95,
                p99 = p99
            ));
        }
        lines.join("\n")
    }

    pub fn json(&self, server: ServerIdentity) -> impl Serialize {
        let milliseconds = |duration: Duration| duration.as_micros() as f64 / 1e3;
        let cases = self.cases.iter().map(|judged| JsonCase {
            id: &judged.case.id,
            tool: judged.case.tool.as_deref(),
            state: match judged.verdict {
                CaseVerdict::Passed => "passed",
                CaseVerdict::Failed(_) => "failed",
                CaseVerdict::NotRun(_) => "not-run",
            },
            reasons: self.reasons(judged),
            duration_ms: judged.call.as_ref().map(|call| milliseconds(call.duration)),
            tokens: judged.call.as_ref().map(|call| call.tokens.result),
        });
        Json {
            format: 1,
            server,
            summary: self.summary(),
            latency_ms: self.latency().map(|latency| JsonLatency {
                p50: milliseconds(latency.p50),
                p95: milliseconds(latency.p95),
                p99: milliseconds(latency.p99),
            }),
            cases: cases.collect(),
        }
    }

    pub fn junit(&self, server: &str) -> String {
        let case = |judged: &Judged| {
            let reasons = self.reasons(judged);
            junit::JunitCase {
                name: name(judged),
                seconds: judged.call.as_ref().map(|call| call.duration.as_secs_f64()),
                verdict: match judged.verdict {
                    CaseVerdict::Passed => junit::JunitVerdict::Passed,
                    CaseVerdict::Failed(_) => junit::JunitVerdict::Failed {
                        message: reasons.first().cloned().unwrap_or_default(),
                        details: reasons.join("\n"),
                    },
                    CaseVerdict::NotRun(_) => junit::JunitVerdict::Skipped(reasons.join("\n")),
                },
            }
        };
        let suite = junit::JunitSuite {
            name: server.to_owned(),
            cases: self.cases.iter().map(case).collect(),
        };
        junit::write("mcp-inspect eval", &[suite])
    }

    fn latency(&self) -> Option<Latency> {
        let calls = self.cases.iter().filter_map(|judged| judged.call.as_ref());
        Latency::of(
            calls
                .filter(|it| it.status.is_answered())
                .map(|it| it.duration),
        )
    }

    fn reasons(&self, judged: &Judged) -> Vec<String> {
        let locale = self.locale;
        match &judged.verdict {
            CaseVerdict::Passed if judged.case.has_prose_expectations => {
                vec![t!(locale, "eval-prose-unjudged")]
            }
            CaseVerdict::Passed => Vec::new(),
            CaseVerdict::Failed(faults) => faults.iter().map(|fault| locale.say(fault)).collect(),
            CaseVerdict::NotRun(reason) if judged.call.is_some() => vec![locale.say(reason)],
            CaseVerdict::NotRun(reason) => vec![t!(locale, "eval-not-run", reason = reason)],
        }
    }
}

fn name(Judged { case, .. }: &Judged) -> String {
    match &case.tool {
        Some(tool) if !case.id.contains(tool) => format!("{} ({tool})", case.id),
        _ => case.id.clone(),
    }
}
