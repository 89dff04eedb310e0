//! A frame, read once for all the rules, with the request that it answers.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::client_faults::ClientFaults;
use super::outline::{Unparsed, parse_or_outline};
use crate::protocol::content;
use crate::protocol::json::{Json, pointer};
use crate::protocol::wire::{Direction, Frame, Id, Kind, LOG_METHOD, Note, Origin};

/// Limits on the unanswered requests that are kept. Past either, the oldest are forgotten.
const MOST_OPEN: usize = 1024;
const MOST_OPEN_BYTES: usize = 16 << 20;

/// Reads the frames of one log, in order. It keeps only the requests that await an answer.
#[derive(Debug, Default)]
pub struct Traffic {
    /// The requests that await an answer, by frame number.
    open: BTreeMap<u64, OpenRequest>,
    open_bytes: usize,
    /// The connections that asks opened.
    asides: HashSet<u32>,
    last: u64,
    has_gap: bool,
    client_faults: ClientFaults,
}

#[derive(Debug)]
struct OpenRequest {
    request: Arc<SentRequest>,
    bytes: usize,
    /// The id of the task that the request became.
    task: Option<String>,
    /// The request's connection and id, over stdio, where nothing else ties a reply to it.
    id: Option<(u32, Id)>,
    /// The client gave the same id to another request, so the reply may be that one's.
    is_ambiguous: bool,
    deserves_refusal: bool,
}

/// One of the client's requests.
#[derive(Debug)]
pub struct SentRequest {
    pub method: String,
    pub params: Value,
    /// Whether a recording masked one of the request's values.
    pub lost_a_value: bool,
    pub has_text_id: bool,
}

#[derive(Clone, Debug)]
pub struct Observed {
    pub frame: Arc<Frame>,
    /// The parsed frame. A list of tools is left empty here, since the catalog has them and they may be megabytes.
    pub json: Option<Value>,
    /// What `json` lacks, where the frame is too heavy to be parsed whole.
    pub unparsed: Option<Unparsed>,
    /// The request that this frame is or answers. A task's result answers the request that began it.
    pub request: Option<Arc<SentRequest>>,
    /// An ask or a client's mistake provoked this frame, so its faults say nothing of the server's ordinary traffic.
    pub is_provoked: bool,
    /// Some earlier frames were let go unread, so what was never seen may yet have been sent.
    pub follows_gap: bool,
    result_pointer: &'static str,
    spelled: OnceLock<Vec<Option<Value>>>,
}

impl Traffic {
    pub fn read(&mut self, frame: &Arc<Frame>) -> Observed {
        let starts_afresh =
            frame.direction == Direction::Sent || matches!(frame.kind, Kind::Note(_));
        self.has_gap |= frame.number != self.last + 1 && !(self.last == 0 && starts_afresh);
        self.has_gap |= matches!(frame.kind, Kind::Note(Note::Gap { .. }));
        self.last = frame.number;
        let is_excused = self.client_faults.excuse(frame);
        let is_handshake = matches!(
            frame.method.as_deref(),
            Some("initialize" | "server/discover")
        );
        if is_handshake && frame.origin == Origin::Ask {
            self.asides.insert(frame.connection);
        }
        let (json, unparsed) = json_of(frame).unzip();
        let mut observed = Observed {
            frame: Arc::clone(frame),
            json,
            unparsed: unparsed.flatten(),
            request: None,
            is_provoked: is_excused
                || frame.origin == Origin::Ask
                || self.asides.contains(&frame.connection),
            follows_gap: self.has_gap,
            result_pointer: "/result",
            spelled: OnceLock::new(),
        };
        match (frame.direction, &frame.kind) {
            (Direction::Sent, Kind::Request) => self.begin(&mut observed),
            (Direction::Received, Kind::Result | Kind::Error) => self.finish(&mut observed),
            _ => {}
        }
        observed
    }

    /// Skips a frame that is not to be judged, so that its absence is not taken for a gap.
    pub fn pass_over(&mut self, frame: &Frame) {
        self.last = frame.number;
    }

