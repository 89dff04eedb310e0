//! A page for a pull request or a job summary.

use super::Report;
use super::excerpt::Excerpt;
use super::outline::{Group, OutlineEntry};
use super::sandbox::SandboxAccount;
use super::usage::{USAGE_COLUMNS, UsageTable};
use crate::base::i18n::Message;
use crate::base::text::markdown_literal;
use crate::judge::rules::{Family, Level, RuleState, RuleVerdict};
use crate::msg;

/// Groups are kept short, since a comment on a pull request has room for about 65,000 characters.
const MOST_IN_A_GROUP: usize = 5;
const MOST_GROUPS: usize = 20;
const MOST_TOOLS: usize = 100;
const QUOTE_COLUMNS: usize = 100;

pub fn write(report: &Report) -> String {
    let title = msg!("report-title", server = report.server_title());
    let mut page = vec![format!("# {}", literal(report, &title))];
    page.extend(blocks(report));
    page.push(format!("*{}*\n", markdown_literal(&report.made_by())));
    page.join("\n\n")
}

/// All that lies between the title and the footer.
pub(super) fn blocks(report: &Report) -> Vec<String> {
    let (state, headline) = report.headline();
    let symbol = |state: RuleState| state.symbol_at(report.verdicts.failing_level());
    let counts = report
        .tally()
        .map(|(state, count)| format!("{} {}", symbol(state), report.state_count(state, count)));
    let mut blocks = vec![
        markdown_literal(&report.server_facts()),
        format!("**{} {}**", symbol(state), markdown_literal(&headline)),
        markdown_literal(&counts.join(" · ")),
    ];
    blocks.extend(report.scope().map(|scope| markdown_literal(&scope)));
    blocks.extend(report.usage_table().iter().flat_map(usage));
    blocks.extend(report.sandbox_account().iter().flat_map(sandbox));
    let sections = Level::ALL.map(|level| (report.level_heading(level), report.failing(level)));
    let waived = (report.say(&msg!("report-heading-waived")), report.waived());
    for (heading, entries) in sections.into_iter().chain([waived]) {
        blocks.extend((!entries.is_empty()).then(|| format!("## {}", markdown_literal(&heading))));
        blocks.extend(entries.iter().flat_map(|it| entry(report, it)));
    }
    blocks.push(format!(
        "## {}",
        literal(report, &msg!("report-heading-rules"))
    ));
    blocks.extend(Family::ALL.into_iter().filter_map(|it| family(report, it)));
    blocks
}

fn usage(table: &UsageTable) -> Vec<String> {
    let row = |tool: &str, cells: &[String]| {
        let cells: Vec<_> = cells.iter().map(|cell| markdown_literal(cell)).collect();
        format!("| {} | {} |", markdown_literal(tool), cells.join(" | "))
    };
    let mut no_calls: [String; USAGE_COLUMNS] = Default::default();
    no_calls[0].clone_from(&table.no_calls);
    let mut rows = vec![
        row(&table.tool_heading, &table.headings),
        format!("|---|{}", "--:|".repeat(USAGE_COLUMNS)),
    ];
    let lines = table.lines.iter().take(MOST_TOOLS);
    rows.extend(lines.map(|it| row(&it.tool, it.figures.as_ref().unwrap_or(&no_calls))));
    rows.extend((table.lines.len() > MOST_TOOLS).then(|| "| … |".to_owned()));
    let mut blocks = vec![format!("## {}", markdown_literal(&table.title))];
    blocks.extend(table.remarks.iter().map(|remark| markdown_literal(remark)));
    blocks.extend((!table.lines.is_empty()).then(|| rows.join("\n")));
    blocks
}

fn sandbox(account: &SandboxAccount) -> Vec<String> {
    let mut blocks = vec![
        format!("## {}", markdown_literal(&account.title)),
        markdown_literal(&account.confinement),
    ];
    for (title, lines) in account.periods.iter().take(MOST_TOOLS) {
        let items: Vec<_> = lines
            .iter()
            .map(|it| format!("- {}", markdown_literal(it)))
            .collect();
        blocks.extend([format!("### {}", markdown_literal(title)), items.join("\n")]);
    }
    blocks
}

