//! The calls in a recording's frames, followed as the frames come.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::masked_arguments::{find_masks, violations};
use super::{Call, CallStatus, Caller, Sent};
use crate::base::i18n::Message;
use crate::judge::cost::{Tokenizer, indentation_cost};
use crate::judge::rules::evidence::task_begun;
use crate::judge::usage::Usage;
use crate::msg;
use crate::protocol::answer::{Answer, Failure, is_task};
use crate::protocol::catalog::Catalog;
use crate::protocol::content::Reply;
use crate::protocol::json::Json;
use crate::protocol::wire::ledger::{Ledger, Moment};
use crate::protocol::wire::{Direction, Frame, Id, Kind, Masker, Note, Origin, ProcessExit};

/// Past either bound, the oldest open call is given up as unanswered.
const MOST_OPEN: usize = 4_096;
const MOST_OPEN_BYTES: usize = 32 << 20;

/// A call that has ended.
#[derive(Clone, Debug)]
pub struct RecordedCall {
    pub call: Arc<Call>,
    /// False if the recording does not tell how the call ended, as after a gap.
    pub is_outcome_known: bool,
}

pub struct RecordedCalls {
    tokenizer: Tokenizer,
    /// Whether the calls were made by a client other than ours, through a tap.
    is_tapped: bool,
    masker: Masker,
    /// The calls that have no answer yet, by the number of their request's frame.
    open: BTreeMap<u64, UnansweredCall>,
    open_bytes: usize,
    ended: Vec<RecordedCall>,
    usage: Usage,
    ledger: Ledger,
}

struct UnansweredCall {
    call: Arc<Call>,
    connection: u32,
    id: Option<Id>,
    bytes: usize,
    asks_for_task: bool,
    awaited: Awaited,
    /// Whether the call's reply may be among the frames that are missing.
    spans_gap: bool,
    /// The client has closed the connection.
    is_left: bool,
    /// Whether the request got a 202, so that its reply is due on the one stream of an HTTP+SSE connection.
    is_accepted: bool,
}

#[derive(PartialEq)]
enum Awaited {
    Reply,
    Task(String),
    /// The server has asked a question, and the client is to send the call again with its answer.
    NextRound,
}

impl RecordedCalls {
    pub fn new(tokenizer: Tokenizer, is_tapped: bool) -> Self {
        Self {
            tokenizer,
            is_tapped,
            masker: Masker::default(),
            open: BTreeMap::new(),
            open_bytes: 0,
            ended: Vec::new(),
            usage: Usage::default(),
            ledger: Ledger::default(),
        }
    }

