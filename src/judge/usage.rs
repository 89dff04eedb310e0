//! How much each tool was used, in room that does not grow with the number of calls.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use crate::protocol::catalog::Catalog;

/// A model can make up tool names without end. Past this many, calls of new ones are counted under an empty name.
const MOST_TOOLS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage(BTreeMap<String, ToolUsage>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolUsage {
    /// All calls, including those still open.
    pub calls: usize,
    /// Calls that got an error, or during which the server went away.
    pub errors: usize,
    /// The calls among `errors` that the client still awaited when the server died or went out of reach.
    pub lost: usize,
    /// Calls that the client cancelled, or left before their reply.
    pub abandoned: usize,
    /// Calls whose arguments break the tool's input schema.
    pub invalid: usize,
    pub open: usize,
    pub result_tokens: usize,
    /// How many of `result_tokens` are the indentation of JSON.
    pub indentation_tokens: usize,
    /// How many answered calls took each duration, cut to three significant digits.
    durations: BTreeMap<Duration, usize>,
}

/// A line of the summary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UsageRow {
    pub tool: String,
    /// False for a name that was called and is not in the list.
    pub is_listed: bool,
    pub usage: ToolUsage,
}

impl Usage {
    pub fn get(&self, tool: &str) -> Option<&ToolUsage> {
        self.0.get(tool).filter(|usage| usage.calls > 0)
    }

    pub fn entry(&mut self, tool: &str) -> &mut ToolUsage {
        let has_room = self.0.len() < MOST_TOOLS || self.0.contains_key(tool);
        let name = if has_room { tool } else { "" };
        self.0.entry(name.to_owned()).or_default()
    }

    /// The tools that were called, by name.
    pub fn called(&self) -> impl Iterator<Item = (&str, &ToolUsage)> {
        let tools = self.0.iter().map(|(name, usage)| (name.as_str(), usage));
        tools.filter(|(_, usage)| usage.calls > 0)
    }

    pub fn total(&self) -> ToolUsage {
        let mut total = ToolUsage::default();
        self.0.values().for_each(|usage| total.add(usage));
        total
    }

    pub fn add(&mut self, other: &Self) {
        for (tool, usage) in other.called() {
            self.entry(tool).add(usage);
        }
    }

    /// The usage of a connection that is no longer watched, whose open calls may end unseen.
    #[must_use]
    pub fn without_open_calls(mut self) -> Self {
        self.0.values_mut().for_each(|usage| usage.open = 0);
        self
    }

    /// Every tool that was listed or called: the most called first, then in served order.
    pub fn rows(&self, catalog: &Catalog) -> Vec<UsageRow> {
        let mut unlisted: BTreeMap<_, _> = self.called().collect();
        let mut seen = HashSet::new();
        let names = catalog.tools.entries.iter().filter_map(|tool| tool.name());
        let listed = names
            .filter(|name| seen.insert(*name))
            .map(|name| UsageRow {
                tool: name.to_owned(),
                is_listed: true,
                usage: unlisted.remove(name).cloned().unwrap_or_default(),
            });
        let mut rows: Vec<_> = listed.collect();
        rows.extend(unlisted.into_iter().map(|(name, usage)| UsageRow {
            tool: name.to_owned(),
            is_listed: false,
            usage: usage.clone(),
        }));
        rows.sort_by_key(|row| std::cmp::Reverse(row.usage.calls));
        rows
    }
}

impl ToolUsage {
    pub fn add_duration(&mut self, duration: Duration) {
        let microseconds = u64::try_from(duration.as_micros()).unwrap_or(u64::MAX);
        let step = 10_u64.pow(microseconds.max(1).ilog10().saturating_sub(2));
        let cut = Duration::from_micros(microseconds / step * step);
        *self.durations.entry(cut).or_default() += 1;
    }

    /// A percentile of the durations of answered calls, by nearest rank.
    pub fn percentile(&self, percent: usize) -> Option<Duration> {
        let rank = (self.durations.values().sum::<usize>() * percent).div_ceil(100);
        let mut passed = 0;
        let mut durations = self.durations.iter();
        let found = durations.find(|(_, count)| {
            passed += **count;
            passed >= rank
        });
        found.map(|(duration, _)| *duration)
    }

    fn add(&mut self, other: &Self) {
        self.calls += other.calls;
        self.errors += other.errors;
        self.lost += other.lost;
        self.abandoned += other.abandoned;
        self.invalid += other.invalid;
        self.open += other.open;
        self.result_tokens += other.result_tokens;
        self.indentation_tokens += other.indentation_tokens;
        for (duration, count) in &other.durations {
            *self.durations.entry(*duration).or_default() += count;
        }
    }
}
