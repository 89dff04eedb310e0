//! A run as JSON, whose members are a contract.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::reasons::{of_attempts, reasons};
use super::{Confusion, EvalReport, EvalSummary, languages, own_call, score};
use crate::inspection::eval::Judged;
use crate::judge::eval::{Attempt, CaseChange, CaseScore, CaseState, TokenUsage, tally};
use crate::protocol::catalog::ServerIdentity;
use crate::report::seen::json::ClientJson;
use crate::system::config::model::ModelApi;

#[derive(Serialize)]
struct JsonRun<'a> {
    format: u32,
    server: ServerIdentity,
    summary: EvalSummary,
    latency_ms: Option<JsonLatency>,
    #[serde(flatten)]
    prompting: Option<JsonPrompting<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<CaseChange>>,
    cases: Vec<JsonCase<'a>>,
}

#[derive(Serialize)]
struct JsonLatency {
    p50: f64,
    p95: f64,
    p99: f64,
}

#[derive(Serialize)]
struct JsonPrompting<'a> {
    model: JsonModel<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    client: Option<ClientJson>,
    interrupted: bool,
    usage: Option<TokenUsage>,
    grading_usage: Option<TokenUsage>,
    confusions: Vec<Confusion<'a>>,
}

#[derive(Serialize)]
struct JsonModel<'a> {
    name: &'a str,
    api: ModelApi,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a str,
    tool: Option<&'a str>,
    state: CaseState,
    reasons: Vec<String>,
    duration_ms: Option<f64>,
    tokens: Option<usize>,
    #[serde(flatten)]
    prompted: Option<JsonPrompted<'a>>,
}

#[derive(Serialize)]
struct JsonPrompted<'a> {
    runs: u32,
    passes: u32,
    picked: Vec<&'a String>,
    model_judged: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    languages: BTreeMap<&'a str, JsonRate>,
    attempts: Vec<JsonAttempt<'a>>,
}

#[derive(Serialize)]
struct JsonRate {
    runs: u32,
    passes: u32,
}

#[derive(Serialize)]
struct JsonAttempt<'a> {
    language: Option<&'a str>,
    state: CaseState,
    reasons: Vec<String>,
    calls: Vec<JsonPick<'a>>,
    answer: &'a str,
    grades: Vec<JsonGrade<'a>>,
    usage: Option<TokenUsage>,
}

#[derive(Serialize)]
struct JsonPick<'a> {
    tool: &'a str,
    arguments: &'a Value,
    sent: bool,
}

#[derive(Serialize)]
struct JsonGrade<'a> {
    expectation: &'a str,
    met: Option<bool>,
    reason: &'a str,
    basis: &'static str,
}

impl EvalReport<'_> {
    pub fn json(&self, server: ServerIdentity) -> impl Serialize {
        JsonRun {
            format: 1,
            server,
            summary: self.summary(),
            latency_ms: self.latency().map(|latency| JsonLatency {
                p50: milliseconds(latency.p50),
                p95: milliseconds(latency.p95),
                p99: milliseconds(latency.p99),
            }),
            prompting: self.run.prompting.as_ref().map(|prompting| JsonPrompting {
                model: JsonModel {
                    name: &prompting.client.endpoint.name,
                    api: prompting.client.endpoint.api,
                },
                client: prompting.offer.source.client.map(Into::into),
                interrupted: self.is_interrupted,
                usage: self.usage(|it| it.usage),
                grading_usage: self.usage(|it| it.grading_usage),
                confusions: self.confusions(),
            }),
            changes: self.changes(),
            cases: self.run.cases.iter().map(|it| self.json_case(it)).collect(),
        }
    }

    fn json_case<'a>(&self, judged: &'a Judged) -> JsonCase<'a> {
        let CaseScore {
            state,
            runs,
            passes,
        } = score(judged);
        let prompted = |attempts: &'a Vec<Attempt>| {
            let picked = tally(
                attempts
                    .iter()
                    .flat_map(|it| &it.picks)
                    .map(|pick| &pick.tool),
            );
            let rate = |(language, (runs, passes))| (language, JsonRate { runs, passes });
            JsonPrompted {
                runs,
                passes,
                picked: picked.into_iter().map(|(tool, _)| tool).collect(),
                model_judged: attempts.iter().any(|it| !it.grades.is_empty()),
                languages: languages(judged).into_iter().map(rate).collect(),
                attempts: attempts.iter().map(|it| self.json_attempt(it)).collect(),
            }
        };
        JsonCase {
            id: &judged.case.id,
            tool: judged.case.tool.as_deref(),
            state,
            reasons: reasons(judged, self.locale),
            duration_ms: own_call(judged).map(|call| milliseconds(call.duration)),
            tokens: own_call(judged).map(|call| call.tokens.result),
            prompted: judged.attempts.as_ref().map(prompted),
        }
    }

    fn json_attempt<'a>(&self, attempt: &'a Attempt) -> JsonAttempt<'a> {
        let reasons = of_attempts(std::slice::from_ref(attempt));
        let calls = attempt.picks.iter().map(|pick| JsonPick {
            tool: &pick.tool,
            arguments: &pick.arguments,
            sent: pick.was_sent,
        });
        let grades = attempt.grades.iter().map(|grade| JsonGrade {
            expectation: &grade.expectation,
            met: grade.is_met,
            reason: &grade.reason,
            basis: "model-judged",
        });
        JsonAttempt {
            language: attempt.language.as_deref(),
            state: match (attempt.has_passed(), attempt.has_failed()) {
                (true, _) => CaseState::Passed,
                (_, true) => CaseState::Failed,
                _ => CaseState::NotRun,
            },
            reasons: reasons.iter().map(|it| self.locale.say(it)).collect(),
            calls: calls.collect(),
            answer: &attempt.answer,
            grades: grades.collect(),
            usage: attempt.usage,
        }
    }
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1e3
}
