//! Notices a list that changed between two requests with nothing to announce it.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::TimeDelta;
use serde_json::Value;

use crate::judge::rules::evidence::Observed;
use crate::judge::rules::{Evidence, Finding, Outcome, TrafficCheck};
use crate::msg;
use crate::protocol::catalog::{Era, Transport};
use crate::protocol::wire::{Direction, Frame, Id, Kind, Note};

/// An announcement may trail the list that shows the change, when it comes on another stream.
const LATEST_ANNOUNCEMENT: TimeDelta = TimeDelta::seconds(2);

/// Watches the first page of one list, on the operator's connection.
pub struct ListChanges {
    /// `tools`, `resources` or `prompts`: the capability, and the member that holds the entries.
    list: &'static str,
    connection: u32,
    /// The last reply to the list, kept as bytes, so a list that is never asked for again costs no comparison.
    last: Option<Arc<Frame>>,
    announced_at: u64,
    /// Whether the stream that carries announcements was opened.
    is_listening: bool,
    /// The request for that stream, and whether it asks for this list's announcements.
    subscription: Option<(Option<Id>, bool)>,
    /// The first silent change: the list that showed it, and an entry that changed.
    silent: Option<(Arc<Frame>, String)>,
    was_compared: bool,
    was_unheard: bool,
    saw_call: bool,
}

impl ListChanges {
    pub fn watch(list: &'static str) -> Box<dyn TrafficCheck> {
        Box::new(Self {
            list,
            connection: 0,
            last: None,
            announced_at: 0,
            is_listening: false,
            subscription: None,
            silent: None,
            was_compared: false,
            was_unheard: false,
            saw_call: false,
        })
    }

    fn is_plain_listing(&self, observed: &Observed) -> bool {
        let (Some(request), Some(_)) = (&observed.request, observed.result()) else {
            return false;
        };
        let meta = request.params["_meta"].as_object().into_iter().flatten();
        request.method.strip_suffix("/list") == Some(self.list)
            && request.params.get("cursor").is_none()
            && !meta
                .into_iter()
                .any(|(key, _)| key.ends_with("acceptLanguage"))
    }

    fn compare(&mut self, evidence: &Evidence, observed: &Observed) {
        let Some(earlier) = self.last.replace(Arc::clone(&observed.frame)) else {
            return;
        };
        if has_same_tools(&earlier, &observed.frame) {
            self.was_compared = true;
            return;
        }
        let (Some(before), Some(after)) = (earlier.json(), observed.frame.json()) else {
            return;
        };
        let asked_at = earlier.answers.map_or(earlier.number, |it| it.request);
        match self.changed_entry(&before["result"], &after["result"]) {
            Some(_) if self.announced_at > asked_at => self.was_compared = true,
            Some(_) if observed.follows_gap || !self.can_hear(evidence) => self.was_unheard = true,
            Some(entry) if self.silent.is_none() => {
                self.silent = Some((Arc::clone(&observed.frame), entry));
            }
            _ => self.was_compared = true,
        }
    }

    /// The name of an entry that changed. Resources only count by coming or going, since a size or a date may move
    /// without the list having changed.
    fn changed_entry(&self, before: &Value, after: &Value) -> Option<String> {
        let (old, new) = (self.entries(before), self.entries(after));
        let is_whole = [before, after].iter().all(|it| it["nextCursor"].is_null());
        let differs = |name: &&&str| match (old.get(**name), new.get(**name)) {
            (Some(old), Some(new)) => self.list != "resources" && old != new,
            _ => is_whole,
        };
        let names = new.keys().chain(old.keys());
        names.filter(differs).min().map(|name| (*name).to_owned())
    }

