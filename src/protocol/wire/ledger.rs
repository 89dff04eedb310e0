//! Tells which call each act belongs to. An act does not name its call, so it goes to the requests that were waiting
//! for a reply when it happened.

use std::collections::{BTreeMap, HashMap};

use super::sandbox::{Act, Acts, Allowance};
use super::{Direction, Frame, Id, Kind, Note, WireLog};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::Node;

/// The requests that run the server's own code.
const WORK: [&str; 3] = ["tools/call", "resources/read", "prompts/get"];
const MOST_OPEN: usize = 1024;
const MOST_PERIODS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Period {
    /// Before the first call.
    StartUp,
    Call(String),
    /// The read of a resource or of a prompt.
    Request(String),
    Idle,
}

/// What a frame means to the ledger.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// The frame is an act, which belongs to one of these periods.
    During(Vec<Period>),
    /// The frame ends the request with this frame number.
    Ended(u64, Period, Acts),
}

/// Reads the frames of a log, in order.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// What the newest confined process was allowed. `None` where no process was confined.
    pub allowed: Option<Vec<Allowance>>,
    /// The acts of each period, in the order first seen. All the calls of one tool share a period.
    pub periods: Vec<(Period, Acts)>,
    /// The confined connections, and whether each has been given work yet.
    connections: HashMap<u32, bool>,
    /// The requests still running, by the number of their frame.
    open: BTreeMap<u64, OpenWork>,
}

#[derive(Clone, Debug)]
struct OpenWork {
    connection: u32,
    id: Option<Id>,
    /// The id of the task, if the request was answered with one and so goes on.
    task: Option<String>,
    period: Period,
    acts: Acts,
}

impl Period {
    pub fn title(&self) -> Message {
        match self {
            Self::StartUp => msg!("sandbox-start-up"),
            Self::Call(name) | Self::Request(name) => msg!("sandbox-during", name = name),
            Self::Idle => msg!("sandbox-idle"),
        }
    }
}

impl Ledger {
    /// The ledger of the frames since the operator last connected, with credentials masked.
    pub fn of_log(log: &WireLog) -> Self {
        let mut ledger = Self::default();
        for frame in log.since_start() {
            match frame.kind {
                Kind::Note(_) => ledger.see(&log.masker().frame(&frame)),
                _ => ledger.see(&frame),
            };
        }
        ledger
    }

    pub fn see(&mut self, frame: &Frame) -> Option<Moment> {
        match &frame.kind {
            Kind::Note(Note::Confined { allowed }) => {
                self.connections.insert(frame.connection, false);
                self.allowed = Some(allowed.clone());
                self.total_of(&Period::StartUp);
                None
            }
            Kind::Note(Note::Unenforced(_)) => {
                self.allowed = None;
                None
            }
            Kind::Note(Note::Acted(act)) => Some(self.attribute(frame.connection, Some(act))),
            Kind::Note(Note::ActsOmitted) => Some(self.attribute(frame.connection, None)),
            _ if !self.connections.contains_key(&frame.connection) => None,
            Kind::Request if frame.direction == Direction::Sent => self.begin(frame),
            Kind::Notification if frame.method.as_deref() == Some("notifications/cancelled") => {
                let id = Id::of(&frame.member("params").to_value()["requestId"]);
                let is_ours = frame.direction == Direction::Sent;
                self.end(self.find(frame, |open| is_ours && open.id == id)?)
            }
            Kind::Result | Kind::Error if frame.direction == Direction::Received => {
                self.reply(frame)
            }
            _ => None,
        }
    }

    pub fn last_refusal(&self) -> Option<&Act> {
        let mut acts = self.periods.iter().flat_map(|(_, it)| &it.acts);
        acts.rfind(|act| act.refused)
    }

    /// The acts so far of the request with this frame number, if it has not ended.
    pub fn acts_so_far(&self, request: u64) -> Option<&Acts> {
        self.open.get(&request).map(|open| &open.acts)
    }

    fn attribute(&mut self, connection: u32, act: Option<&Act>) -> Moment {
        // The first frames of a long connection may have been dropped from the log.
        self.connections.entry(connection).or_insert(true);
        self.allowed.get_or_insert_default();
        let is_its = |open: &&mut OpenWork| open.connection == connection;
        let open: Vec<_> = self.open.values_mut().filter(is_its).collect();
        let is_unsure = open.len() > 1;
        let mut periods = Vec::new();
        for open in open {
            open.acts.add(act, is_unsure);
            periods.push(open.period.clone());
        }
        if periods.is_empty() {
            periods.push(match self.connections.get(&connection) {
                Some(true) => Period::Idle,
                _ => Period::StartUp,
            });
        }
        periods.dedup();
        for period in &periods {
            if let Some(acts) = self.total_of(period) {
                acts.add(act, periods.len() > 1);
            }
        }
        Moment::During(periods)
    }

    fn total_of(&mut self, period: &Period) -> Option<&mut Acts> {
        let is_known = self.periods.iter().any(|(known, _)| known == period);
        if !is_known && self.periods.len() < MOST_PERIODS {
            self.periods.push((period.clone(), Acts::default()));
        }
        let found = self.periods.iter_mut().find(|(known, _)| known == period);
        found.map(|(_, acts)| acts)
    }

    fn begin(&mut self, frame: &Frame) -> Option<Moment> {
        let method = frame.method.as_deref().filter(|it| WORK.contains(it))?;
        let name = frame.subject.clone().unwrap_or_default();
        let period = match method {
            "tools/call" => Period::Call(name),
            _ => Period::Request(name),
        };
        self.connections.insert(frame.connection, true);
        self.total_of(&period);
        if self.open.len() >= MOST_OPEN {
            self.open.pop_first();
        }
        let open = OpenWork {
            connection: frame.connection,
            id: frame.id.clone(),
            task: None,
            period,
            acts: Acts::default(),
        };
        self.open.insert(frame.number, open);
        None
    }

    fn reply(&mut self, frame: &Frame) -> Option<Moment> {
        let text_at = |at: &str| frame.look(|it| Some(it.pointer(at)?.string()?.into_owned()));
        let method = frame.method.as_deref()?;
        if method.starts_with("tasks/") {
            let status = text_at("/result/status");
            let goes_on = matches!(status.as_deref(), Some("working" | "input_required"));
            let is_its_task = |open: &OpenWork| open.task.is_some() && open.task == frame.subject;
            let is_last = !goes_on && method != "tasks/update";
            return self.end(self.find(frame, is_its_task).filter(|_| is_last)?);
        }
        let request = frame.answers?.request;
        let open = self.open.get_mut(&request)?;
        // Most results are no task, and need not be parsed.
        if memchr::memmem::find(&frame.bytes, b"taskId").is_none() {
            return self.end(request);
        }
        let is_task = text_at("/result/resultType").is_some_and(|it| it == "task");
        open.task = text_at(if is_task {
            "/result/taskId"
        } else {
            "/result/task/taskId"
        });
        open.task.is_none().then(|| self.end(request))?
    }

    fn find(&self, frame: &Frame, is_it: impl Fn(&OpenWork) -> bool) -> Option<u64> {
        let mut open = self.open.iter();
        let found = open.find(|(_, it)| it.connection == frame.connection && is_it(it));
        found.map(|(request, _)| *request)
    }

    fn end(&mut self, request: u64) -> Option<Moment> {
        let open = self.open.remove(&request)?;
        Some(Moment::Ended(request, open.period, open.acts))
    }
}
