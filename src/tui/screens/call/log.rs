//! What the server wrote on stderr, or sent as log messages, while one call ran.

use std::collections::VecDeque;
use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};

use crate::base::text::{PlaceReader, SourcePlace, visible};
use crate::protocol::form::typed_form;
use crate::protocol::wire::{Direction, Frame, Kind, LOG_METHOD, Origin, WireLog};

const MOST_LINES: usize = 500;
const LONGEST_LINE: usize = 2_000;
/// How long after the reply a line still counts: stderr is a separate pipe, so its last lines may come late.
const STRAGGLERS: TimeDelta = TimeDelta::seconds(1);

#[derive(Debug)]
pub(super) struct LogLine {
    /// The line's text, masked and safe to draw.
    pub text: String,
    pub place: Option<SourcePlace>,
}

#[derive(Debug, Default)]
pub(super) struct CallLog {
    pub lines: VecDeque<LogLine>,
    /// Earlier lines were dropped to make room.
    pub is_cut: bool,
    /// Another call ran meanwhile, and a line does not say which call wrote it.
    pub is_shared: bool,
    last_read: u64,
    /// The connection of the call's own request, once that request has been seen.
    connection: Option<u32>,
    /// The last frame before the call ended, and when that was.
    end: Option<(u64, DateTime<Utc>)>,
    is_complete: bool,
    /// The width of the `[time] ` that the last entry began with. Its next lines are indented by as much.
    hanging: usize,
    places: PlaceReader,
}

impl CallLog {
    /// Starts an empty log, for a call that is about to be sent.
    pub fn begin(wire: &WireLog) -> Self {
        Self {
            last_read: wire.last(),
            ..Self::default()
        }
    }

    pub fn end(&mut self, wire: &WireLog, now: DateTime<Utc>) {
        self.end = Some((wire.last(), now));
        self.read(wire);
    }

    /// Adds the call's lines from the frames that are new.
    pub fn read(&mut self, wire: &WireLog) {
        if self.is_complete {
            return;
        }
        let mut own = Vec::new();
        for frame in wire.since(self.last_read).frames {
            self.last_read = frame.number;
            let is_request = frame.kind == Kind::Request && frame.direction == Direction::Sent;
            let is_over = |(last, time): (u64, DateTime<Utc>)| {
                frame.number > last && (is_request || frame.time > time + STRAGGLERS)
            };
            if self.end.is_some_and(is_over) {
                self.is_complete = true;
                break;
            }
            if is_request && frame.origin == Origin::Operator {
                self.connection.get_or_insert(frame.connection);
            }
            let is_logged =
                frame.kind == Kind::Stderr || frame.method.as_deref() == Some(LOG_METHOD);
            own.extend((is_logged && self.connection == Some(frame.connection)).then_some(frame));
        }
        // Masking is the slow part, so a flood is cut first.
        let first = own.len().saturating_sub(MOST_LINES);
        self.is_cut |= first > 0;
        own[first..].iter().for_each(|frame| self.add(wire, frame));
    }

    fn add(&mut self, wire: &WireLog, frame: &Arc<Frame>) {
        let masked = wire.masker().frame(frame);
        let text = match frame.kind {
            Kind::Stderr => masked.text().into_owned(),
            _ => {
                let params = masked.member("params").to_value();
                let [level, data] = ["level", "data"].map(|it| typed_form(&params[it]));
                format!("[{level}] {data}")
            }
        };
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let start: String = self
                .dedent(line.trim_end())
                .chars()
                .take(LONGEST_LINE)
                .collect();
            let text = visible(&start.replace('\t', "    ")).into_owned();
            let place = self.places.read(&text);
            self.lines.push_back(LogLine { text, place });
            if self.lines.len() > MOST_LINES {
                self.lines.pop_front();
                self.is_cut = true;
            }
        }
    }

    fn dedent<'l>(&mut self, line: &'l str) -> &'l str {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if indent == 0 {
            let stamp = line.split_once("] ").filter(|_| line.starts_with('['));
            self.hanging = stamp.map_or(0, |(stamp, _)| stamp.len() + "] ".len());
        }
        &line[if indent >= self.hanging {
            self.hanging
        } else {
            0
        }..]
    }

    /// The row that names the place to look at first.
    pub fn likeliest_row(&self) -> Option<usize> {
        let rows = self.lines.iter().enumerate();
        SourcePlace::likeliest(rows.filter_map(|(row, it)| Some((row, it.place.as_ref()?))))
    }

    pub fn place(&self, row: usize) -> Option<&SourcePlace> {
        self.lines.get(row)?.place.as_ref()
    }
}
