//! A set-up as a page for a pull request: the summary in sight, and each server folded.

use super::markup::element;
use super::{SetupReport, markdown};
use crate::base::text::markdown_literal;
use crate::judge::rules::{Family, SetupVerdict};
use crate::msg;

const MOST_FINDINGS: usize = 20;

pub fn write(setup: &SetupReport) -> String {
    let (state, headline) = setup.headline();
    let mut blocks = vec![
        format!("# {}", markdown_literal(&setup.title())),
        markdown_literal(&setup.facts()),
        format!(
            "**{} {}**",
            state.symbol_at(setup.gravest()),
            markdown_literal(&headline)
        ),
        table(setup),
    ];
    if !setup.verdicts.rules.is_empty() {
        blocks.push(format!(
            "## {}",
            markdown_literal(&setup.say(&Family::Setup.title()))
        ));
    }
    blocks.extend(setup.verdicts.rules.iter().flat_map(|it| rule(setup, it)));
    for (member, report) in setup.judged() {
        let title = element("summary").text(format!(
            "{} · {}",
            setup.entry(member),
            report.server_title()
        ));
        blocks.push(format!("<details>{title}"));
        blocks.extend(markdown::blocks(report));
        blocks.push("</details>".to_owned());
    }
    blocks.push(format!("*{}*\n", markdown_literal(&setup.made_by())));
    blocks.join("\n\n")
}

fn table(setup: &SetupReport) -> String {
    let row =
        |cells: [String; 4]| format!("| {} |", cells.map(|it| markdown_literal(&it)).join(" | "));
    let mut rows = vec![row(setup.column_headings()), "|---|--:|--:|---|".to_owned()];
    rows.extend(setup.lines().into_iter().map(|line| {
        let verdict = format!("{} {}", line.state.symbol_at(line.gravest), line.verdict);
        row([line.entry, line.tools, line.tokens, verdict])
    }));
    rows.join("\n")
}

fn rule(setup: &SetupReport, verdict: &SetupVerdict) -> Vec<String> {
    let say = |message| markdown_literal(&setup.say(&message));
    let rule = verdict.rule;
    let mut blocks = vec![format!(
        "**{} {}** {}",
        verdict.symbol(),
        rule.id,
        say(rule.title())
    )];
    let shown = verdict.findings.iter().take(MOST_FINDINGS);
    let mut items: Vec<_> = shown
        .map(|it| markdown_literal(&setup.statement(it)))
        .collect();
    let more = verdict.findings.len() - items.len();
    items.extend((more > 0).then(|| say(msg!("report-more", count = more))));
    items.extend(verdict.reason.clone().map(say));
    blocks.extend((!items.is_empty()).then(|| format!("- {}", items.join("\n- "))));
    let fix = verdict.failing_level().map(|_| say(rule.fix()));
    blocks.extend(fix.map(|fix| format!("**{}** {fix}", say(msg!("report-fix")))));
    blocks
}
