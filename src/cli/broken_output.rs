//! A command that worked only because the inspector read past a fault of framing must not pass.

use super::connect::quoted;
use super::{CommandFailure, CommandResult, Context, Exit};
use crate::msg;
use crate::protocol::wire::Origin;
use crate::sources::session::BrokenOutput;

/// Reports each kind of framing fault that the connections showed. With any, a command that had not failed now does.
pub fn report(outcome: CommandResult, context: &Context) -> CommandResult {
    let frames = context.wire.since(0).frames;
    let ordinary = frames.iter().filter(|frame| frame.origin != Origin::Ask);
    let mut told = Vec::new();
    for output in ordinary.flat_map(|frame| BrokenOutput::in_frame(frame, &context.wire)) {
        if told.contains(&output.cause) {
            continue;
        }
        let message = msg!("broken-output", cause = &output.cause);
        let excerpt = [output.excerpt];
        let details = quoted(&excerpt).chain([output.advice]);
        context.report(&CommandFailure::new(Exit::FellShort, message).with_details(details));
        told.push(output.cause);
    }
    match outcome {
        Ok(Exit::Done | Exit::Unjudged) if !told.is_empty() => Ok(Exit::FellShort),
        other => other,
    }
}
