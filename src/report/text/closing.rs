//! What follows the findings: attestations, what was not judged, leads and the summary.

use super::{MARGIN, TextReportWriter, tinted};
use crate::judge::rules::{EvidenceKind, RuleState};
use crate::report::ORDINARY_CHECK;
use crate::t;

impl TextReportWriter<'_> {
    pub(super) fn attested(&mut self) {
        let report = self.report;
        let rules = report.verdicts.rules.iter();
        let attested = rules.filter_map(|verdict| Some((verdict, verdict.attestation()?)));
        for (index, (verdict, attestation)) in attested.enumerate() {
            if index == 0 {
                self.heading(&t!(report.locale, "report-heading-attested"));
            }
            let text = report.attestation(attestation);
            self.rule_line(verdict.state, verdict.rule.id, &text, str::to_owned);
        }
    }

    pub(super) fn unjudged(&mut self) {
        let (report, paint) = (self.report, self.paint);
        for (index, (reason, ids)) in report.unjudged().into_iter().enumerate() {
            if index == 0 {
                self.heading(&t!(report.locale, "report-heading-unjudged"));
            }
            self.hang(
                "  ? ",
                |it| paint.warning(it),
                &report.say(reason),
                str::to_owned,
            );
            let rules = ids.iter().map(|id| report.waiting_rule(id, reason));
            self.indented(4, &rules.collect::<Vec<_>>().join(" "), |it| paint.dim(it));
            if *reason == EvidenceKind::Review.missing() {
                self.indented(4, &t!(report.locale, "rules-hint-attest"), |it| {
                    paint.dim(it)
                });
            }
        }
    }

    pub(super) fn leads(&mut self) {
        let report = self.report;
        let rules = report.verdicts.rules.iter();
        for (index, verdict) in rules.filter(|it| it.leads().next().is_some()).enumerate() {
            if index == 0 {
                self.heading(&t!(report.locale, "report-heading-leads"));
            }
            let title = report.say(&verdict.rule.title());
            self.rule_line(
                RuleState::CouldNotJudge,
                verdict.rule.id,
                &title,
                str::to_owned,
            );
            for (tool, lead) in verdict.leads().take(self.folding.leads) {
                let mut lead = lead.clone();
                lead.file = lead.file.map(|file| report.openable(&file));
                self.indented(MARGIN, &report.lead(tool, &lead), str::to_owned);
            }
            self.more(
                MARGIN,
                verdict.leads().count().saturating_sub(self.folding.leads),
            );
            if verdict.state == RuleState::CouldNotJudge {
                self.example(verdict.example(), verdict.rule.id, MARGIN);
            }
        }
    }

    pub(super) fn summary(&mut self) {
        let (report, paint) = (self.report, self.paint);
        let (state, headline) = report.headline();
        self.line("");
        let symbol = format!("{} ", state.symbol_at(report.verdicts.failing_level()));
        self.hang(
            &symbol,
            |it| tinted(paint, state, it),
            &headline,
            |it| paint.strong(it),
        );
        let counts = report
            .tally()
            .map(|(state, count)| report.state_count(state, count));
        self.indented(2, &counts.join(" · "), str::to_owned);
        let findings = report
            .verdicts
            .rules
            .iter()
            .flat_map(|it| it.shown_findings());
        let mut unwaived = findings.filter(|found| found.waiver.is_none());
        let blames_the_sdk = unwaived.any(|found| found.caused_by().is_some());
        let remarks = [
            report.scope(),
            self.has_folded
                .then(|| t!(report.locale, "report-hint-folded")),
            blames_the_sdk.then(|| t!(report.locale, "rules-hint-waive")),
        ];
        for remark in remarks.into_iter().flatten() {
            self.indented(2, &remark, |it| paint.dim(it));
        }
        if report.scope().is_none() && !matches!(state, RuleState::Present | RuleState::Absent) {
            self.indented(2, &t!(report.locale, "report-hint-ci"), |it| paint.dim(it));
            self.line(&format!("    {}", paint.accent(ORDINARY_CHECK)));
        }
    }
}