    fn entries<'a>(&self, page: &'a Value) -> HashMap<&'a str, &'a Value> {
        let entries = page[self.list].as_array().into_iter().flatten();
        let name = |entry: &'a Value| entry.get("uri").or(entry.get("name"))?.as_str();
        entries.filter_map(|it| Some((name(it)?, it))).collect()
    }

    fn can_hear(&self, evidence: &Evidence) -> bool {
        let server = evidence.server();
        let needs_no_stream = server.era == Era::Legacy && server.transport != Transport::Http;
        let promises_none =
            evidence.unseen_handshake().is_none() && !promises_announcements(evidence, self.list);
        let is_wanted = self.subscription.as_ref().is_none_or(|(_, wants)| *wants);
        (self.is_listening && is_wanted) || needs_no_stream || promises_none
    }

    /// Follows what the client asks to hear, and when it stops listening.
    fn follow_subscription(&mut self, observed: &Observed) {
        let (frame, params) = (&observed.frame, observed.params());
        let listened = self.subscription.as_ref().filter(|(_, wants)| *wants);
        match (&frame.kind, frame.method.as_deref()) {
            (Kind::Request, Some("subscriptions/listen")) => {
                let wants = params["notifications"][format!("{}ListChanged", self.list)] == true;
                if wants || listened.is_none() {
                    self.subscription = Some((frame.id.clone(), wants));
                }
            }
            (Kind::Notification, Some("notifications/cancelled")) => {
                let cancelled = Id::of(&params["requestId"]);
                self.is_listening &= listened.is_none_or(|(id, _)| *id != cancelled);
            }
            (Kind::Note(Note::StreamClosed), Some("subscriptions/listen")) => {
                self.is_listening = false;
            }
            _ => {}
        }
    }
}

/// Whether the status shows that the server opened the stream or offers none, and not that the request was at fault.
fn is_servers_choice(status: Option<u16>) -> bool {
    status.is_some_and(|status| ![400, 401, 403, 406, 409].contains(&status))
}

/// Compares the tools of two replies byte for byte, which spares parsing both.
fn has_same_tools(one: &Frame, other: &Frame) -> bool {
    let places = one.listed_tools().zip(other.listed_tools());
    places.is_some_and(|(ours, theirs)| one.bytes[ours] == other.bytes[theirs])
}

pub fn promises_announcements(evidence: &Evidence, list: &str) -> bool {
    let capability = evidence.server().capability(list);
    capability.is_some_and(|it| it["listChanged"] == true)
}

impl TrafficCheck for ListChanges {
    fn see(&mut self, evidence: &Evidence, observed: &Observed) {
        let frame = &observed.frame;
        if frame.connection != self.connection {
            if observed.is_provoked {
                return;
            }
            (self.connection, self.last, self.is_listening) = (frame.connection, None, false);
        }
        let method = frame.method.as_deref().unwrap_or_default();
        let opens_stream = frame.kind == Kind::Http
            && (frame.http.as_ref())
                .is_some_and(|it| it.method == "GET" && is_servers_choice(it.status));
        if !observed.is_provoked {
            self.follow_subscription(observed);
        }
        let list_named = (method.strip_prefix("notifications/"))
            .and_then(|rest| rest.strip_suffix("/list_changed"));
        if opens_stream || method == "notifications/subscriptions/acknowledged" {
            // A stream that is opened again had been lost, and announcements with it, so the last list is forgotten.
            self.last.take_if(|_| self.is_listening);
            self.is_listening = true;
        } else if matches!(
            frame.kind,
            Kind::Note(Note::Unreachable { .. } | Note::SessionExpired)
        ) {
            self.last = None;
        } else if list_named == Some(self.list) && frame.direction == Direction::Received {
            self.announced_at = frame.number;
            let is_late =
                |(shown, _): &mut (Arc<Frame>, _)| frame.time - shown.time < LATEST_ANNOUNCEMENT;
            self.was_compared |= self.silent.take_if(is_late).is_some();
        } else if self.is_plain_listing(observed) {
            self.compare(evidence, observed);
        }
        self.saw_call |= observed.call().is_some();
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        match &self.silent {
            Some((frame, entry)) => {
                let message = msg!("evidence-silent-change", list = self.list, entry = entry);
                let fix = msg!("rule-s-6-fix-silent", list = self.list);
                Finding::new(message).in_frame(frame.number).fix(fix).into()
            }
            None if self.was_unheard => Outcome::unjudged(msg!("evidence-change-unheard")),
            None if self.was_compared => Outcome::holds(),
            None if self.saw_call => Outcome::unjudged(msg!("evidence-listed-once")),
            None => Outcome::skip(),
        }
    }
}
