//! Diagnostics for a terminal: what breaks the server first, the standard's conventions apart.

mod closing;
pub mod setup;

use super::outline::{Group, OutlineEntry};
use super::{Report, TextLayout};
use crate::base::i18n::Message;
use crate::base::text::{Paint, pad, width, wrap};
use crate::judge::rules::sdk::OfferedExample;
use crate::judge::rules::{Level, PlacedFinding, RuleState};
use crate::{msg, t};

const WIDEST: usize = 120;
/// The width of a rule id such as `C-22`, and a space.
const ID_COLUMNS: usize = 5;
const MARGIN: usize = 4 + ID_COLUMNS;
/// How many names of a group are worded at most. No line can hold this many.
const MOST_NAMES: usize = 100;

/// How much of a rule is printed before the rest is counted.
#[derive(Clone, Copy)]
struct Folding {
    groups: usize,
    repeats: usize,
    leads: usize,
}

const FOLDED: Folding = Folding {
    groups: 20,
    repeats: 3,
    leads: 3,
};
const UNFOLDED: Folding = Folding {
    groups: usize::MAX,
    repeats: usize::MAX,
    leads: usize::MAX,
};

struct TextReportWriter<'a> {
    report: &'a Report<'a>,
    paint: Paint,
    width: usize,
    folding: Folding,
    has_folded: bool,
    /// Each example that was printed, with the rule that it came under.
    examples: Vec<(OfferedExample, &'static str)>,
    out: String,
}

pub fn write(report: &Report, page: TextLayout) -> String {
    let mut writer = TextReportWriter {
        report,
        paint: page.paint,
        width: page.width.min(WIDEST),
        folding: if report.verdicts.rules.len() == 1 {
            UNFOLDED
        } else {
            FOLDED
        },
        has_folded: false,
        examples: Vec::new(),
        out: String::new(),
    };
    let title = page.paint.strong(report.server_title());
    writer.line(&format!(
        "{title} {}",
        page.paint.dim(format!("· {}", report.server_facts()))
    ));
    for level in [Level::Error, Level::Warning] {
        report
            .failing(level)
            .iter()
            .for_each(|entry| writer.diagnostics(entry, level));
    }
    writer.list(
        &report.level_heading(Level::Convention),
        &report.failing(Level::Convention),
    );
    writer.list(
        &t!(report.locale, "report-heading-waived"),
        &report.waived(),
    );
    writer.attested();
    writer.unjudged();
    writer.leads();
    if let Some(table) = report.usage_table() {
        writer.line("");
        writer.line(&table.text(writer.paint, writer.width));
    }
    if let Some(account) = report.sandbox_account() {
        writer.line("");
        writer.line(&account.text(page.paint));
    }
    writer.summary();
    writer.out
}