    fn begin(&mut self, observed: &mut Observed) {
        let frame = &observed.frame;
        let request = Arc::new(SentRequest {
            method: frame.method.clone().unwrap_or_default(),
            params: observed.params().clone(),
            lost_a_value: frame.lost_a_value(),
            has_text_id: observed.member("/id").is_some_and(Value::is_string),
        });
        let id = frame.id.clone().filter(|_| frame.http.is_none());
        let id = id.map(|id| (frame.connection, id));
        let mut earlier = self.open.values_mut().filter(|it| it.task.is_none());
        let twin = earlier.find(|it| id.is_some() && it.id == id);
        let is_ambiguous = twin.map(|it| it.is_ambiguous = true).is_some();
        if is_ambiguous {
            self.client_faults.note_reused_id();
        }
        let open = OpenRequest {
            request: Arc::clone(&request),
            bytes: frame.bytes.len(),
            task: None,
            id,
            is_ambiguous,
            deserves_refusal: self.client_faults.deserves_refusal(frame, &request.params),
        };
        self.keep(frame.number, open);
        observed.request = Some(request);
    }

    fn finish(&mut self, observed: &mut Observed) {
        let Some(number) = observed.frame.answers.map(|pairing| pairing.request) else {
            return;
        };
        let Some(open) = self.take(number) else {
            return;
        };
        observed.request = Some(Arc::clone(&open.request));
        observed.is_provoked |=
            open.is_ambiguous || (open.deserves_refusal && observed.error().is_some());
        // The other request with this id will never be paired, and must not spoil every later use of the id.
        if open.is_ambiguous {
            let twins = self.open.values_mut().filter(|it| it.id == open.id);
            twins.for_each(|it| it.id = None);
        }
        if !open.request.method.starts_with("tasks/") {
            if let Some(task) = observed.result().and_then(task_begun) {
                let task = Some(task.to_owned());
                self.keep(number, OpenRequest { task, ..open });
            }
            return;
        }
        let is_completed = observed
            .result()
            .is_some_and(|it| it.get("result").is_some());
        let pointer = match open.request.method.as_str() {
            "tasks/result" => "/result",
            "tasks/get" if is_completed => "/result/result",
            _ => return,
        };
        let task = open.request.params["taskId"].as_str();
        let began = (self.open.iter()).find(|(_, it)| task.is_some() && it.task.as_deref() == task);
        if let Some(began) = began
            .map(|(number, _)| *number)
            .and_then(|it| self.take(it))
        {
            observed.request = Some(began.request);
            observed.result_pointer = pointer;
        }
    }

    fn keep(&mut self, number: u64, open: OpenRequest) {
        while self.open.len() >= MOST_OPEN || self.open_bytes > MOST_OPEN_BYTES {
            let Some((_, oldest)) = self.open.pop_first() else {
                break;
            };
            self.open_bytes -= oldest.bytes;
        }
        self.take(number);
        self.open_bytes += open.bytes;
        self.open.insert(number, open);
    }

    fn take(&mut self, number: u64) -> Option<OpenRequest> {
        let open = self.open.remove(&number)?;
        self.open_bytes -= open.bytes;
        Some(open)
    }
}

fn json_of(frame: &Frame) -> Option<(Value, Option<Unparsed>)> {
    let whole = |message: Json| Some((message.to_value(), None));
    if let Some(tools) = frame.listed_tools() {
        let outline = [
            &frame.bytes[..tools.start],
            b"[]",
            &frame.bytes[tools.end..],
        ];
        return Frame::new(frame.direction, Kind::Result, outline.concat()).look(whole);
    }
    let start = frame.bytes.trim_ascii_start();
    let is_line = matches!(
        frame.kind,
        Kind::Stderr | Kind::Stray | Kind::Http | Kind::Note(_)
    );
    let is_list = frame
        .method
        .as_deref()
        .is_some_and(|it| it.ends_with("/list"));
    match frame.kind {
        _ if is_line && !start.starts_with(b"{") => None,
        Kind::Request | Kind::Notification | Kind::Http => frame.look(whole),
        _ if is_list => frame.look(whole),
        _ => frame.look(|message| Some(parse_or_outline(message))),
    }
}

/// The id of the task that a result announces, in either era's design.
pub fn task_begun(result: &Value) -> Option<&str> {
    let modern = (result["resultType"] == "task").then_some(result);
    modern.or(result.get("task"))?.get("taskId")?.as_str()
}

impl Observed {
    /// Whether the server sent this frame in ordinary use, and not because it was provoked.
    pub fn is_ordinary(&self) -> bool {
        self.frame.direction == Direction::Received && !self.is_provoked
    }

