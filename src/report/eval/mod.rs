//! A run as text, JSON or JUnit.

mod json;
mod reasons;
mod text;

use serde::Serialize;

use crate::base::i18n::Locale;
use crate::inspection::eval::{EvalRun, Judged};
use crate::judge::eval::{
    Attempt, CaseChange, CaseScore, CaseState, CaseVerdict, EvalBaseline, TokenUsage, tally,
};
use crate::report::junit::{self, JunitCase, JunitSuite, JunitVerdict};
use crate::system::history::{Call, Latency};
use crate::t;
use reasons::reasons;

pub struct EvalReport<'a> {
    pub run: &'a EvalRun,
    pub baseline: Option<&'a EvalBaseline>,
    pub is_interrupted: bool,
    pub locale: &'a Locale,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct EvalSummary {
    pub passed: usize,
    pub failed: usize,
    #[serde(rename = "not-run")]
    pub not_run: usize,
}

/// How often a model picked one tool in place of another. `None` stands for no tool.
#[derive(Serialize)]
struct Confusion<'a> {
    expected: Option<&'a str>,
    picked: Option<&'a str>,
    runs: usize,
}

impl EvalReport<'_> {
    pub fn summary(&self) -> EvalSummary {
        let mut summary = EvalSummary::default();
        for judged in &self.run.cases {
            *match score(judged).state {
                CaseState::Passed => &mut summary.passed,
                CaseState::Failed => &mut summary.failed,
                CaseState::NotRun => &mut summary.not_run,
            } += 1;
        }
        summary
    }

    pub fn junit(&self, server: &str) -> String {
        let case = |judged: &Judged| {
            let reasons = reasons(judged, self.locale);
            let rate = self.rate(judged).into_iter();
            let details = rate
                .chain(reasons.iter().cloned())
                .collect::<Vec<_>>()
                .join("\n");
            JunitCase {
                name: name(judged),
                seconds: own_call(judged).map(|call| call.duration.as_secs_f64()),
                verdict: match judged.verdict {
                    CaseVerdict::Passed if judged.attempts.is_some() => {
                        JunitVerdict::PassedWith(details)
                    }
                    CaseVerdict::Passed => JunitVerdict::Passed,
                    CaseVerdict::Failed(_) => JunitVerdict::Failed {
                        message: reasons.first().cloned().unwrap_or_default(),
                        details,
                    },
                    CaseVerdict::NotRun(_) => JunitVerdict::Skipped(details),
                },
            }
        };
        let suite = JunitSuite {
            name: server.to_owned(),
            cases: self.run.cases.iter().map(case).collect(),
            output: None,
        };
        junit::write("mcp-inspect eval", &[suite])
    }

    /// The share of runs that passed, for a case whose prompt was run.
    fn rate(&self, judged: &Judged) -> Option<String> {
        let CaseScore { runs, passes, .. } = score(judged);
        let rate = t!(self.locale, "eval-rate", passes = passes, runs = runs);
        (!attempts(judged).is_empty()).then_some(rate)
    }

    fn latency(&self) -> Option<Latency> {
        let calls = self.run.cases.iter().flat_map(|judged| &judged.calls);
        let answered = calls.filter(|it| it.status.is_answered());
        Latency::of(answered.map(|it| it.duration))
    }

    fn changes(&self) -> Option<Vec<CaseChange>> {
        let scores = self
            .run
            .cases
            .iter()
            .map(|it| (it.case.id.as_str(), score(it)));
        Some(self.baseline?.changes(scores))
    }

    /// The tools that the model confused, the most frequent first.
    fn confusions(&self) -> Vec<Confusion<'_>> {
        let pairs = self.run.cases.iter().flat_map(|judged| {
            let misses = attempts(judged).iter().filter_map(|it| it.instead.as_ref());
            let picked = misses.flat_map(|tools| {
                let nothing = tools.is_empty().then_some(None);
                tools.iter().map(|tool| Some(tool.as_str())).chain(nothing)
            });
            picked.map(|picked| (judged.case.tool.as_deref(), picked))
        });
        let mut counted = tally(pairs);
        counted.sort_by_key(|(_, runs)| std::cmp::Reverse(*runs));
        let confusion = |((expected, picked), runs)| Confusion {
            expected,
            picked,
            runs,
        };
        counted.into_iter().map(confusion).collect()
    }

    fn usage(&self, of: fn(&Attempt) -> Option<TokenUsage>) -> Option<TokenUsage> {
        TokenUsage::sum(self.run.cases.iter().flat_map(attempts).map(of))
    }
}

fn attempts(judged: &Judged) -> &[Attempt] {
    judged.attempts.as_deref().unwrap_or_default()
}

fn score(judged: &Judged) -> CaseScore {
    let state = match judged.verdict {
        CaseVerdict::Passed => CaseState::Passed,
        CaseVerdict::Failed(_) => CaseState::Failed,
        CaseVerdict::NotRun(_) => CaseState::NotRun,
    };
    CaseScore::new(state, judged.attempts.as_ref().map(runs_and_passes))
}

fn runs_and_passes<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> (u32, u32) {
    let count = |(runs, passes), it: &Attempt| (runs + 1, passes + u32::from(it.has_passed()));
    attempts.into_iter().fold((0, 0), count)
}

/// The runs and the passes of each language that the case names.
fn languages(judged: &Judged) -> Vec<(&str, (u32, u32))> {
    let attempts = attempts(judged);
    let named = tally(attempts.iter().filter_map(|it| it.language.as_deref()));
    let rate = |(language, _)| {
        let own = attempts
            .iter()
            .filter(|it| it.language.as_deref() == Some(language));
        (language, runs_and_passes(own))
    };
    named.into_iter().map(rate).collect()
}

/// The first call of the case's own tool.
fn own_call(judged: &Judged) -> Option<&Call> {
    (judged.calls.iter()).find(|call| Some(&call.tool) == judged.case.tool.as_ref())
}

fn name(Judged { case, .. }: &Judged) -> String {
    match &case.tool {
        Some(tool) if !case.id.contains(tool) => format!("{} ({tool})", case.id),
        _ => case.id.clone(),
    }
}
