use crate::rules::evidence::Observed;
use crate::rules::patterns::frames;
use crate::rules::prelude::*;
use crate::text::fit;
use crate::wire::{self, Frame, secrets};

pub static RULE: Rule = Rule {
    id: "P-1",
    kinds: &[Kind::Dynamic],
    parts: &[Part::error(&[
        Clause::traffic(check).unless(scope::not_stdio)
    ])],
};

const QUOTED_COLUMNS: usize = 60;
/// Enough to hold any credential that starts within the quoted part.
const BYTES_READ: usize = 4_096;

fn check(_: &Evidence, observed: &Observed) -> Outcome {
    let frame = &observed.frame;
    match frame.kind {
        _ if !frames::is_ordinary_output(observed) => Outcome::skip(),
        wire::Kind::Stderr | wire::Kind::Http | wire::Kind::Note(_) => Outcome::skip(),
        wire::Kind::Stray => frames::over_our_limits(frame).unwrap_or_else(|| {
            let message = msg!("rule-p-1-stray", line = quote(frame));
            Finding::new(message).in_frame(frame.number).into()
        }),
        _ => frames::missed(observed).unwrap_or_else(Outcome::holds),
    }
}

/// A start-up banner often prints the configuration, and findings end up in reports.
fn quote(frame: &Frame) -> String {
    let start = frame.bytes.get(..BYTES_READ).unwrap_or(&frame.bytes);
    fit(
        &secrets::mask(&String::from_utf8_lossy(start)),
        QUOTED_COLUMNS,
    )
    .into_owned()
}