fn literal(report: &Report, message: &Message) -> String {
    markdown_literal(&report.say(message))
}

fn entry(report: &Report, entry: &OutlineEntry) -> Vec<String> {
    let rule = entry.verdict.rule;
    let mut blocks = vec![format!(
        "### {} {}",
        rule.id,
        literal(report, &rule.title())
    )];
    for (groups, fix) in entry.by_fix(MOST_GROUPS) {
        let items: Vec<_> = groups.iter().flat_map(|it| items(report, it)).collect();
        let label = literal(report, &msg!("report-fix"));
        blocks.extend([
            items.join("\n"),
            format!("**{label}** {}", literal(report, &fix)),
        ]);
        if let Some(example) = groups[0].first.example() {
            blocks.push(literal(report, &example.introduction()));
            blocks.push(format!(
                "```{}\n{}\n```",
                example.language(),
                example.code()
            ));
        }
    }
    blocks.extend(more(report, entry.count_after(MOST_GROUPS)));
    blocks
}

fn items(report: &Report, group: &Group) -> Vec<String> {
    let waiver = group.first.waiver.as_ref().map(|reason| {
        let waiver = msg!("report-waiver", reason = reason.as_str());
        format!(" — *{}*", literal(report, &waiver))
    });
    let item = |found| {
        let located = markdown_literal(&report.located(found));
        format!("- {located}{}", waiver.as_deref().unwrap_or_default())
    };
    let mut items = vec![item(group.first)];
    items.extend(report.excerpt(group.first, QUOTE_COLUMNS).map(quote));
    items.extend(group.findings().take(MOST_IN_A_GROUP).skip(1).map(item));
    items.extend(more(report, group.count().saturating_sub(MOST_IN_A_GROUP)));
    items
}

/// Marks the excerpt with HTML tags, since `**` would not close beside a space or punctuation.
fn quote(excerpt: Excerpt) -> String {
    let request = excerpt
        .request_line()
        .map(|it| format!("{}<br>", markdown_literal(&it)));
    let [before, marked, after] =
        [excerpt.before, excerpt.marked, excerpt.after].map(|it| markdown_literal(&it));
    let marked = if marked.is_empty() {
        marked
    } else {
        format!("<ins>{marked}</ins>")
    };
    format!(
        "  > <samp>{}{before}{marked}{after}</samp>",
        request.unwrap_or_default()
    )
}

fn more(report: &Report, count: usize) -> Option<String> {
    (count > 0).then(|| format!("- {}", literal(report, &msg!("report-more", count = count))))
}

fn family(report: &Report, family: Family) -> Option<String> {
    let rules = report
        .verdicts
        .rules
        .iter()
        .filter(|it| it.rule.family() == family);
    let rows: Vec<_> = rules.map(|verdict| row(report, verdict)).collect();
    let head = [
        family.title(),
        msg!("report-column-verdict"),
        msg!("report-column-detail"),
    ];
    let head = head.map(|it| literal(report, &it)).join(" | ");
    (!rows.is_empty()).then(|| format!("| | {head} |\n|---|---|---|---|\n{}", rows.join("\n")))
}

fn row(report: &Report, verdict: &RuleVerdict) -> String {
    let (rule, state) = (verdict.rule, verdict.state);
    let count = verdict.shown_findings().count();
    let details = [
        (count > 0).then(|| report.say(&msg!("report-findings", count = count))),
        verdict.reason.as_ref().map(|reason| report.say(reason)),
        verdict.attestation().map(|it| report.attestation(it)),
    ];
    let leads = verdict
        .leads()
        .take(MOST_IN_A_GROUP)
        .map(|(tool, lead)| report.lead(tool, lead));
    let details: Vec<_> = details
        .into_iter()
        .flatten()
        .chain(leads)
        .map(|it| markdown_literal(&it))
        .collect();
    let (title, label) = (
        literal(report, &rule.title()),
        literal(report, &state.label()),
    );
    format!(
        "| {} | {title} | {} {label} | {} |",
        rule.id,
        state.symbol_at(verdict.failing_level()),
        details.join("<br>")
    )
}
