//! The body of an HTTP 4xx or 5xx need not be JSON-RPC, so it is no finding.

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::frames;
use crate::protocol::catalog::Transport;
use crate::protocol::wire::{self, Flaw, Id, Note};

pub static RULE: Rule = Rule {
    id: "P-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[
        RulePart::error(&[Clause::traffic(check), Clause::traffic(repeated_member)])
            .also(Level::Warning),
    ],
};

const REVISION_WITH_BATCHES: &str = "2025-03-26";
/// An error with this code may have a null id, since a server that could not read a request cannot know its id.
const PARSE_ERROR: i64 = -32700;

fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    let (frame, server) = (&observed.frame, evidence.server());
    let is_batch = matches!(
        frame.kind,
        wire::Kind::Batch | wire::Kind::Note(Note::Batch { .. })
    );
    let is_message = match frame.kind {
        _ if is_batch => true,
        wire::Kind::Stderr | wire::Kind::Http | wire::Kind::Note(_) => false,
        // A stray line on stdout is P-1's finding.
        wire::Kind::Stray => server.transport != Transport::Stdio,
        _ => true,
    };
    if !is_message || !frames::is_ordinary_output(observed) {
        return Outcome::skip();
    }
    if let Some(unread) = frames::over_our_limits(frame) {
        return unread;
    }
    let flaws = frame.flaws.iter().filter_map(|flaw| match flaw {
        Flaw::Framing(_) => None,
        Flaw::BadText => Some(msg!("rule-p-2-text")),
        _ => Some(msg!("rule-p-2-flaw", flaw = flaw.message())),
    });
    // P-1 and P-14 judge the framing of the other two transports.
    let misframings = frames::misframings(frame).filter(|_| server.transport == Transport::Sse);
    if is_batch && server.revision.is_empty() {
        return scope::unseen_handshake(evidence).unwrap_or_else(Outcome::skip);
    }
    let is_forbidden = is_batch && server.revision != REVISION_WITH_BATCHES;
    let batch = is_forbidden.then(|| msg!("rule-p-2-batch", revision = &server.revision));
    let faults = flaws.chain(batch).chain(wrong_id(observed));
    let findings = faults.map(|message| Finding::new(message).in_frame(frame.number));
    let outcome = Outcome::checked(findings.chain(misframings));
    frames::missed(observed)
        .into_iter()
        .fold(outcome, Outcome::and)
}

/// Reports a member that an object has twice. JSON's grammar allows that, so it is only a warning.
fn repeated_member(_: &Evidence, observed: &Observed) -> Outcome {
    let frame = &observed.frame;
    let is_message = frame.is_reply()
        || matches!(
            frame.kind,
            wire::Kind::Request | wire::Kind::Notification | wire::Kind::Batch
        );
    if !is_message || !frames::is_ordinary_output(observed) {
        return Outcome::skip();
    }
    let repeated = frame.look(|message| message.repeated_member());
    Outcome::checked(repeated.map(|pointer| {
        let finding = observed.finding(msg!("rule-p-2-repeated", pointer = &pointer));
        let finding = finding.fix(msg!("rule-p-2-fix-repeated"));
        finding.at(pointer).level(Level::Warning)
    }))
}

fn wrong_id(observed: &Observed) -> Option<Message> {
    let frame = &observed.frame;
    // The request that the reply answers may be among the missing frames.
    if observed.follows_gap && frame.answers.is_none() {
        return None;
    }
    if frame.kind == wire::Kind::Error && frame.id.is_none() {
        let says_unreadable = observed.error()?["code"] == PARSE_ERROR;
        return (!says_unreadable).then(|| msg!("rule-p-2-no-id"));
    }
    let id = frame.id.as_ref().filter(|_| frame.is_reply())?;
    if frame.answers.is_none() {
        return Some(msg!("rule-p-2-unknown-id", id = id.to_string()));
    }
    let is_quoted = observed
        .json
        .as_ref()?
        .get("id")
        .is_some_and(Value::is_string);
    // For a task's result, `request` is the one that began the task, not the one that this frame answers.
    let request = observed
        .request
        .as_ref()
        .filter(|it| frame.method.as_ref() == Some(&it.method));
    match (id, request?.has_text_id, is_quoted) {
        (Id::Number(_), false, true) => Some(msg!("rule-p-2-quoted-id")),
        (Id::Number(_), true, false) => Some(msg!("rule-p-2-unquoted-id")),
        _ => None,
    }
}
