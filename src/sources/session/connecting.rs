//! Opens a connection, and explains why one could not be made.

use super::link::shown_line;
use super::{ConnectError, Connector, Session, handshake};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::wire::ledger::Ledger;
use crate::protocol::wire::{Direction, Kind, WireLog};
use crate::system::sandbox::fetch_advice;
use crate::system::target::Target;

const OUTPUT_LINES: usize = 20;

impl Connector {
    /// Starts or reaches the server and shakes hands. Each call gives a connection of its own, and
    /// dropping the future ends what it had started.
    pub async fn connect(&self) -> Result<Session, ConnectError> {
        let (seen, limit) = (self.log().last(), self.options().connect_timeout);
        // The future is kept until a timeout is explained, since dropping it ends the connection.
        let mut opening = Box::pin(handshake::open(self));
        let opened = self.clock.within(limit, &mut opening).await;
        match opened.unwrap_or(Err(Failure::TimedOut(limit))) {
            Ok((channel, server)) => Ok(Session::begin(channel, server).await),
            Err(failure) => Err(self.explain(failure, seen)),
        }
    }

    /// A connection on which nothing was said yet, for a caller that sends its own handshake. Its
    /// requests are those of the options' revision, or legacy ones.
    pub async fn connect_silently(&self) -> Result<Session, ConnectError> {
        let (seen, limit) = (self.log().last(), self.options().connect_timeout);
        let opened = self
            .clock
            .within(limit, handshake::open_silently(self))
            .await;
        match opened.unwrap_or(Err(Failure::TimedOut(limit))) {
            Ok((channel, server)) => Ok(Session::new(channel, server)),
            Err(failure) => Err(self.explain(failure, seen)),
        }
    }

    fn explain(&self, failure: Failure, seen: u64) -> ConnectError {
        let frames = self.log().since(seen).frames;
        let ours = || {
            frames
                .iter()
                .rev()
                .filter(|frame| frame.origin == self.origin)
        };
        let connection = ours().next().map(|frame| frame.connection);
        let failure = match (failure, connection) {
            (Failure::TimedOut(after), Some(connection)) => self.silence(connection, after, seen),
            (other, _) => other,
        };
        let lines = ours().filter(|frame| {
            let is_output =
                matches!(frame.kind, Kind::Stderr | Kind::Stray) && frame.http.is_none();
            // A broken reply is left out here, since the failure already quotes it.
            is_output
                && frame.misframings().next().is_none()
                && frame.direction == Direction::Received
                && Some(frame.connection) == connection
        });
        let mut output: Vec<_> = lines
            .take(OUTPUT_LINES)
            .map(|frame| shown_line(self.log(), &frame.bytes))
            .collect();
        output.reverse();
        let withheld = match (&failure, self.target()) {
            (Failure::Died(_), Target::Stdio(command)) => {
                let refusals = || refusal_advice(self.log());
                (fetch_advice(command, &output).or_else(refusals))
                    .or_else(|| command.inheritance.advice(&command.env, &output))
            }
            (Failure::TimedOut(_), Target::Stdio(_)) => refusal_advice(self.log()),
            _ => None,
        };
        ConnectError {
            failure,
            output,
            withheld,
        }
    }
}

/// Advice for a confined server that did not start. It names the last refusal, which is the likeliest cause.
fn refusal_advice(log: &WireLog) -> Option<Message> {
    let ledger = Ledger::of_log(log);
    let act = ledger.last_refusal()?;
    Some(msg!("sandbox-try-allowing", refusal = act.message()))
}
