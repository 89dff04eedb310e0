//! The sentences that several formats share. All are masked and visible.

use std::path::Path;

use super::{Excerpt, Report};
use crate::base::i18n::{Argument, Message};
use crate::base::text::fit;
use crate::judge::rules::settings::Attestation;
use crate::judge::rules::{Conclusion, FileLine, Lead, Level, PlacedFinding, RuleState};
use crate::{msg, t};

/// Names and pointers are cut to this width, since a server may make them as long as it likes.
const LONGEST_NAME: usize = 160;
/// The width of a quotation in the formats that have no page to fit.
pub(super) const PLAIN_QUOTE_COLUMNS: usize = 200;

impl Report<'_> {
    pub(super) fn say(&self, message: &Message) -> String {
        let mut message = message.clone();
        self.log.masker().variables(&mut message);
        self.locale.say(&message)
    }

    pub(super) fn masked(&self, text: &str) -> String {
        self.log.masker().text(text).into_owned()
    }

    /// Somebody else's words, on one line of bounded length.
    pub(super) fn quote(&self, text: &str) -> String {
        fit(
            &crate::base::text::visible(&self.masked(text)),
            LONGEST_NAME,
        )
        .into_owned()
    }

    /// `bookshop 1.4.0`.
    pub(super) fn server_title(&self) -> String {
        self.quote(&self.say(&self.evidence.server().title()))
    }

    /// `stdio · 2026-07-28 · 7 tools · 1,902 tokens (o200k_base)`.
    pub(super) fn server_facts(&self) -> String {
        let server = self.evidence.server();
        let tools = self.evidence.catalog.tools.entries.len();
        let mut facts = vec![
            server.transport.id().to_owned(),
            self.quote(&server.revision),
            t!(self.locale, "report-tools", count = tools),
        ];
        facts.extend(self.evidence.costs.as_ref().map(|costs| {
            let tokens = t!(self.locale, "unit-tokens", count = costs.total());
            format!("{tokens} ({})", costs.tokenizer.name())
        }));
        facts.retain(|fact| !fact.is_empty());
        facts.join(" · ")
    }

    /// The verdict in one sentence. It never says that all is well while something is unjudged.
    pub(super) fn headline(&self) -> (RuleState, String) {
        let summary = self.verdicts.summary();
        if let Some(lost) = self.evidence.lost_calls()
            && self.verdicts.conclusion() != Conclusion::Failed
        {
            return (RuleState::NonConforming, self.say(&lost));
        }
        let (state, message) = match self.verdicts.conclusion() {
            Conclusion::Failed => (RuleState::NonConforming, self.failures()),
            Conclusion::Unjudged => {
                let count = self.open_rules().count();
                (
                    RuleState::CouldNotJudge,
                    msg!("report-unjudged", count = count),
                )
            }
            Conclusion::Clean if summary.waived > 0 => (
                RuleState::Present,
                msg!("report-clean-but-waived", count = summary.waived),
            ),
            Conclusion::Clean if summary.present == 0 => {
                (RuleState::Absent, msg!("report-none-applies"))
            }
            Conclusion::Clean => (RuleState::Present, msg!("report-clean")),
        };
        (state, self.say(&message))
    }

    fn failures(&self) -> Message {
        let counts = Level::ALL.map(|level| (level, self.verdicts.failing_at(level)));
        let failing = counts.iter().filter(|(_, count)| *count > 0);
        let levels = failing.map(|(level, count)| match level {
            Level::Error => msg!("report-errors", count = *count),
            Level::Warning => msg!("report-warnings", count = *count),
            Level::Convention => msg!("report-conventions", count = *count),
        });
        let count: usize = counts.iter().map(|(_, count)| count).sum();
        msg!(
            "report-failed",
            count = count,
            levels = levels.collect::<Vec<_>>()
        )
    }

    /// How many rules are in each state, worst first.
    pub(super) fn tally(&self) -> [(RuleState, usize); 4] {
        RuleState::ALL.map(|state| {
            let rules = self.verdicts.rules.iter();
            (
                state,
                rules.filter(|verdict| verdict.state == state).count(),
            )
        })
    }

    pub(super) fn state_count(&self, state: RuleState, count: usize) -> String {
        format!(
            "{} {}",
            self.locale.number(count),
            self.counted_state(state, count)
        )
    }

    /// The name of a state, as it reads after a number of rules.
    pub(super) fn counted_state(&self, state: RuleState, count: usize) -> String {
        self.say(&match state {
            RuleState::NonConforming => msg!("report-count-non-conforming", count = count),
            RuleState::CouldNotJudge => msg!("report-count-could-not-judge", count = count),
            RuleState::Present => msg!("report-count-present", count = count),
            RuleState::Absent => state.label(),
        })
    }

    /// A sentence on which rules and levels a narrowed run judged, since a reader may not have seen its command line.
    pub(super) fn scope(&self) -> Option<String> {
        let (count, all) = (self.verdicts.rules.len(), crate::judge::rules::RULES.len());
        let level = self.level.label();
        match self.level {
            Level::Convention if count == all => None,
            Level::Convention => Some(t!(self.locale, "report-scope", count = count, all = all)),
            _ => Some(t!(
                self.locale,
                "report-scope-level",
                count = count,
                all = all,
                level = level
            )),
        }
    }

    pub(super) fn tool_name(&self, index: usize) -> Option<&str> {
        self.evidence.catalog.tools.entries.get(index)?.name()
    }

    pub(super) fn tool_label(&self, index: usize) -> String {
        match self.tool_name(index).filter(|name| !name.is_empty()) {
            Some(name) => self.quote(name),
            None => t!(self.locale, "report-unnamed-tool", position = index + 1),
        }
    }

    /// `get_book /description`, `frame 12 /result` or `README.md:40`. Empty for the whole server.
    pub(super) fn place(&self, found: &PlacedFinding) -> String {
        self.place_with(found, FileLine::to_string)
    }

    pub(super) fn place_with(
        &self,
        found: &PlacedFinding,
        path: impl Fn(&FileLine) -> String,
    ) -> String {
        let frame = found
            .frame
            .map(|it| t!(self.locale, "report-frame", number = it.to_string()));
        let pointer = found.pointer.as_ref().filter(|it| !it.is_empty());
        let pointer = pointer.filter(|_| found.tool.is_some() || !found.server_wide);
        // "LICENSE is missing" needs no place before it.
        let is_named = |file: &FileLine| {
            let mut variables = found.message.arguments.iter();
            variables.any(|(_, it)| matches!(it, Argument::Text(text) if *text == file.path))
        };
        let file = found
            .file
            .as_ref()
            .filter(|it| it.line.is_some() || !is_named(it));
        let pieces = [
            found.tool.map(|tool| self.tool_label(tool)),
            frame,
            pointer.map(|pointer| self.quote(pointer)),
            file.map(|file| self.quote(&path(file))),
        ];
        pieces.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The path that opens this file from the working folder.
    pub(super) fn openable(&self, file: &FileLine) -> FileLine {
        let launch = self.evidence.launch.as_ref();
        let is_config = launch.is_some_and(|it| it.written_in.as_ref() == Some(file));
        match &self.evidence.project {
            Some(project) if !is_config && project.root != Path::new(".") => {
                let root = project.root.to_string_lossy().replace('\\', "/");
                let root = root.trim_start_matches("./").trim_end_matches('/');
                FileLine::new(format!("{root}/{}", file.path), file.line)
            }
            _ => file.clone(),
        }
    }

    /// `T-4`, or `T-4 (get_book)` where only a few of the tools leave it unjudged for this reason.
    pub(super) fn waiting_rule(&self, id: &str, reason: &Message) -> String {
        const MOST_NAMED: usize = 3;
        let (verdict, count) = (
            self.verdicts.rule(id),
            self.evidence.catalog.tools.entries.len(),
        );
        let waiting = (0..count).filter(|tool| {
            let standing = verdict.and_then(|verdict| verdict.standing_of(*tool));
            standing.is_some_and(|it| it.reason.as_deref() == Some(reason))
        });
        let names: Vec<_> = waiting
            .take(MOST_NAMED + 1)
            .map(|it| self.tool_label(it))
            .collect();
        match names.len() {
            named @ 1..=MOST_NAMED if named < count => format!("{id} ({})", names.join(", ")),
            _ => id.to_owned(),
        }
    }

    /// A finding on one line, after its place.
    pub(super) fn located(&self, found: &PlacedFinding) -> String {
        self.after_place(self.place(found), &found.statement())
    }

    /// A finding on a few lines of plain text: its place, what was seen, and the evidence.
    pub(super) fn evidenced(&self, found: &PlacedFinding) -> Vec<String> {
        let excerpt = self.excerpt(found, PLAIN_QUOTE_COLUMNS);
        let quoted = excerpt.iter().flat_map(Excerpt::lines);
        let quoted = quoted.map(|line| format!("  | {line}"));
        std::iter::once(self.located(found)).chain(quoted).collect()
    }

    /// A finding's fix as plain text, then the example code that carries it out.
    pub(super) fn remedy(&self, found: &PlacedFinding) -> Vec<String> {
        let fix = msg!(
            "report-pair",
            label = msg!("report-label-fix"),
            text = found.fix()
        );
        let mut lines = vec![self.say(&fix)];
        if let Some(example) = found.example() {
            lines.push(self.say(&example.introduction()));
            lines.extend(example.code().lines().map(|line| format!("  {line}")));
        }
        lines
    }

    pub(super) fn lead(&self, tool: Option<usize>, lead: &Lead) -> String {
        let file = lead.file.as_ref().map(|file| self.quote(&file.to_string()));
        let place = file.or_else(|| Some(self.tool_label(tool?)));
        self.after_place(place.unwrap_or_default(), &lead.message)
    }

    pub(super) fn after_place(&self, place: String, message: &Message) -> String {
        match self.say(message) {
            said if place.is_empty() => said,
            said => t!(self.locale, "report-pair", label = place, text = said),
        }
    }

    pub(super) fn attestation(&self, attestation: &Attestation) -> String {
        let Attestation {
            by,
            date,
            version,
            note,
            ..
        } = attestation;
        self.say(&msg!(
            "report-attestation",
            by = by,
            date = date,
            version = version,
            note = note
        ))
    }

    pub(super) fn level_heading(&self, level: Level) -> String {
        self.say(&match level {
            Level::Error => msg!("report-heading-errors"),
            Level::Warning => msg!("report-heading-warnings"),
            Level::Convention => msg!("report-heading-conventions"),
        })
    }
}