    /// `catalog` is what was served by then. Counts tokens, which is too slow for the drawing thread.
    pub fn observe(&mut self, frame: &Frame, catalog: &Catalog) {
        if let Some(Moment::During(_)) = self.ledger.see(frame) {
            for (request, open) in &mut self.open {
                if let Some(acts) = self.ledger.acts_so_far(*request) {
                    Arc::make_mut(&mut open.call).sandbox = Some(acts.clone().into());
                }
            }
        }
        let method = frame.method.as_deref().unwrap_or_default();
        let request = frame.answers.map(|pairing| pairing.request);
        let is_sent = frame.direction == Direction::Sent;
        let answered = |number, _: &_| Some(number) == request;
        let of_task = |_, open: &UnansweredCall| matches!(&open.awaited, Awaited::Task(task) if Some(task) == frame.subject.as_ref());
        match (&frame.kind, method) {
            _ if frame.origin == Origin::Ask => {}
            (Kind::Request, "tools/call") if is_sent => self.begin(frame, catalog),
            (Kind::Result | Kind::Error, "tools/call") if !is_sent => self.reply(frame, answered),
            (Kind::Result | Kind::Error, "tasks/get" | "tasks/result") => {
                self.reply(frame, of_task)
            }
            (Kind::Note(Note::Gap { .. }), _) => {
                let is_lost = |number, open: &_| request.is_some() && answered(number, open);
                self.leave(frame, is_lost, CallStatus::Failed, None);
                self.open.values_mut().for_each(|it| it.spans_gap = true);
            }
            _ if !self.is_tapped => {}
            (Kind::Note(note @ Note::Exited(exit)), _) => {
                if !may_be_clients_doing(*exit) {
                    self.count_lost(frame, |_, _| true);
                }
                self.leave(frame, |_, _| true, CallStatus::Failed, Some(note.message()));
            }
            (Kind::Notification, "notifications/cancelled") if is_sent => {
                let id = Id::of(&frame.member("params").to_value()["requestId"]);
                self.abandon(frame, |_, open| {
                    open.id == id && open.awaited == Awaited::Reply
                });
            }
            (Kind::Request, "tasks/cancel") => self.abandon(frame, of_task),
            (Kind::Note(Note::StreamClosed), _) => self.abandon(frame, answered),
            (Kind::Note(Note::Signalled { .. }), _) => self.abandon(frame, |_, _| true),
            (Kind::Note(Note::Closed), _) => self.close(frame),
            (Kind::Note(note @ Note::Unreachable { .. }), _) => {
                let is_cut_off = |number, open: &UnansweredCall| {
                    answered(number, open) || (method.is_empty() && open.is_accepted)
                };
                self.count_lost(frame, is_cut_off);
                self.leave(frame, is_cut_off, CallStatus::Failed, Some(note.message()));
            }
            (Kind::Http, _) if frame.status() == Some(202) => {
                if let Some(open) = request.and_then(|number| self.open.get_mut(&number)) {
                    open.is_accepted = true;
                }
            }
            (Kind::Http | Kind::Stray, _) => {
                if let Some(status) = frame.status().filter(|status| *status >= 400) {
                    let cause = msg!("evidence-got-status", status = status.to_string());
                    self.leave(frame, answered, CallStatus::Failed, Some(cause));
                }
            }
            _ => {}
        }
    }

    /// No frame follows, so the calls that are open will never be answered.
    pub fn finish(&mut self) {
        while let Some((_, open)) = self.open.pop_first() {
            let sent = open.call.time;
            self.end_unanswered(open, sent, CallStatus::Failed, None);
        }
    }

    /// The calls that have ended since this was last called.
    pub fn take_ended(&mut self) -> Vec<RecordedCall> {
        std::mem::take(&mut self.ended)
    }

    pub fn open_calls(&self) -> Vec<Arc<Call>> {
        self.open.values().map(|it| Arc::clone(&it.call)).collect()
    }

    pub fn usage(&self) -> Usage {
        let mut usage = self.usage.clone();
        for open in self.open.values() {
            let tool = usage.entry(&open.call.tool);
            tool.calls += 1;
            tool.open += 1;
            tool.invalid += usize::from(!open.call.violations.is_empty());
        }
        usage
    }

    fn begin(&mut self, request: &Frame, catalog: &Catalog) {
        let params = request.member("params").to_value();
        let Some(tool) = params["name"].as_str() else {
            return;
        };
        let mut call = self.call_in(request, tool, &params, catalog);
        let is_next_round = params.get("inputResponses").or(params.get("requestState"));
        let earlier = self.open.iter().find(|(_, open)| {
            open.awaited == Awaited::NextRound && open.call.tool == tool && is_next_round.is_some()
        });
        if let Some((number, earlier)) = earlier {
            call.time = earlier.call.time;
            self.remove(*number);
        }
        while self.open.len() >= MOST_OPEN || self.open_bytes > MOST_OPEN_BYTES {
            let oldest = self.open.keys().next().copied();
            let Some(oldest) = oldest.and_then(|number| self.remove(number)) else {
                break;
            };
            self.end_unanswered(oldest, request.time, CallStatus::Failed, None);
        }
        let open = UnansweredCall {
            call: Arc::new(call),
            connection: request.connection,
            id: request.id.clone(),
            bytes: request.bytes.len(),
            asks_for_task: params.get("task").is_some(),
            awaited: Awaited::Reply,
            spans_gap: false,
            is_left: false,
            is_accepted: false,
        };
        self.open_bytes += open.bytes;
        self.open.insert(request.number, open);
    }

