//! Which frames have a row. Only their numbers are kept, so the log alone bounds the memory.

use std::collections::VecDeque;

use regex::bytes::{Regex, RegexBuilder};

use super::facets::{ExchangeOutcome, Facets, RequestOutcomes};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::{Frame, Kind, LOG_METHOD, Note, Origin, ProcessExit, WireLog};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrameFilter {
    #[default]
    All,
    /// Requests and their replies.
    Exchanges,
    Notifications,
    /// stderr, stray lines and log notifications.
    Logs,
    Problems,
}

#[derive(Clone, Debug, Default)]
pub struct FrameSelection {
    pub filter: FrameFilter,
    /// Gives each frame of an ask or a probe a row of its own.
    pub unfolds: bool,
    pub search: Option<Regex>,
    pub facets: Facets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRow {
    pub number: u64,
    /// How many frames of asks and probes this row stands for; 0 for a frame's own row.
    pub folded: usize,
}

#[derive(Debug, Default)]
pub struct Index {
    pub selection: FrameSelection,
    /// How many frames the log has dropped.
    pub dropped: u64,
    /// The newest frame that was looked at.
    pub seen: u64,
    rows: VecDeque<FrameRow>,
    exchanges: RequestOutcomes,
}

impl FrameFilter {
    pub fn next(self) -> Self {
        match self {
            Self::All => Self::Exchanges,
            Self::Exchanges => Self::Notifications,
            Self::Notifications => Self::Logs,
            Self::Logs => Self::Problems,
            Self::Problems => Self::All,
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::All => msg!("wire-filter-all"),
            Self::Exchanges => msg!("wire-filter-exchanges"),
            Self::Notifications => msg!("wire-filter-notifications"),
            Self::Logs => msg!("wire-filter-logs"),
            Self::Problems => msg!("wire-filter-problems"),
        }
    }

    fn keeps(self, frame: &Frame) -> bool {
        match self {
            Self::All => true,
            Self::Exchanges => {
                frame.is_reply() || matches!(frame.kind, Kind::Request | Kind::Batch)
            }
            Self::Notifications => frame.kind == Kind::Notification,
            Self::Logs => {
                matches!(frame.kind, Kind::Stderr | Kind::Stray)
                    || frame.method.as_deref() == Some(LOG_METHOD)
            }
            Self::Problems => is_problem(frame),
        }
    }
}

pub fn is_problem(frame: &Frame) -> bool {
    match &frame.kind {
        Kind::Error | Kind::Stray => true,
        Kind::Note(Note::Exited(exit)) => *exit != ProcessExit::Code(0),
        Kind::Note(Note::Acted(act)) => act.refused,
        Kind::Note(note) => matches!(note, Note::Unreachable { .. } | Note::SessionExpired),
        _ => {
            !frame.flaws.is_empty()
                || (frame.is_reply() && frame.answers.is_none())
                || frame.status().is_some_and(|status| status >= 400)
        }
    }
}

pub fn is_foldable(frame: &Frame) -> bool {
    frame.origin != Origin::Operator
}

impl FrameSelection {
    pub fn searching(self, query: &str) -> Self {
        let pattern = RegexBuilder::new(&regex::escape(query))
            .case_insensitive(true)
            .build();
        Self {
            search: pattern.ok().filter(|_| !query.is_empty()),
            ..self
        }
    }

    pub fn keeps(&self, frame: &Frame) -> bool {
        let is_found = |search: &Regex| {
            let headers = frame.http.iter().flat_map(|http| &http.headers);
            let labels = (frame.method.iter().chain(&frame.subject))
                .chain(frame.http.iter().map(|http| &http.url))
                .chain(headers.flat_map(|(name, value)| [name, value]));
            let mut texts = labels.map(String::as_bytes).chain([frame.bytes.as_slice()]);
            texts.any(|text| search.is_match(text))
        };
        self.filter.keeps(frame)
            && self.facets.keeps(frame)
            && self.search.as_ref().is_none_or(is_found)
    }

    /// Whether the operator looks for something in particular.
    pub fn is_narrowed(&self) -> bool {
        self.search.is_some() || !self.facets.is_empty()
    }
}

impl Index {
    pub fn new(selection: FrameSelection) -> Self {
        Self {
            selection,
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, place: usize) -> Option<FrameRow> {
        self.rows.get(place).copied()
    }

    /// The row of this frame, or else the nearest before it.
    pub fn place_of(&self, number: u64) -> usize {
        self.rows
            .partition_point(|row| row.number <= number)
            .saturating_sub(1)
    }

    pub fn has(&self, number: u64) -> bool {
        self.rows
            .binary_search_by_key(&number, |row| row.number)
            .is_ok()
    }

    /// A request's outcome is known only from a later frame, which then adds or removes its row.
    fn add_by_outcome(&mut self, frame: &Frame, wanted: ExchangeOutcome, log: &WireLog) {
        match (self.exchanges.ended_by(frame), wanted) {
            (None, ExchangeOutcome::Unanswered) if frame.kind == Kind::Request => {
                self.add_if_kept(frame, frame);
            }
            (Some((request, _)), ExchangeOutcome::Unanswered) => {
                if let Ok(place) = self.rows.binary_search_by_key(&request, |row| row.number) {
                    self.rows.remove(place);
                }
            }
            (Some((request, outcome)), _) if outcome == wanted => {
                let request = log.get_recent(request);
                request.iter().for_each(|it| self.add_if_kept(it, it));
                // A cancellation names no tool, so it goes with its request.
                let is_cancellation = outcome == ExchangeOutcome::Cancelled;
                let judged = request.as_deref().filter(|_| is_cancellation);
                self.add_if_kept(frame, judged.unwrap_or(frame));
            }
            _ => {}
        }
    }

    fn add_if_kept(&mut self, frame: &Frame, judged: &Frame) {
        let place = (self.rows).binary_search_by_key(&frame.number, |row| row.number);
        if let (Err(place), true) = (place, self.selection.keeps(judged)) {
            let number = frame.number;
            self.rows.insert(place, FrameRow { number, folded: 0 });
        }
    }

    /// Adds rows for the new frames, in a time that depends only on their number.
    pub fn catch_up(&mut self, log: &WireLog) {
        let batch = log.since(self.seen);
        self.dropped = batch.dropped;
        self.rows
            .drain(..self.rows.partition_point(|row| row.number <= batch.dropped));
        self.seen = batch.frames.last().map_or(self.seen, |frame| frame.number);
        if let Some(outcome) = self.selection.facets.outcome {
            self.exchanges.forget_up_to(batch.dropped);
            return (batch.frames.iter())
                .for_each(|frame| self.add_by_outcome(frame, outcome, log));
        }
        // Frames are not folded under a search or a facet, so that no match is hidden.
        let folds = !self.selection.unfolds && !self.selection.is_narrowed();
        for frame in batch
            .frames
            .iter()
            .filter(|frame| self.selection.keeps(frame))
        {
            let is_folded = folds && is_foldable(frame);
            match self.rows.back_mut() {
                Some(fold) if is_folded && fold.folded > 0 => fold.folded += 1,
                _ => self.rows.push_back(FrameRow {
                    number: frame.number,
                    folded: is_folded.into(),
                }),
            }
        }
    }
}
