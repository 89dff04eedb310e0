//! An HTTP 4xx or 5xx is a refusal, which may have any body, so it is no finding.

use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::frames;
use crate::protocol::wire::{Frame, Http};

pub static RULE: Rule = Rule {
    id: "P-14",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::traffic(check).unless(scope::not_streamable_http)
    ])],
};

const JSON: &str = "application/json";
const STREAM: &str = "text/event-stream";

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let frame = &observed.frame;
    let Some(http) = frames::accepted_reply(observed).filter(|http| carries_messages(http)) else {
        return Outcome::skip();
    };
    let session = http.header("mcp-session-id");
    let is_visible = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_graphic());
    let is_masked = frame.masked && session.is_some_and(|id| id.contains(MASK));
    let bad_session =
        (!is_masked && !session.is_none_or(is_visible)).then(|| msg!("rule-p-14-session"));
    let faults = wrong_reply(frame, http).into_iter().chain(bad_session);
    let findings = faults.map(|fault| Finding::new(fault).in_frame(frame.number));
    let outcome = Outcome::checked(findings.chain(frames::misframings(frame)));
    if is_masked {
        return outcome.and(Outcome::unjudged(msg!("rule-p-14-masked")));
    }
    outcome
}

/// Whether the exchange should carry messages. A browser's preflight and the end of a session need no body.
fn carries_messages(http: &Http) -> bool {
    !["DELETE", "HEAD", "OPTIONS"].contains(&http.method.as_str())
}

fn wrong_reply(frame: &Frame, http: &Http) -> Option<Message> {
    let status = http.status?;
    let answered = frame.answers.and(frame.method.as_deref());
    if answered.is_some_and(|method| method.starts_with("notifications/")) {
        return (status != 202)
            .then(|| msg!("rule-p-14-notification", status = status.to_string()));
    }
    // Our reply to a request of the server's has no method, and is owed no body.
    if status == 202 || (answered.is_none() && frame.bytes.is_empty() && http.method == "POST") {
        return None;
    }
    let served = http.header("content-type").unwrap_or_default();
    let essence = served.split(';').next().unwrap_or_default().trim();
    let is = |wanted: &str| essence.eq_ignore_ascii_case(wanted);
    match essence {
        _ if is(STREAM) || (is(JSON) && http.method == "POST") => None,
        "" => Some(msg!("rule-p-14-no-type", method = &http.method)),
        _ => Some(msg!(
            "rule-p-14-type",
            method = &http.method,
            served = essence
        )),
    }
}
