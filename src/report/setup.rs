//! The report on a whole set-up, and the sentences that its formats share.

use chrono::{DateTime, Utc};

use super::Report;
use crate::base::i18n::{Locale, Message};
use crate::judge::cost::share_of_window;
use crate::judge::offered::Bill;
use crate::judge::rules::{Conclusion, Level, RuleState, SetupFinding, SetupVerdicts};
use crate::msg;
use crate::protocol::wire::JointMasker;

pub struct SetupReport<'a> {
    /// The client's name, or the config's.
    pub name: String,
    pub members: Vec<MemberReport<'a>>,
    pub verdicts: &'a SetupVerdicts,
    /// Knows the credentials of every server.
    pub masker: &'a JointMasker,
    pub locale: &'a Locale,
    pub context_window: usize,
    pub time: DateTime<Utc>,
}

pub struct MemberReport<'a> {
    pub entry: &'a str,
    /// What the server costs, without the tools that are switched off.
    pub bill: Bill,
    /// The server's report, or why it could not be judged.
    pub report: Result<Report<'a>, Message>,
}

/// A server's line in the summary.
pub(super) struct MemberLine {
    pub entry: String,
    pub state: RuleState,
    pub gravest: Option<Level>,
    pub tools: String,
    pub tokens: String,
    pub verdict: String,
}

impl<'a> SetupReport<'a> {
    pub(super) fn say(&self, message: &Message) -> String {
        let mut message = message.clone();
        self.masker.variables(&mut message);
        self.locale.say(&message)
    }

    pub(super) fn entry(&self, member: &MemberReport) -> String {
        self.say(&Message::verbatim(member.entry))
    }

    pub(super) fn title(&self) -> String {
        self.say(&msg!("setup-title", name = &self.name))
    }

    pub(super) fn bill(&self) -> Bill {
        self.members.iter().map(|member| member.bill).sum()
    }

    /// `3 servers · 41 tools · 9,120 tokens · 4.6% of a context window`.
    pub(super) fn facts(&self) -> String {
        let bill = self.bill();
        let tokens = msg!("unit-tokens", count = bill.total());
        let facts = [
            msg!("setup-servers", count = self.members.len()),
            msg!("report-tools", count = bill.tool_count),
            match self.unreached() {
                0 => tokens,
                _ => msg!("setup-at-least", tokens = tokens),
            },
            share_of_window(bill.total(), self.context_window),
        ];
        facts.map(|fact| self.say(&fact)).join(" · ")
    }

    /// The servers that have verdicts of their own to show.
    pub(super) fn judged(&self) -> impl Iterator<Item = (&MemberReport<'a>, &Report<'a>)> {
        let reports = self
            .members
            .iter()
            .filter_map(|it| Some((it, it.report.as_ref().ok()?)));
        reports.filter(|(_, report)| !report.verdicts.rules.is_empty())
    }

    fn unreached(&self) -> usize {
        self.members.iter().filter(|it| it.report.is_err()).count()
    }

    pub(super) fn gravest(&self) -> Option<Level> {
        let own = self
            .judged()
            .filter_map(|(_, it)| it.verdicts.failing_level());
        own.chain(self.verdicts.failing_level()).max()
    }

    /// The set-up's verdict in one sentence. It never says that all is well while a server or a rule is unjudged.
    pub(super) fn headline(&self) -> (RuleState, String) {
        let conclusions = || self.judged().map(|(_, it)| it.verdicts.conclusion());
        let failing = conclusions().filter(|it| *it == Conclusion::Failed).count();
        let joint = self
            .verdicts
            .rules
            .iter()
            .filter_map(|it| it.failing_level())
            .count();
        let is_open = (conclusions().chain([self.verdicts.conclusion()]))
            .any(|it| it == Conclusion::Unjudged);
        let unreached = self.unreached();
        let problems = [
            (failing > 0).then(|| msg!("setup-failing-servers", count = failing)),
            (joint > 0).then(|| msg!("setup-failing-rules", count = joint)),
            (unreached > 0).then(|| msg!("setup-unreached", count = unreached)),
        ];
        let problems = msg!(
            "verbatim",
            text = problems.into_iter().flatten().collect::<Vec<_>>()
        );
        let (state, message) = match (failing + joint, unreached) {
            (1.., _) => (RuleState::NonConforming, problems),
            (0, 1..) => (RuleState::CouldNotJudge, problems),
            (0, 0) if is_open => (RuleState::CouldNotJudge, msg!("setup-unjudged")),
            (0, 0) => (RuleState::Present, msg!("setup-clean")),
        };
        (state, self.say(&message))
    }

    pub(super) fn column_headings(&self) -> [String; 4] {
        let headings = [
            msg!("setup-column-server"),
            msg!("setup-column-tools"),
            msg!("setup-column-tokens"),
            msg!("report-column-verdict"),
        ];
        headings.map(|heading| self.say(&heading))
    }

    pub(super) fn lines(&self) -> Vec<MemberLine> {
        let line = |member: &MemberReport| {
            let report = member.report.as_ref();
            let (state, verdict) = match report {
                Ok(report) if report.verdicts.rules.is_empty() => {
                    (RuleState::Absent, self.say(&msg!("setup-only-listed")))
                }
                Ok(report) => report.headline(),
                Err(cause) => (RuleState::CouldNotJudge, self.say(cause)),
            };
            let figure = |count| report.map_or("–".to_owned(), |_| self.locale.number(count));
            MemberLine {
                entry: self.entry(member),
                state,
                gravest: report.ok().and_then(|it| it.verdicts.failing_level()),
                tools: figure(member.bill.tool_count),
                tokens: figure(member.bill.total()),
                verdict,
            }
        };
        self.members.iter().map(line).collect()
    }

    /// A finding's sentence, with its waiver if it has one.
    pub(super) fn statement(&self, found: &SetupFinding) -> String {
        let said = self.say(&found.message);
        match &found.waiver {
            Some(reason) => format!(
                "{said} — {}",
                self.say(&msg!("report-waiver", reason = reason))
            ),
            None => said,
        }
    }

    pub(super) fn fix(&self, fix: Message) -> String {
        self.say(&msg!(
            "report-pair",
            label = msg!("report-label-fix"),
            text = fix
        ))
    }

    pub(super) fn made_by(&self) -> String {
        super::made_by(self.locale, self.time)
    }
}
