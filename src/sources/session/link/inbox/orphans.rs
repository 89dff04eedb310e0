//! Orphans: replies whose id matches no request. An orphan fails a request only when no other request could own it.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::{GRACE, Inbox, InboxState};
use crate::protocol::answer::Failure;
use crate::protocol::catalog::Transport;
use crate::protocol::json::Node;
use crate::protocol::wire::{Direction, Frame, Id, Kind};
use crate::sources::session::broken_output::quote;
use crate::sources::session::{BrokenOutput, Progress, SessionEvent, lock};

const MOST_ORPHANS: usize = 64;
/// How far back the log is read for something else that an orphan may answer.
const RECENT_FRAMES: u64 = 128;
/// The grace for an error that may be about a notification, and not about the open request.
const LONG_GRACE: Duration = Duration::from_secs(5);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// "Invalid request" and "Method not found", which servers wrongly send back to notifications.
const REFUSAL_CODES: [i64; 2] = [-32600, -32601];

pub(super) struct Orphan {
    failure: Failure,
    /// The requests that were open when the orphan came. One that has reported progress since is ruled out.
    suspects: Vec<(Id, watch::Receiver<Progress>)>,
    /// Whether the orphan came in the HTTP response to its only suspect.
    was_posted: bool,
    due: Instant,
    was_told: bool,
}

impl InboxState {
    /// The requests that a reply may be meant for. Legacy servers often leave the probe unanswered.
    pub(super) fn open_requests(&self) -> Vec<Id> {
        let open = |probes: bool| {
            let waiting = self.waiting.iter();
            let matching = waiting.filter(|(_, it)| !it.listens && it.probes == probes);
            matching.map(|(id, _)| id.clone()).collect::<Vec<_>>()
        };
        Some(open(false))
            .filter(|open| !open.is_empty())
            .unwrap_or_else(|| open(true))
    }
}

impl Inbox {
    /// Takes note of a frame just logged, if it is a reply that answers nothing. A late reply to a
    /// cancelled request is not one, since the log still pairs it.
    pub(super) fn notice_orphan(&self, frame: &Frame, posted: Option<&Arc<Frame>>) {
        if !frame.is_reply() || frame.answers.is_some() || self.awaits(frame) {
            return;
        }
        let grace = match posted {
            Some(_) => Some(GRACE),
            None => self.grace_for(frame),
        };
        let Some(grace) = grace else { return };
        let failure = Failure::WrongId {
            id: frame.id.as_ref().map(Id::to_string),
            excerpt: quote(frame, &self.logger.log),
        };
        let mut state = lock(&self.state);
        let open = match posted {
            Some(sent) => sent.id.iter().cloned().collect(),
            None => state.open_requests(),
        };
        let suspects = open.into_iter().filter_map(|id| {
            let progress = state.waiting.get(&id)?.tracker.progress.subscribe();
            Some((id, progress))
        });
        let orphan = Orphan {
            failure,
            suspects: suspects.collect(),
            was_posted: posted.is_some(),
            due: Instant::now() + grace,
            was_told: false,
        };
        if state.orphans.len() < MOST_ORPHANS {
            state.orphans.push(orphan);
            self.orphan_came.notify_one();
        }
    }

