//! Which frames the rules about every frame look at.

use serde_json::Value;

use crate::base::text::fit;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::{Finding, Outcome};
use crate::msg;
use crate::protocol::wire::{Flaw, Frame, Http, Kind, Misframing, Purpose, secrets};

const QUOTED_COLUMNS: usize = 60;
/// Enough to hold any credential that starts within the quoted part.
const BYTES_READ: usize = 4_096;

/// Whether the server sent the frame in ordinary use. An HTTP refusal is left out: it need not be a message at all.
pub fn is_ordinary_output(observed: &Observed) -> bool {
    let is_accepted =
        |http: &Http| http.purpose == Purpose::Mcp && matches!(http.status, Some(200..300));
    observed.is_ordinary() && observed.frame.http.as_deref().is_none_or(is_accepted)
}

/// The frame's HTTP head, if the frame is ordinary output.
pub fn accepted_reply(observed: &Observed) -> Option<&Http> {
    observed
        .frame
        .http
        .as_deref()
        .filter(|_| is_ordinary_output(observed))
}

/// Leaves a frame unjudged if it is too deep or too large for us, since it may be a perfectly good message.
pub fn over_our_limits(frame: &Frame) -> Option<Outcome> {
    let limit = frame
        .flaws
        .iter()
        .find(|flaw| matches!(flaw, Flaw::TooDeep | Flaw::TooLarge))?;
    Some(Outcome::unjudged(msg!(
        "verdict-frame-unread",
        cause = limit.message()
    )))
}

/// A finding, with a fix of its own, for each way in which the frame is wrapped wrongly.
pub fn misframings(frame: &Frame) -> impl Iterator<Item = Finding> {
    frame.misframings().map(|misframing| {
        let cause = misframing.message();
        let message = match misframing {
            Misframing::TextBefore | Misframing::TextAfter | Misframing::Printed => {
                msg!("misframing-quoted", cause = cause, text = quote(frame))
            }
            _ => cause,
        };
        (Finding::new(message).fix(misframing.fix())).in_frame(frame.number)
    })
}

/// The start of a frame, masked, since a start-up banner often prints the configuration and findings end up in reports.
pub fn quote(frame: &Frame) -> String {
    let start = frame.bytes.get(..BYTES_READ).unwrap_or(&frame.bytes);
    fit(
        &secrets::mask(&String::from_utf8_lossy(start)),
        QUOTED_COLUMNS,
    )
    .into_owned()
}

/// A rule about every frame cannot hold once some were let go before they were read.
pub fn missed(observed: &Observed) -> Option<Outcome> {
    observed
        .follows_gap
        .then(|| Outcome::unjudged(msg!("verdict-frames-missed")))
}

/// The frame's `result`, if it is ordinary output and answers a request that we sent.
pub fn result(observed: &Observed) -> Option<&Value> {
    let frame = &observed.frame;
    let is_result = frame.kind == Kind::Result && frame.answers.is_some();
    observed
        .json
        .as_ref()
        .filter(|_| is_result && is_ordinary_output(observed))?
        .get("result")
}