impl TextReportWriter<'_> {
    fn diagnostics(&mut self, entry: &OutlineEntry, level: Level) {
        let (report, paint, rule) = (self.report, self.paint, entry.verdict.rule);
        let tint = |text: &str| match level {
            Level::Error => paint.error(text),
            Level::Warning | Level::Convention => paint.warning(text),
        };
        let label = format!("{}[{}]", report.say(&level.label()), rule.id);
        let label = t!(report.locale, "report-pair", label = label, text = "");
        for group in entry.groups.iter().take(self.folding.groups) {
            self.line("");
            self.hang(&label, tint, &report.say(&group.first.statement()), |it| {
                paint.strong(it)
            });
            let place = self.place(group.first);
            if !place.is_empty() {
                self.hang("  --> ", |it| paint.accent(it), &place, str::to_owned);
            }
            self.quote(group.first, 3, tint);
            self.repeats(group);
            self.note(&msg!("report-label-rule"), &report.say(&rule.title()));
            self.note(&msg!("report-label-fix"), &report.say(&group.first.fix()));
            self.example(group.first.example(), rule.id, 5);
        }
        self.more(5, entry.count_after(self.folding.groups));
    }

    fn quote(&mut self, found: &PlacedFinding, indent: usize, tint: impl Fn(&str) -> String) {
        let columns = self.width.saturating_sub(indent + 2);
        let Some(excerpt) = self.report.excerpt(found, columns) else {
            return;
        };
        let gutter = format!("{:indent$}{} ", "", self.paint.accent("|"));
        if let Some(request) = excerpt.request_line() {
            self.line(&format!("{gutter}{}", self.paint.dim(request)));
        }
        let text = excerpt.text();
        if !text.is_empty() {
            self.line(&format!("{gutter}{text}"));
        }
        if !excerpt.marked.is_empty() && (excerpt.marked != text || found.level > Level::Convention)
        {
            let (offset, mark) = (width(&excerpt.before), "^".repeat(width(&excerpt.marked)));
            self.line(&format!("{gutter}{:offset$}{}", "", tint(&mark)));
        }
    }

    /// Prints a code example. Its lines are never wrapped, so that they can be pasted.
    fn example(&mut self, example: Option<OfferedExample>, rule: &'static str, indent: usize) {
        let (Some(example), paint) = (example, self.paint) else {
            return;
        };
        let earlier = self.examples.iter().find(|(known, _)| *known == example);
        if let Some(&(_, rule)) = earlier {
            let pointer = t!(self.report.locale, "rules-example-above", rule = rule);
            return self.indented(indent, &pointer, |it| paint.dim(it));
        }
        self.examples.push((example, rule));
        self.indented(indent, &self.report.say(&example.introduction()), |it| {
            paint.dim(it)
        });
        for line in example.code().lines() {
            self.line(&format!("{:indent$}  {}", "", paint.accent(line)));
        }
    }

    fn repeats(&mut self, group: &Group) {
        for found in group.others.iter().take(self.folding.repeats) {
            let place = self.place(found);
            let is_same = found.message == group.first.message && !place.is_empty();
            let text = if is_same { place } else { self.located(found) };
            self.note(&msg!("report-label-also"), &text);
        }
        self.more(5, group.others.len().saturating_sub(self.folding.repeats));
    }

    fn note(&mut self, label: &Message, text: &str) {
        let paint = self.paint;
        let label = t!(self.report.locale, "report-pair", label = label, text = "");
        self.hang(
            &format!("   = {label}"),
            |it| paint.accent(it),
            text,
            str::to_owned,
        );
    }

    /// Lists the rules in a few lines each, however many tools fail them.
    fn list(&mut self, heading: &str, entries: &[OutlineEntry]) {
        let (report, paint) = (self.report, self.paint);
        if !entries.is_empty() {
            self.heading(heading);
        }
        for entry in entries {
            let rule = entry.verdict.rule;
            let title = report.say(&rule.title());
            let gravest = entry.groups.iter().map(|it| it.first.level).max();
            let symbol = gravest.unwrap_or_default().symbol();
            let label = format!("  {symbol} {}", pad(rule.id, ID_COLUMNS));
            self.hang(&label, |it| paint.accent(it), &title, |it| paint.strong(it));
            for (groups, fix) in entry.by_fix(self.folding.groups) {
                groups.iter().for_each(|group| self.listed_group(group));
                if groups.iter().any(|group| group.first.waiver.is_none()) {
                    let fix = msg!("report-pair", label = msg!("report-label-fix"), text = fix);
                    self.indented(MARGIN, &report.say(&fix), |it| paint.dim(it));
                    self.example(groups[0].first.example(), rule.id, MARGIN);
                }
            }
            self.more(MARGIN, entry.count_after(self.folding.groups));
        }
    }

    fn listed_group(&mut self, group: &Group) {
        let (report, paint) = (self.report, self.paint);
        if self.folding.repeats == UNFOLDED.repeats {
            for found in group.findings() {
                self.indented(MARGIN, &self.located(found), str::to_owned);
                self.quote(found, MARGIN, |it| paint.accent(it));
            }
        } else {
            self.has_folded |= !group.others.is_empty();
            let (text, count) = (self.located(group.first), group.others.len());
            let text = match self.others(group) {
                _ if count == 0 => text,
                others if others.is_empty() => {
                    t!(
                        report.locale,
                        "report-and-like-it",
                        text = text,
                        count = count
                    )
                }
                others => t!(
                    report.locale,
                    "report-and-like-it-in",
                    text = text,
                    count = count,
                    others = others
                ),
            };
            self.indented(MARGIN, &text, str::to_owned);
            // Only a frame is quoted: a definition can be looked up later, but a frame is gone with the process.
            if group.first.frame.is_some() {
                self.quote(group.first, MARGIN, |it| paint.accent(it));
            }
        }
        if let Some(reason) = &group.first.waiver {
            let waiver = report.say(&msg!("report-waiver", reason = reason.as_str()));
            self.indented(MARGIN, &waiver, |it| paint.dim(it));
        }
    }

    /// The other tools or files of a group, as far as one line goes.
    fn others(&self, group: &Group) -> String {
        let name = |found: &PlacedFinding| match (found.tool, &found.file) {
            (Some(tool), _) => Some(self.report.tool_label(tool)),
            (None, file) => Some(self.report.quote(&file.as_ref()?.to_string())),
        };
        let mut names: Vec<_> = group.findings().take(MOST_NAMES).filter_map(name).collect();
        names.dedup();
        let mut line = String::new();
        for name in names.iter().skip(1) {
            let separator = if line.is_empty() { "" } else { ", " };
            if width(&line) + width(name) > self.width.saturating_sub(2 * MARGIN) {
                return format!("{line}{separator}…");
            }
            line.extend([separator, name]);
        }
        line
    }

    fn place(&self, found: &PlacedFinding) -> String {
        let report = self.report;
        // An editor can jump to a line, but only by a path that it can open.
        report.place_with(found, |file| match file.line {
            Some(_) => report.openable(file).to_string(),
            None => file.to_string(),
        })
    }

    fn located(&self, found: &PlacedFinding) -> String {
        self.report
            .after_place(self.place(found), &found.statement())
    }

    fn more(&mut self, indent: usize, count: usize) {
        let paint = self.paint;
        if count > 0 {
            self.has_folded = true;
            let text = t!(self.report.locale, "report-more", count = count);
            self.indented(indent, &text, |it| paint.dim(it));
        }
    }

    fn heading(&mut self, text: &str) {
        self.line("");
        self.line(&self.paint.strong(text));
    }

    fn rule_line(
        &mut self,
        state: RuleState,
        id: &str,
        text: &str,
        style: impl Fn(&str) -> String,
    ) {
        let paint = self.paint;
        let label = format!("  {} {}", state.symbol(), pad(id, ID_COLUMNS));
        self.hang(&label, |it| tinted(paint, state, it), text, style);
    }

    fn indented(&mut self, indent: usize, text: &str, style: impl Fn(&str) -> String) {
        self.hang(&" ".repeat(indent), str::to_owned, text, style);
    }

    /// `text` wrapped to the right of `label`. Colour comes last, since it has no width.
    fn hang(
        &mut self,
        label: &str,
        label_style: impl Fn(&str) -> String,
        text: &str,
        style: impl Fn(&str) -> String,
    ) {
        let indent = width(label);
        for (index, line) in wrap(text, self.width.saturating_sub(indent))
            .iter()
            .enumerate()
        {
            let margin = if index == 0 {
                label_style(label)
            } else {
                " ".repeat(indent)
            };
            self.line(&format!("{margin}{}", style(line)));
        }
    }

    fn line(&mut self, text: &str) {
        self.out.extend([text, "\n"]);
    }
}

fn tinted(paint: Paint, state: RuleState, text: &str) -> String {
    match state {
        RuleState::NonConforming => paint.error(text),
        RuleState::CouldNotJudge => paint.warning(text),
        RuleState::Present => paint.good(text),
        RuleState::Absent => paint.dim(text),
    }
}