    /// How long to wait before blaming a request. `None` if something other than an open request explains the orphan.
    fn grace_for(&self, orphan: &Frame) -> Option<Duration> {
        let log = &self.logger.log;
        let mut recent = log
            .since(orphan.number.saturating_sub(RECENT_FRAMES))
            .frames;
        recent.retain(|it| it.connection == orphan.connection && it.number < orphan.number);
        let is_repeat = |it: &Arc<Frame>| it.answers.is_some() && it.bytes == orphan.bytes;
        if recent.iter().any(is_repeat) {
            return None;
        }
        let replies = recent.iter().filter(|it| it.is_reply());
        let last_answered = replies
            .filter(|it| it.direction == Direction::Received)
            .filter_map(|it| Some(it.answers?.request))
            .max();
        recent.retain(|it| Some(it.number) > last_answered);
        let last_request = recent.iter().rfind(|it| it.kind == Kind::Request);
        let is_unanswerable = |it: &&Arc<Frame>| match it.kind {
            _ if it.direction == Direction::Received => false,
            Kind::Request => {
                it.method.as_deref() == Some("server/discover") && Some(*it) != last_request
            }
            _ => it.kind != Kind::Http,
        };
        let excuses = recent.iter().filter(is_unanswerable).count();
        let earlier_orphans = recent.iter().filter(|it| it.is_lost_reply()).count();
        if excuses <= earlier_orphans {
            let is_habit = earlier_orphans > 0 && last_answered.is_none();
            return Some(if is_habit { Duration::ZERO } else { GRACE });
        }
        if orphan.kind == Kind::Error {
            let code = orphan.look(|reply| reply.pointer("/error/code")?.as_i64());
            return (!code.is_some_and(|code| REFUSAL_CODES.contains(&code))).then_some(LONG_GRACE);
        }
        let result = orphan.member("result");
        let has_content = result.json().members().next().is_some();
        has_content.then_some(GRACE)
    }

    /// Why a request has no answer, now that its HTTP response has ended.
    pub(in crate::sources::session::link) fn unanswered(&self, id: &Id) -> Failure {
        let state = lock(&self.state);
        let mut orphans = state.orphans.iter();
        let own = orphans.find(|orphan| orphan.was_posted && orphan.suspects(id));
        own.map_or(Failure::StreamEnded, |orphan| orphan.failure.clone())
    }

    /// Drops the orphans that may answer a cancelled request, so that no other request is blamed for them.
    pub(in crate::sources::session::link) fn forget_orphans_of(&self, id: &Id) {
        let orphans = &mut lock(&self.state).orphans;
        orphans.retain(|orphan| !orphan.suspects(id));
    }

    /// Fails the requests that orphans turn out to answer. Runs for as long as the connection.
    pub(in crate::sources::session::link) async fn watch_orphans(
        self: Arc<Self>,
        transport: Transport,
    ) {
        loop {
            self.orphan_came.notified().await;
            while !lock(&self.state).orphans.is_empty() {
                sleep(BETWEEN_LOOKS).await;
                for (id, failure) in self.settle_orphans(transport) {
                    self.fail(&id, failure);
                }
            }
        }
    }

    /// The requests that have lost their reply: those of a group of suspects with at least as many orphans as requests.
    fn settle_orphans(&self, transport: Transport) -> Vec<(Id, Failure)> {
        let state = &mut *lock(&self.state);
        for orphan in &mut state.orphans {
            orphan.suspects.retain(|(id, progress)| {
                state.waiting.contains_key(id) && !progress.has_changed().unwrap_or(true)
            });
        }
        // Streamable HTTP answers each request in its own response, and nowhere else.
        state.orphans.retain(|orphan| {
            !orphan.suspects.is_empty() && (orphan.was_posted || transport != Transport::Http)
        });
        let now = Instant::now();
        for orphan in state.orphans.iter().filter(|orphan| orphan.due <= now) {
            let shares_suspects = |other: &&Orphan| {
                other.due <= now && other.suspects.iter().all(|(id, _)| orphan.suspects(id))
            };
            let rivals: Vec<_> = state.orphans.iter().filter(shares_suspects).collect();
            if rivals.len() >= orphan.suspects.len() {
                let pairs = orphan.suspects.iter().zip(rivals);
                let blame = pairs.map(|((id, _), rival)| (id.clone(), rival.failure.clone()));
                return blame.collect();
            }
        }
        for orphan in state.orphans.iter_mut().filter(|orphan| orphan.due <= now) {
            if !std::mem::replace(&mut orphan.was_told, true) {
                self.connector
                    .outbox
                    .send(SessionEvent::BrokenOutput(BrokenOutput {
                        cause: orphan.failure.message(),
                        excerpt: String::new(),
                        advice: crate::msg!("session-try-id"),
                    }));
            }
        }
        Vec::new()
    }
}

impl Orphan {
    fn suspects(&self, id: &Id) -> bool {
        self.suspects.iter().any(|(suspect, _)| suspect == id)
    }
}
