//! Reaching the target from a command.

mod login;

use std::io::{self, IsTerminal};

use super::{Context, Exit, Failure, TargetArgs};
use crate::base::i18n::Message;
use crate::protocol::wire::Remark;
use crate::sources::session::{self, ConnectError, Connector, Events, Options, Session};

/// Leave the session when done, so that an HTTP server can forget it.
pub async fn connect(target: &TargetArgs, context: &Context) -> Result<Session, Failure> {
    let (session, _) = connect_with(target, target.options(context)?, context).await?;
    Ok(session)
}

/// For a command that changes the options, or reads the events.
pub async fn connect_with(
    target: &TargetArgs,
    options: Options,
    context: &Context,
) -> Result<(Session, Events), Failure> {
    let target = target.live(context)?;
    context.destinations.check_against(Some(&target))?;
    let (mut connector, events) = Connector::new(target, options, context.wire.clone());
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        tokio::spawn(login::attend(connector.attend_logins(), context.clone()));
    }
    context.wire.remark(Remark::Start);
    Ok((connector.connect().await?, events))
}

impl From<ConnectError> for Failure {
    fn from(error: ConnectError) -> Self {
        let exit = match error.step() {
            session::Step::Settings => Exit::Usage,
            _ => exit_of(&error.failure),
        };
        Self::new(exit, error.message()).with_details(quoted(&error.output).chain(error.advice()))
    }
}

impl From<session::Failure> for Failure {
    fn from(failure: session::Failure) -> Self {
        let details = quoted(failure.stderr()).chain(failure.advice());
        let exit = match failure {
            // The server was reached and did answer, only not usably.
            session::Failure::BrokenReply { .. }
            | session::Failure::WrongId { .. }
            | session::Failure::Protocol(_) => Exit::FellShort,
            _ => exit_of(&failure),
        };
        Self::new(exit, failure.message()).with_details(details)
    }
}

fn exit_of(failure: &session::Failure) -> Exit {
    if failure.needs_login() {
        Exit::LoginNeeded
    } else {
        Exit::Unreachable
    }
}

pub(super) fn quoted(lines: &[String]) -> impl Iterator<Item = Message> {
    lines
        .iter()
        .map(|line| Message::verbatim(format!("│ {line}")))
}