    fn call_in(&self, request: &Frame, tool: &str, params: &Value, catalog: &Catalog) -> Call {
        let definition = catalog.tool_named(tool).map(|(_, it)| Arc::clone(it));
        let arguments = params.get("arguments").cloned();
        let arguments = arguments.unwrap_or_else(|| Value::Object(Default::default()));
        let mut lost = Vec::new();
        if request.lost_a_value() {
            find_masks(&arguments, "", &mut lost);
        }
        let violations = violations(definition.as_deref(), &arguments, &lost);
        let sent = Sent {
            tool: tool.to_owned(),
            definition,
            arguments,
            caller: match request.origin {
                _ if self.is_tapped => Caller::Client,
                Origin::Probe => Caller::Probe,
                Origin::Operator | Origin::Ask => Caller::Screen,
            },
        };
        let unanswered = Answer::Failed(Failure::Cancelled);
        let (tokenizer, masker) = (self.tokenizer, &self.masker);
        let mut call = Call::new(sent, &unanswered, Default::default(), tokenizer, masker);
        // The recording has only the mask of these values, which must never be sent in their place.
        if !lost.is_empty() {
            lost.retain(|at| !call.withheld.contains(at));
            call.withheld.extend(lost);
            call.unmasked = None;
        }
        Call {
            time: request.time,
            status: CallStatus::Failed,
            reply: None,
            frame: Some(request.number),
            violations,
            sandbox: self
                .ledger
                .acts_so_far(request.number)
                .cloned()
                .map(Box::new),
            ..call
        }
    }

    fn reply(&mut self, frame: &Frame, is_it: impl Fn(u64, &UnansweredCall) -> bool) {
        let Some(number) = self.matching(frame, is_it).pop() else {
            return;
        };
        let (answer, is_first) = (
            answer_in(frame),
            self.open[&number].awaited == Awaited::Reply,
        );
        let result = answer.as_ref().and_then(Answer::result);
        let awaited = result.filter(|_| is_first).and_then(|result| {
            let goes_on = result.says("resultType", "input_required");
            let task = task_in(result, self.open[&number].asks_for_task);
            (task.map(Awaited::Task)).or(goes_on.then_some(Awaited::NextRound))
        });
        match (awaited, answer) {
            // For our own calls only the last round is kept, and stands for the whole call.
            (Some(Awaited::NextRound), _) if !self.is_tapped => drop(self.remove(number)),
            (Some(awaited), _) => {
                (self.open.entry(number)).and_modify(|open| open.awaited = awaited);
            }
            (None, Some(answer)) => {
                if let Some(open) = self.remove(number) {
                    self.end_answered(&open.call, frame.time, answer);
                }
            }
            (None, None) if is_first => {
                let cause = frame.flaws.first().map(|flaw| flaw.message());
                self.leave(frame, |it, _| it == number, CallStatus::Failed, cause);
            }
            // The task is still running.
            (None, None) => {}
        }
    }

    /// Marks the connection's calls as left, but keeps them open:
    /// a process may still answer after its input is closed, and a script may wait for that.
    fn close(&mut self, frame: &Frame) {
        let open = self.open.values_mut();
        for open in open.filter(|it| it.connection == frame.connection) {
            open.is_left = true;
        }
    }

    /// Counts those of the matching calls that the server is known to have owed to a waiting client.
    fn count_lost(&mut self, frame: &Frame, is_it: impl Fn(u64, &UnansweredCall) -> bool) {
        for number in self.matching(frame, is_it) {
            let open = &self.open[&number];
            if !(open.spans_gap || open.is_left || open.awaited == Awaited::NextRound) {
                self.usage.entry(&open.call.tool).lost += 1;
            }
        }
    }

    fn abandon(&mut self, frame: &Frame, is_it: impl Fn(u64, &UnansweredCall) -> bool) {
        let cause = msg!("usage-call-abandoned");
        self.leave(frame, is_it, CallStatus::Cancelled, Some(cause));
    }

