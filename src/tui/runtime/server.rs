//! The login and the log level.

use super::Runtime;
use crate::sources::session::{Connector, Session};
use crate::tui::screens::server::{ServerEffect, ServerEvent, SessionFacts};
use crate::{msg, tui};

pub fn execute(runtime: &mut Runtime, effect: ServerEffect) {
    let (connector, session) = (runtime.connector().cloned(), runtime.session());
    runtime.spawn(async move {
        let outcome = match (effect, &connector, &session) {
            (ServerEffect::SetLogLevel(level), _, Some(session)) => {
                let done = msg!("server-level-set", level = level.id());
                Some(session.set_log_level(level).await.map(|()| done))
            }
            (ServerEffect::LogOut, Some(connector), _) => {
                let logged_out = connector.log_out().await;
                Some(logged_out.and_then(|mut done| match done.warnings.pop() {
                    Some(warning) => Err(warning),
                    None => Ok(msg!("server-logged-out")),
                }))
            }
            _ => None,
        };
        let standing = SessionFacts {
            login: connector
                .as_ref()
                .map(Connector::login_state)
                .unwrap_or_default(),
            log_level: session.as_ref().and_then(Session::log_level),
            pid: session.as_ref().and_then(Session::pid),
        };
        tui::Event::Server(ServerEvent(standing, outcome))
    });
}
