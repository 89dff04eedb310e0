//! The summary of a tap: how much its client used each tool. Every format lays out the same cells.

use std::time::Duration;

use serde::Serialize;

use crate::base::i18n::{Locale, Message};
use crate::base::text::{Paint, fit, pad, visible, width, wrap};
use crate::judge::rules::evidence::Tapped;
use crate::judge::usage::UsageRow;
use crate::protocol::catalog::{Catalog, ListingEnd};
use crate::{msg, t};

pub const USAGE_COLUMNS: usize = 5;
const WIDEST_NAME: usize = 48;

/// The table of a tap's calls. Its texts are already worded, and safe to show.
pub struct UsageTable {
    pub title: String,
    pub remarks: Vec<String>,
    pub tool_heading: String,
    pub headings: [String; USAGE_COLUMNS],
    pub lines: Vec<UsageLine>,
    /// The words shown on a line that has no figures.
    pub no_calls: String,
}

pub struct UsageLine {
    pub tool: String,
    /// `None` for a tool that was never called.
    pub figures: Option<[String; USAGE_COLUMNS]>,
    pub has_errors: bool,
}

impl UsageTable {
    pub fn of(tapped: &Tapped, catalog: &Catalog, locale: &Locale) -> Self {
        let line = |row: UsageRow| {
            let usage = row.usage;
            let time = |percent| usage.percentile(percent).map(|it| locale.number(it));
            let [p50, p95] = [50, 95].map(|it| time(it).unwrap_or_else(|| "–".to_owned()));
            let [calls, errors, tokens] =
                [usage.calls, usage.errors, usage.result_tokens].map(|it| locale.number(it));
            UsageLine {
                tool: visible(&row.tool).into_owned(),
                figures: (usage.calls > 0).then_some([calls, errors, p50, p95, tokens]),
                has_errors: usage.errors > 0,
            }
        };
        let title = msg!(
            "usage-title",
            client = tapped.client_title(),
            count = tapped.connections
        );
        let say = |message: Message| locale.say(&message);
        Self {
            title: say(title),
            remarks: tapped.remarks(catalog).into_iter().map(say).collect(),
            tool_heading: t!(locale, "history-column-tool"),
            headings: [
                t!(locale, "history-column-calls"),
                t!(locale, "history-column-errors"),
                "p50".to_owned(),
                "p95".to_owned(),
                t!(locale, "usage-column-tokens"),
            ],
            lines: tapped.usage.rows(catalog).into_iter().map(line).collect(),
            no_calls: say(tapped.no_calls()),
        }
    }

    /// The headings, then each line's cells, all set in columns of the same widths.
    pub fn aligned_cells(&self) -> Vec<[String; USAGE_COLUMNS]> {
        let figures = self.lines.iter().filter_map(|line| line.figures.as_ref());
        let rows: Vec<_> = [&self.headings].into_iter().chain(figures).collect();
        let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
        let widths: [_; USAGE_COLUMNS] = std::array::from_fn(|it| widest(it).unwrap_or(0) + 2);
        let align = |row: &[String; USAGE_COLUMNS]| {
            let margin = |column: usize| " ".repeat(widths[column] - width(&row[column]));
            std::array::from_fn(|column| margin(column) + &row[column])
        };
        let lines = self.lines.iter().map(|line| line.figures.as_ref());
        let all = [Some(&self.headings)].into_iter().chain(lines);
        all.map(|row| row.map(align).unwrap_or_default()).collect()
    }

    /// The table as text, for a terminal of this width.
    pub fn text(&self, paint: Paint, columns: usize) -> String {
        let mut out = vec![paint.strong(&self.title)];
        let names = self.lines.iter().map(|line| width(&line.tool));
        let name_columns = names.fold(width(&self.tool_heading), usize::max);
        let name = |name: &str| pad(&fit(name, WIDEST_NAME), name_columns.min(WIDEST_NAME));
        let mut cells = self.aligned_cells().into_iter().map(|row| row.concat());
        let headings = name(&self.tool_heading) + &cells.next().unwrap_or_default();
        out.extend((!self.lines.is_empty()).then(|| paint.dim(headings)));
        for (line, cells) in self.lines.iter().zip(cells) {
            out.push(match line.figures {
                Some(_) => name(&line.tool) + &cells,
                None => paint.dim(format!("{}  {}", name(&line.tool), self.no_calls)),
            });
        }
        for remark in &self.remarks {
            let lines = wrap(remark, columns.saturating_sub(2)).into_iter();
            let leads = ["! "].into_iter().chain(std::iter::repeat("  "));
            out.extend(
                (leads.zip(lines)).map(|(lead, line)| paint.warning(lead.to_owned() + line)),
            );
        }
        out.join("\n")
    }
}

/// The `tap` member of the commands' JSON.
#[derive(Serialize)]
pub struct UsageJson {
    name: String,
    client: Option<TappedClientJson>,
    connections: usize,
    handshake_seen: bool,
    tools_listed: bool,
    gaps: usize,
    tools: Vec<ToolUsageJson>,
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct TappedClientJson {
    name: String,
    version: Option<String>,
}

#[derive(Serialize)]
struct ToolUsageJson {
    name: String,
    listed: bool,
    calls: usize,
    errors: usize,
    lost: usize,
    abandoned: usize,
    invalid_arguments: usize,
    open: usize,
    p50_ms: Option<f64>,
    p95_ms: Option<f64>,
    result_tokens: usize,
}

impl UsageJson {
    pub fn of(tapped: &Tapped, catalog: &Catalog, locale: &Locale) -> Self {
        let milliseconds = |duration: Duration| duration.as_micros() as f64 / 1e3;
        let tool = |row: UsageRow| ToolUsageJson {
            name: row.tool,
            listed: row.is_listed,
            calls: row.usage.calls,
            errors: row.usage.errors,
            lost: row.usage.lost,
            abandoned: row.usage.abandoned,
            invalid_arguments: row.usage.invalid,
            open: row.usage.open,
            p50_ms: row.usage.percentile(50).map(milliseconds),
            p95_ms: row.usage.percentile(95).map(milliseconds),
            result_tokens: row.usage.result_tokens,
        };
        let remarks = tapped.remarks(catalog);
        Self {
            name: tapped.name.clone(),
            client: tapped.client.clone().map(|client| TappedClientJson {
                name: client.name,
                version: client.version,
            }),
            connections: tapped.connections,
            handshake_seen: tapped.saw_handshake,
            tools_listed: catalog.tools.end != ListingEnd::NotAsked,
            gaps: tapped.gaps,
            tools: tapped.usage.rows(catalog).into_iter().map(tool).collect(),
            remarks: remarks.iter().map(|it| locale.say(it)).collect(),
        }
    }
}