    /// The method of a request or a notification from the server, unless an ask provoked it.
    pub fn announces(&self) -> Option<&str> {
        let is_message = matches!(self.frame.kind, Kind::Request | Kind::Notification);
        (self.frame.method.as_deref()).filter(|_| is_message && self.is_ordinary())
    }

    /// The message's parameters, or null where there are none.
    pub fn params(&self) -> &Value {
        self.member("/params").unwrap_or(&Value::Null)
    }

    pub fn result(&self) -> Option<&Value> {
        (self.member(self.result_pointer)).filter(|_| self.frame.kind == Kind::Result)
    }

    /// Runs `look` on the result as it was served, which is whole however heavy it is.
    pub fn look_at_result<T>(&self, look: impl FnOnce(Json) -> Option<T>) -> Option<T> {
        (self.frame).look(|message| look(message.pointer(self.result_pointer)?))
    }

    /// Whether [`Self::result`] is whole, but for its structured content.
    pub fn has_whole_content(&self) -> bool {
        let structured = format!("{}{}", self.result_pointer, content::STRUCTURED);
        let mut emptied = self.unparsed.iter().flat_map(|it| &it.emptied);
        emptied.all(|at| pointer::is_within(at, &structured))
    }

    /// Where [`Self::result`] is in the frame.
    pub fn result_pointer(&self) -> &'static str {
        self.result_pointer
    }

    pub fn error(&self) -> Option<&Value> {
        self.member("/error")
            .filter(|_| self.frame.kind == Kind::Error)
    }

    /// The request that this ordinary reply ends: no further round or task follows from it.
    pub fn concludes(&self) -> Option<&SentRequest> {
        let goes_on = |result: &Value| {
            result["resultType"] == "input_required" || task_begun(result).is_some()
        };
        let is_last = self.frame.is_reply() && !self.result().is_some_and(goes_on);
        self.request
            .as_deref()
            .filter(|_| is_last && self.is_ordinary())
    }

    /// The tool that the request behind this frame calls.
    pub fn tool(&self) -> Option<&str> {
        let request = self.request.as_ref().filter(|it| it.method == "tools/call");
        request?.params["name"].as_str()
    }

    /// A line of stderr, a stray line of stdout or a log message, with its JSON if it has any.
    pub fn log(&self) -> Option<Log<'_>> {
        let json = match self.frame.kind {
            _ if !self.is_ordinary() => return None,
            Kind::Stderr => self.json.as_ref(),
            Kind::Stray if self.frame.http.is_none() => self.json.as_ref(),
            _ if self.announces() == Some(LOG_METHOD) => self.params().get("data"),
            _ => return None,
        };
        let text = match json {
            Some(Value::String(text)) => text.into(),
            Some(data) if self.frame.kind == Kind::Notification => data.to_string().into(),
            _ => self.frame.text(),
        };
        Some(Log { text, json })
    }

    /// Each text of the result, with the JSON that it spells out.
    pub fn texts(&self) -> impl Iterator<Item = ResultText<'_>> {
        let parts = self.result().into_iter().flat_map(content::parts);
        let texts = parts.filter_map(|part| match part.body {
            content::Body::Text(text) => Some((part.pointer, text)),
            _ => None,
        });
        let texts: Vec<_> = texts.collect();
        let parse = |text| self.unparsed.is_none().then(|| content::json_in(text))?;
        let spell = || texts.iter().map(|(_, it)| parse(it)).collect();
        let spelled = self.spelled.get_or_init(spell);
        texts
            .into_iter()
            .zip(spelled)
            .map(|((pointer, text), json)| ResultText {
                pointer,
                text,
                json: json.as_ref(),
            })
    }

    fn member(&self, pointer: &str) -> Option<&Value> {
        let mut keys = pointer.split('/').skip(1);
        keys.try_fold(self.json.as_ref()?, |value, key| value.get(key))
    }
}

#[derive(Debug)]
pub struct Log<'a> {
    pub text: std::borrow::Cow<'a, str>,
    pub json: Option<&'a Value>,
}

#[derive(Debug)]
pub struct ResultText<'a> {
    /// The place of the text's block in the result.
    pub pointer: String,
    pub text: &'a str,
    pub json: Option<&'a Value>,
}
