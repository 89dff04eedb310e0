use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde_json::Value;

use crate::base::text::MASK;
use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::{Log, Observed, SentRequest};
use crate::judge::rules::prelude::*;
use crate::protocol::content;
use crate::protocol::wire::Direction;

const FIELDS: [&str; 4] = ["level", "tool", "duration_ms", "request_id"];
/// How many calls of a tool are kept, since they may overlap and a log line may come after its call.
const CALLS_KEPT: usize = 4;
/// A shorter argument may be in a line by chance.
const SHORTEST_TELLING: usize = 8;

pub static RULE: Rule = Rule {
    id: "H-12",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[Clause::watch(|| {
        Box::new(Audit::default())
    })
    .per_tool()])],
};

#[derive(Default)]
struct Audit {
    tools: BTreeMap<String, Logged>,
    saw_logs: bool,
    has_gap: bool,
}

#[derive(Default)]
struct Logged {
    recent: VecDeque<Arc<SentRequest>>,
    /// The frame of the last success, or else of the first reply.
    answered: Option<u64>,
    /// Successes are counted because an SDK refuses invalid arguments before the server's own code can log them.
    successes: usize,
    lines: usize,
    incomplete: Option<Finding>,
    raw: Option<Finding>,
}

impl Audit {
    fn read(&mut self, observed: &Observed, log: &Log) {
        self.saw_logs = true;
        let spelled = log.json.and_then(Value::as_str).and_then(content::json_in);
        let Some(line) = spelled.as_ref().or(log.json) else {
            return;
        };
        let Some(logged) = line["tool"]
            .as_str()
            .and_then(|tool| self.tools.get_mut(tool))
        else {
            return;
        };
        // A log message has its level beside its data.
        let has = |field: &str| line.get(field).or(observed.params().get(field)).is_some();
        let missing: Vec<_> = FIELDS.into_iter().filter(|field| !has(field)).collect();
        if missing.is_empty() {
            logged.lines += 1;
        } else if logged.incomplete.is_none() {
            logged.incomplete = Some(observed.finding(msg!("rule-h-12-lacks", fields = missing)));
        }
        let mut calls = logged.recent.iter().map(|call| &call.params["arguments"]);
        if logged.raw.is_none() && calls.any(|arguments| holds(line, arguments)) {
            logged.raw = Some(observed.finding(msg!("rule-h-12-raw")));
        }
    }
}

fn holds(line: &Value, arguments: &Value) -> bool {
    let members = line.as_object().into_iter().flatten();
    let others = members.filter(|(key, _)| !FIELDS.contains(&key.as_str()));
    others.map(|(_, member)| member).any(|member| {
        let text = member.to_string();
        let mut given = arguments.as_object().into_iter().flatten();
        given.any(|(name, value)| match value.as_str() {
            Some(MASK) => false,
            Some(value) if value.len() >= SHORTEST_TELLING => text.contains(value),
            _ => member.get(name) == Some(value),
        })
    })
}

impl TrafficCheck for Audit {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        self.has_gap |= observed.follows_gap;
        if let Some(log) = observed.log() {
            return self.read(observed, &log);
        }
        let Some(tool) = observed.tool().filter(|_| !observed.is_provoked) else {
            return;
        };
        let logged = self.tools.entry(tool.to_owned()).or_default();
        if let Some(call) = observed.call() {
            let has_run = call.success().is_some();
            if has_run || logged.answered.is_none() {
                logged.answered = Some(observed.frame.number);
            }
            logged.successes += usize::from(has_run);
        } else if observed.frame.direction == Direction::Sent {
            logged.recent.truncate(CALLS_KEPT - 1);
            observed
                .request
                .iter()
                .for_each(|it| logged.recent.push_front(Arc::clone(it)));
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        let outcomes = self.tools.iter().filter_map(|(tool, logged)| {
            let frame = logged.answered?;
            let is_short = logged.lines < logged.successes;
            let outcome = match is_short {
                _ if !self.saw_logs => Outcome::unjudged(msg!("rule-h-12-no-logs")),
                true if self.has_gap => Outcome::unjudged(msg!("verdict-frames-missed")),
                true => match &logged.incomplete {
                    Some(finding) => finding.clone().into(),
                    None => Finding::new(msg!("rule-h-12-no-line"))
                        .in_frame(frame)
                        .into(),
                },
                false if logged.lines == 0 => Outcome::skip(),
                false => Outcome::holds(),
            };
            let raw: Outcome = logged.raw.iter().cloned().map(Outcome::from).collect();
            Some(outcome.and(raw).for_tool_named(tool))
        });
        outcomes.collect()
    }
}
