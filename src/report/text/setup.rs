//! A set-up in a terminal: each server, then what concerns them all, where the eye lands.

use super::{ID_COLUMNS, MARGIN, WIDEST, tinted};
use crate::base::text::{pad, width, wrap};
use crate::judge::rules::{Family, SetupVerdict};
use crate::msg;
use crate::report::{SetupReport, TextLayout};

const MOST_FINDINGS: usize = 5;

pub fn write(setup: &SetupReport, page: TextLayout) -> String {
    let page = TextLayout {
        width: page.width.min(WIDEST),
        ..page
    };
    let mut lines = Vec::new();
    for (member, report) in setup.judged() {
        lines.extend([
            page.divider(&setup.entry(member)),
            super::write(report, page),
        ]);
    }
    lines.extend([
        page.divider(&setup.title()),
        page.paint.dim(setup.facts()),
        String::new(),
    ]);
    lines.extend(table(setup, page));
    if !setup.verdicts.rules.is_empty() {
        lines.extend([
            String::new(),
            page.paint.strong(setup.say(&Family::Setup.title())),
        ]);
    }
    lines.extend(
        setup
            .verdicts
            .rules
            .iter()
            .flat_map(|it| rule(setup, it, page)),
    );
    let (state, headline) = setup.headline();
    let symbol = tinted(page.paint, state, state.symbol_at(setup.gravest()));
    lines.push(format!("\n{symbol} {}\n", page.paint.strong(headline)));
    lines.join("\n")
}

impl TextLayout {
    /// The line that opens one server's part of a joint result.
    pub fn divider(self, title: &str) -> String {
        let rest = self.width.min(WIDEST).saturating_sub(width(title) + 4);
        let [before, after] = [2, rest].map(|count| self.paint.accent("━".repeat(count)));
        format!("{before} {} {after}", self.paint.strong(title))
    }

    /// `text` wrapped to the right of `lead`, which takes `columns` on screen.
    pub fn hanging(self, lead: &str, columns: usize, text: &str) -> String {
        let lines = wrap(text, self.width.saturating_sub(columns).max(20));
        format!("{lead}{}", lines.join(&format!("\n{:columns$}", "")))
    }
}

fn table(setup: &SetupReport, page: TextLayout) -> Vec<String> {
    let ([server, tools, tokens, verdict], rows) = (setup.column_headings(), setup.lines());
    let names = rows
        .iter()
        .map(|row| width(&row.entry))
        .fold(width(&server), usize::max);
    let figures = rows
        .iter()
        .map(|row| width(&row.tokens))
        .fold(width(&tokens), usize::max);
    let cells = |name: &str, tools: &str, tokens: &str| {
        format!("{}  {tools:>6}  {tokens:>figures$}  ", pad(name, names))
    };
    let mut lines = vec![
        page.paint
            .dim(format!("  {}{verdict}", cells(&server, &tools, &tokens))),
    ];
    for row in rows {
        let symbol = tinted(page.paint, row.state, row.state.symbol_at(row.gravest));
        let cells = cells(&row.entry, &row.tools, &row.tokens);
        lines.push(page.hanging(
            &format!("{symbol} {cells}"),
            width(&cells) + 2,
            &row.verdict,
        ));
    }
    lines
}

fn rule(setup: &SetupReport, verdict: &SetupVerdict, page: TextLayout) -> Vec<String> {
    let (rule, paint) = (verdict.rule, page.paint);
    let indented = |text: &str| page.hanging(&" ".repeat(MARGIN), MARGIN, text);
    let label = format!("  {} {}", verdict.symbol(), pad(rule.id, ID_COLUMNS));
    let label = tinted(paint, verdict.state, &label);
    let mut lines = vec![page.hanging(&label, MARGIN, &setup.say(&rule.title()))];
    let bullet = format!("{:MARGIN$}· ", "");
    let most = if setup.verdicts.rules.len() == 1 {
        usize::MAX
    } else {
        MOST_FINDINGS
    };
    let shown = verdict.findings.iter().take(most);
    lines.extend(shown.map(|found| page.hanging(&bullet, MARGIN + 2, &setup.statement(found))));
    let more = verdict.findings.len().saturating_sub(most);
    let remarks = [
        (more > 0).then(|| setup.say(&msg!("setup-more", count = more, rule = rule.id))),
        verdict.reason.as_ref().map(|reason| setup.say(reason)),
        verdict.failing_level().map(|_| setup.fix(rule.fix())),
    ];
    lines.extend(remarks.iter().flatten().map(|it| paint.dim(indented(it))));
    lines
}
