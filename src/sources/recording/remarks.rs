//! From a recording's remarks, and the frames that they cite, back to what was asked and probed.

use std::collections::HashMap;
use std::sync::Arc;

use crate::judge::rules::evidence::{Asks, ObservedAnswer, ObservedReply, Probed, Probes, Trial};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::json;
use crate::protocol::wire::activity::{AskRun, Citation, CitedAnswer, ProbeRun};
use crate::protocol::wire::{Activity, Direction, Frame, WireLog, session_given};

/// Each piece of evidence is kept with the number of the frame that it followed.
#[derive(Default)]
pub(super) struct Remarks {
    starts: Vec<u64>,
    asks: Option<(u64, Asks)>,
    trials: HashMap<String, (u64, Trial)>,
    /// Whether a run was left out for lack of a frame, since half a run would give wrong verdicts.
    pub lost_a_run: bool,
}

impl Remarks {
    /// Restores a remark and adds it to `log`. `numbers` maps the file's frame numbers to the log's.
    pub fn read(&mut self, remark: Activity, numbers: &HashMap<u64, u64>, log: &WireLog) {
        match remark.renumbered(numbers) {
            Some(remark) if self.restore(remark.clone(), log).is_some() => log.add_activity(remark),
            _ => self.lost_a_run = true,
        }
    }

    /// The frame after which the last attempt to connect began, at or before `after_frame`. With none, `after_frame`.
    pub fn start_of(&self, after_frame: u64) -> u64 {
        let start = self.starts.iter().rfind(|start| **start <= after_frame);
        start.copied().unwrap_or(after_frame)
    }

    /// The asks and probes that came after this frame. Earlier ones belong to an earlier process.
    pub fn since(&self, after_frame: u64) -> (Option<Asks>, Option<Probes>) {
        let asks = self.asks.as_ref().filter(|(after, _)| *after > after_frame);
        let mut probes: Option<Probes> = None;
        for (after, trial) in self.trials.values() {
            if *after > after_frame {
                probes.get_or_insert_default().insert(trial.clone());
            }
        }
        (asks.map(|(_, asks)| asks.clone()), probes)
    }

    fn restore(&mut self, remark: Activity, log: &WireLog) -> Option<()> {
        match remark {
            Activity::Start => self.starts.push(log.last()),
            Activity::Asks(run) => self.asks = Some((log.last(), asks(run, log)?)),
            Activity::Probes(run) => {
                let trial = trial(run, log)?;
                let name = trial.tool.name()?.to_owned();
                self.trials.insert(name, (log.last(), trial));
            }
        }
        Some(())
    }
}

fn asks(run: AskRun, log: &WireLog) -> Option<Asks> {
    let replies = (run.sent.into_iter()).map(|(ask, cited)| Some((ask.into(), reply(cited, log)?)));
    let session_ids = (run.sessions.iter()).map(|frame| session_given(&*log.get(*frame)?, log));
    Some(Asks {
        replies: replies.collect::<Option<_>>()?,
        authentication: run.authentication.into(),
        session_ids: session_ids.collect::<Option<_>>()?,
        shutdown: (run.shutdown).map(|it| Result::from(it).map(Into::into)),
        bound: run.bound.map(Result::from),
        only_for: Some(run.rules),
    })
}

fn trial(run: ProbeRun, log: &WireLog) -> Option<Trial> {
    let calls = run.sent.into_iter().map(|(probe, cited)| {
        let reply = reply(cited, log)?;
        Some(Probed {
            probe: probe.into(),
            reply,
        })
    });
    Some(Trial {
        tool: Arc::new(Tool::new(json::parse(&run.tool).ok()?)),
        calls: calls.collect::<Option<_>>()?,
    })
}

fn reply(cited: Citation, log: &WireLog) -> Option<ObservedReply> {
    let frame = cited.frame.and_then(|number| log.get(number));
    let received = (frame.as_deref()).filter(|frame| frame.direction == Direction::Received);
    let was_refusal = cited.answer == CitedAnswer::Refusal;
    let answer = match cited.answer {
        CitedAnswer::Result | CitedAnswer::Refusal => {
            ObservedAnswer::Result(received?.conclusion("result")?.to_value())
        }
        CitedAnswer::Error => ObservedAnswer::Error(received?.conclusion("error")?.to_value()),
        CitedAnswer::Status => received.map(|_| ObservedAnswer::Status)?,
        CitedAnswer::Died(cause) => ObservedAnswer::Died(cause.0),
        CitedAnswer::Silent(wait) => ObservedAnswer::Silent(wait),
        CitedAnswer::Failed(cause) => ObservedAnswer::Failed(cause.0),
    };
    let mut reply = ObservedReply {
        answer,
        frame: cited.frame,
        http: received.and_then(|frame| frame.http.clone()),
        lost_a_value: received.is_some_and(Frame::lost_a_value),
    };
    if reply.lost_a_value && reply.result().is_some() && reply.is_refusal() != was_refusal {
        reply.answer = ObservedAnswer::Failed(msg!("evidence-masked"));
    }
    Some(reply)
}