    /// Ends the matching calls with no answer. With no `cause`, how they ended is not known.
    fn leave(
        &mut self,
        frame: &Frame,
        is_it: impl Fn(u64, &UnansweredCall) -> bool,
        status: CallStatus,
        cause: Option<Message>,
    ) {
        for number in self.matching(frame, is_it) {
            if let Some(open) = self.remove(number) {
                self.end_unanswered(open, frame.time, status, cause.clone());
            }
        }
    }

    fn matching(&self, frame: &Frame, is_it: impl Fn(u64, &UnansweredCall) -> bool) -> Vec<u64> {
        let open = self.open.iter();
        let found = open.filter(|(n, it)| it.connection == frame.connection && is_it(**n, it));
        found.map(|(number, _)| *number).collect()
    }

    fn remove(&mut self, number: u64) -> Option<UnansweredCall> {
        let open = self.open.remove(&number)?;
        self.open_bytes -= open.bytes;
        Some(open)
    }

    fn end_answered(&mut self, sent: &Call, time: DateTime<Utc>, answer: Answer) {
        let mut call = sent.clone();
        call.duration = (time - call.time).to_std().unwrap_or_default();
        call.status = CallStatus::of(&answer);
        let usage = self.usage.entry(&call.tool);
        if let Some(result) = answer.result() {
            call.tokens.result = self.tokenizer.result_cost(result);
            call.reply_bytes = result.text().len();
            usage.result_tokens += call.tokens.result;
            usage.indentation_tokens += indentation_cost(result, self.tokenizer);
        }
        usage.add_duration(call.duration);
        call.reply = Some(Arc::new(answer.into()));
        self.end(call, true);
    }

    fn end_unanswered(
        &mut self,
        open: UnansweredCall,
        time: DateTime<Utc>,
        status: CallStatus,
        cause: Option<Message>,
    ) {
        let (status, cause) = match cause {
            _ if open.spans_gap => (CallStatus::Failed, None),
            _ if open.is_left => (CallStatus::Cancelled, Some(msg!("usage-call-abandoned"))),
            cause => (status, cause),
        };
        let mut call = Call::clone(&open.call);
        let is_outcome_known = cause.is_some();
        if is_outcome_known && self.is_tapped {
            call.duration = (time - call.time).to_std().unwrap_or_default();
        }
        let cause = cause.unwrap_or_else(|| msg!("recording-no-reply"));
        (call.status, call.reply) = (status, Some(Arc::new(Reply::Failed(cause))));
        self.end(call, is_outcome_known);
    }

    fn end(&mut self, call: Call, is_outcome_known: bool) {
        let usage = self.usage.entry(&call.tool);
        usage.calls += 1;
        usage.invalid += usize::from(!call.violations.is_empty());
        match call.status {
            CallStatus::Ok => {}
            CallStatus::Cancelled => usage.abandoned += 1,
            _ => usage.errors += usize::from(is_outcome_known || !self.is_tapped),
        }
        self.ended.push(RecordedCall {
            call: Arc::new(call),
            is_outcome_known,
        });
    }
}

/// A client that signals its whole process group, or closes a pipe, may end the server before the tap hears of it.
fn may_be_clients_doing(exit: ProcessExit) -> bool {
    // SIGHUP, SIGINT, SIGPIPE and SIGTERM, which a shell reports as 128 more.
    matches!(
        exit,
        ProcessExit::Signal(1 | 2 | 13 | 15) | ProcessExit::Code(129 | 130 | 141 | 143)
    )
}

fn answer_in(reply: &Frame) -> Option<Answer> {
    let result = || reply.conclusion("result").map(Answer::Result);
    let error = || reply.conclusion("error").map(Answer::Error);
    match reply.kind {
        Kind::Error => error(),
        _ => result().or_else(error),
    }
}

fn task_in(result: Json, was_asked_for: bool) -> Option<String> {
    let asked = was_asked_for.then(|| ("task".to_owned(), Value::Null));
    let begun = is_task(&asked.into_iter().collect(), result).then(|| result.to_value())?;
    task_begun(&begun).map(str::to_owned)
}
