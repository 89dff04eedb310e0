//! A run for a person at a terminal.

use super::reasons::reasons;
use super::{Confusion, EvalReport, EvalSummary, attempts, languages, name, own_call, score};
use crate::base::i18n::Message;
use crate::base::text::{Paint, pad, visible, width};
use crate::inspection::eval::Judged;
use crate::judge::counted_view::title;
use crate::judge::eval::{CaseChange, CaseScore, CaseState, ScoreChange, TokenUsage};
use crate::system::history::Latency;
use crate::{msg, t};

const WIDEST_NAME: usize = 48;

impl EvalReport<'_> {
    pub fn text(&self, paint: Paint) -> String {
        let sections = [
            self.case_lines(paint),
            self.confusion_lines(paint),
            self.change_lines(paint),
            self.closing_lines(paint),
        ];
        let sections = sections.iter().filter(|lines| !lines.is_empty());
        let sections: Vec<_> = sections.map(|lines| lines.join("\n")).collect();
        sections.join("\n\n")
    }

    fn case_lines(&self, paint: Paint) -> Vec<String> {
        let cases = &self.run.cases;
        let names: Vec<_> = cases
            .iter()
            .map(|it| visible(&name(it)).into_owned())
            .collect();
        let widest = names.iter().map(|name| width(name)).max();
        let columns = widest.unwrap_or(0).min(WIDEST_NAME);
        let mut lines = Vec::new();
        for (judged, name) in cases.iter().zip(names) {
            let mark = match score(judged).state {
                CaseState::Passed => paint.good("✓"),
                CaseState::Failed => paint.error("✗"),
                CaseState::NotRun => paint.warning("?"),
            };
            lines.push(match self.measure(judged) {
                Some(measure) => {
                    let name = pad(&name, columns.max(width(&name)));
                    format!("{mark} {name}  {}", paint.dim(measure))
                }
                None => format!("{mark} {name}"),
            });
            let reasons = reasons(judged, self.locale);
            lines.extend(reasons.iter().map(|reason| format!("    {reason}")));
        }
        lines
    }

    fn measure(&self, judged: &Judged) -> Option<String> {
        let Some(rate) = self.rate(judged) else {
            let call = own_call(judged)?;
            let tokens = msg!("unit-tokens", count = call.tokens.result);
            return Some(t!(
                self.locale,
                "viewer-measure",
                duration = call.duration,
                tokens = tokens
            ));
        };
        let languages = languages(judged).into_iter();
        let languages =
            languages.map(|(tag, (runs, passes))| format!("{} {passes}/{runs}", visible(tag)));
        let is_graded = attempts(judged).iter().any(|it| !it.grades.is_empty());
        let mark = is_graded.then(|| t!(self.locale, "grade-mark"));
        let words: Vec<_> = std::iter::once(rate).chain(languages).chain(mark).collect();
        Some(words.join(" · "))
    }

    fn confusion_lines(&self, paint: Paint) -> Vec<String> {
        let tool = |name: Option<&str>| name.map_or(msg!("eval-no-tool"), Message::verbatim);
        let line = |Confusion {
                        expected,
                        picked,
                        runs,
                    }| {
            let (expected, picked) = (tool(expected), tool(picked));
            format!(
                "  {}",
                t!(
                    self.locale,
                    "eval-confusion",
                    picked = picked,
                    expected = expected,
                    count = runs
                )
            )
        };
        let mut lines: Vec<_> = self.confusions().into_iter().map(line).collect();
        if !lines.is_empty() {
            lines.insert(0, paint.strong(t!(self.locale, "eval-confusions")));
        }
        lines
    }

    fn change_lines(&self, paint: Paint) -> Vec<String> {
        let Some(changes) = self.changes() else {
            return Vec::new();
        };
        let side = |score: Option<CaseScore>| match score {
            None => t!(self.locale, "eval-absent"),
            Some(score) if score.state == CaseState::NotRun => t!(self.locale, "eval-unjudged"),
            Some(CaseScore { runs, passes, .. }) => format!("{passes}/{runs}"),
        };
        let line = |CaseChange {
                        id,
                        change,
                        before,
                        after,
                    }: &CaseChange| {
            let mark = match change {
                ScoreChange::Better => paint.good("↑"),
                ScoreChange::Worse => paint.error("↓"),
                ScoreChange::Unjudged => paint.warning("?"),
                ScoreChange::Added => paint.dim("+"),
                ScoreChange::Removed => paint.dim("-"),
            };
            format!(
                "  {mark} {}  {} → {}",
                visible(id),
                side(*before),
                side(*after)
            )
        };
        let heading = paint.strong(t!(self.locale, "eval-changes", count = changes.len()));
        std::iter::once(heading)
            .chain(changes.iter().map(line))
            .collect()
    }

    fn closing_lines(&self, paint: Paint) -> Vec<String> {
        let locale = self.locale;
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
        let mut lines = vec![paint.strong(summary)];
        if self.is_interrupted {
            lines.push(paint.warning(t!(locale, "eval-partial")));
        }
        if let Some(Latency { p50, p95, p99 }) = self.latency() {
            lines.push(t!(
                locale,
                "history-latency",
                p50 = p50,
                p95 = p95,
                p99 = p99
            ));
        }
        let Some(prompting) = &self.run.prompting else {
            return lines;
        };
        if let Some(client) = prompting.offer.source.client {
            lines.push(t!(locale, "eval-seen-as", client = title(client)));
        }
        let model = &prompting.client.endpoint.name;
        if let Some(TokenUsage { input, output }) = self.usage(|it| it.usage) {
            lines.push(t!(
                locale,
                "eval-usage",
                model = model,
                input = input,
                output = output
            ));
        }
        if let Some(TokenUsage { input, output }) = self.usage(|it| it.grading_usage) {
            lines.push(t!(
                locale,
                "eval-grading-usage",
                input = input,
                output = output
            ));
        }
        lines
    }
}
