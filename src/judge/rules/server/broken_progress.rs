use std::collections::{HashMap, VecDeque};

use chrono::{DateTime, TimeDelta, Utc};

use crate::base::i18n::Message;
use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::{Observed, task_begun};
use crate::judge::rules::prelude::*;
use crate::protocol::wire::{self, Direction, Id};

/// How long after its cancellation a reply may still come, since the two may cross on the way.
const LATEST_REPLY: TimeDelta = TimeDelta::seconds(5);
/// How long after its result progress may still come, since it may use the server's own HTTP stream.
const LATEST_PROGRESS: TimeDelta = TimeDelta::seconds(1);
const MOST_REQUESTS: usize = 1024;

pub static RULE: Rule = Rule {
    id: "S-13",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::watch(|| {
        Box::new(ProgressSeen::default())
    })])],
};

#[derive(Default)]
struct ProgressSeen {
    /// Oldest first.
    requests: VecDeque<FollowedRequest>,
    has_forgotten: bool,
    /// The first of each fault, by tool and message.
    findings: HashMap<(Option<String>, String), Finding>,
    saw_progress: bool,
    saw_call: bool,
}

struct FollowedRequest {
    frame: u64,
    connection: u32,
    id: Option<Id>,
    token: Option<Id>,
    /// The client gave the same token to another open request, so their progress is mixed.
    shares_token: bool,
    tool: Option<String>,
    reached: Option<f64>,
    answered: Option<DateTime<Utc>>,
    cancelled: Option<DateTime<Utc>>,
}

impl ProgressSeen {
    fn sent(&mut self, observed: &Observed) {
        let (frame, params) = (&observed.frame, observed.params());
        if frame.kind == wire::Kind::Request {
            if self.requests.len() >= MOST_REQUESTS {
                self.has_forgotten = self.requests.pop_front().is_some();
            }
            let token = Id::of(&params["_meta"]["progressToken"]);
            let is_twin = |it: &FollowedRequest| it.token == token && it.answered.is_none();
            let shares_token = token.is_some() && self.newest(observed, is_twin).is_some();
            self.requests.push_back(FollowedRequest {
                frame: frame.number,
                connection: frame.connection,
                id: frame.id.clone(),
                token,
                shares_token,
                tool: observed.tool().map(str::to_owned),
                reached: None,
                answered: None,
                cancelled: None,
            });
        } else if frame.method.as_deref() == Some("notifications/cancelled") {
            let id = Id::of(&params["requestId"]);
            if let Some(request) = self.newest(observed, |it| it.id == id) {
                request.cancelled = Some(frame.time);
            }
        }
    }

    fn replied(&mut self, observed: &Observed) {
        let (time, number) = (
            observed.frame.time,
            observed.frame.answers.map(|it| it.request),
        );
        let Some(request) = self.newest(observed, |it| Some(it.frame) == number) else {
            return;
        };
        // A task keeps its token for as long as it runs.
        request.answered = observed
            .result()
            .and_then(task_begun)
            .is_none()
            .then_some(time);
        let Some(delay) = request.cancelled.map(|cancelled| time - cancelled) else {
            return;
        };
        if delay > LATEST_REPLY {
            let tool = request.tool.clone();
            let after = delay.to_std().unwrap_or_default();
            self.find(observed, tool, msg!("rule-s-13-late-reply", after = after));
        }
    }

    fn progressed(&mut self, observed: &Observed) {
        self.saw_progress = true;
        let (frame, params) = (&observed.frame, observed.params());
        let token = Id::of(&params["progressToken"]);
        let Some(request) = self.newest(observed, |it| token.is_some() && it.token == token) else {
            if !self.has_forgotten && !observed.follows_gap {
                self.find(observed, None, msg!("rule-s-13-unknown-token"));
            }
            return;
        };
        let is_apart = frame.http.as_ref().is_some_and(|it| it.method == "GET");
        let is_late = |answered| !is_apart || frame.time - answered > LATEST_PROGRESS;
        let now = params["progress"].as_f64();
        let before = std::mem::replace(&mut request.reached, now);
        let message = match before.zip(now) {
            _ if request.shares_token => return,
            _ if request.answered.is_some_and(is_late) => msg!("rule-s-13-after-result"),
            Some((from, to)) if to < from => {
                msg!(
                    "rule-s-13-falls",
                    from = from.to_string(),
                    to = to.to_string()
                )
            }
            _ => return,
        };
        let tool = request.tool.clone();
        self.find(observed, tool, message);
    }

    fn newest(
        &mut self,
        observed: &Observed,
        is_it: impl Fn(&FollowedRequest) -> bool,
    ) -> Option<&mut FollowedRequest> {
        let mut requests = self.requests.iter_mut().rev();
        requests.find(|it| it.connection == observed.frame.connection && is_it(it))
    }

    fn find(&mut self, observed: &Observed, tool: Option<String>, message: Message) {
        let entry = self.findings.entry((tool, message.id.to_string()));
        entry.or_insert_with(|| observed.finding(message));
    }
}

impl TrafficCheck for ProgressSeen {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        if observed.frame.direction == Direction::Sent {
            self.sent(observed);
        } else if observed.announces() == Some("notifications/progress") {
            self.progressed(observed);
        } else if observed.frame.is_reply() && observed.is_ordinary() {
            self.saw_call |= observed.call().is_some();
            self.replied(observed);
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|(_, finding)| finding.frame);
        let found = findings.into_iter().map(|((tool, _), finding)| match tool {
            Some(tool) => Outcome::from(finding.clone()).for_tool_named(tool),
            None => finding.clone().into(),
        });
        found
            .collect::<Outcome>()
            .or(|| match (self.saw_call, self.saw_progress) {
                (false, _) => Outcome::skip(),
                (true, true) => Outcome::holds(),
                (true, false) => Outcome::absent(msg!("rule-s-13-none")),
            })
    }
}
