use std::collections::BTreeMap;
use std::time::Duration;

use super::{Call, CallStatus};
use crate::judge::usage::{ToolUsage, Usage};

/// Percentiles by nearest rank, so each is the duration of a real call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Latency {
    pub p50: Duration,
    pub p95: Duration,
    pub p99: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolStatistics {
    pub tool: String,
    pub calls: usize,
    /// The calls with any status but `ok` and `cancelled`. A cancellation is the operator's doing, not an error.
    pub errors: usize,
    /// Counts only the calls that were answered.
    pub latency: Option<Latency>,
}

impl Latency {
    pub fn of(durations: impl IntoIterator<Item = Duration>) -> Option<Self> {
        let mut sorted: Vec<_> = durations.into_iter().collect();
        sorted.sort_unstable();
        let at = |percent: usize| {
            let rank = (sorted.len() * percent).div_ceil(100);
            sorted.get(rank.checked_sub(1)?).copied()
        };
        Some(Self {
            p50: at(50)?,
            p95: at(95)?,
            p99: at(99)?,
        })
    }
}

impl ToolStatistics {
    /// The statistics of a recording, which also cover the calls that are no longer in memory.
    pub fn of_usage(usage: &Usage) -> Vec<Self> {
        let latency = |usage: &ToolUsage| {
            Some(Latency {
                p50: usage.percentile(50)?,
                p95: usage.percentile(95)?,
                p99: usage.percentile(99)?,
            })
        };
        let of_tool = |(tool, usage): (&str, &ToolUsage)| Self {
            tool: tool.to_owned(),
            calls: usage.calls,
            errors: usage.errors,
            latency: latency(usage),
        };
        let mut all: Vec<_> = usage.called().map(of_tool).collect();
        all.sort_by_key(|tool| std::cmp::Reverse(tool.calls));
        all
    }

    /// Rounded up, so that no error is ever shown as 0%.
    pub fn error_percent(&self) -> usize {
        (self.errors * 100).div_ceil(self.calls.max(1))
    }
}

/// The statistics of each tool, the most called first.
pub fn statistics<'a>(calls: impl IntoIterator<Item = &'a Call>) -> Vec<ToolStatistics> {
    let mut by_tool: BTreeMap<&str, Vec<&Call>> = BTreeMap::new();
    for call in calls {
        by_tool.entry(&call.tool).or_default().push(call);
    }
    let of_tool = |(tool, calls): (&str, Vec<&Call>)| {
        let errors = calls
            .iter()
            .filter(|it| !matches!(it.status, CallStatus::Ok | CallStatus::Cancelled));
        let answered = calls.iter().filter(|call| call.status.is_answered());
        ToolStatistics {
            tool: tool.to_owned(),
            calls: calls.len(),
            errors: errors.count(),
            latency: Latency::of(answered.map(|call| call.duration)),
        }
    };
    let mut all: Vec<_> = by_tool.into_iter().map(of_tool).collect();
    all.sort_by_key(|tool| std::cmp::Reverse(tool.calls));
    all
}
