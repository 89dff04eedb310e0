//! What asks and probes share: a connection with our own handshake, and outcomes as evidence.

use std::time::Duration;

use serde_json::Value;

use crate::judge::rules::evidence::too_heavy;
use crate::judge::rules::evidence::{Authentication, ObservedAnswer, ObservedReply};
use crate::protocol::answer::{Answer, Failure, RequestOutcome};
use crate::protocol::catalog::MODERN_REVISION;
use crate::protocol::content;
use crate::protocol::wire::secrets::is_secret_name;
use crate::protocol::wire::{Frame, Origin, session_given};
use crate::sources::session::{Connector, LoginState, Request, Session};
use crate::system::target::Target;

/// How long to wait for a local server. An ask does no work, so a server that is up answers at once or never.
const LOCAL_PATIENCE: Duration = Duration::from_secs(5);
const REMOTE_PATIENCE: Duration = Duration::from_secs(15);

pub fn patience(connector: &Connector) -> Duration {
    let usual = if connector.target().is_local() {
        LOCAL_PATIENCE
    } else {
        REMOTE_PATIENCE
    };
    usual.min(connector.options().timeout)
}

pub fn authentication(connector: &Connector) -> Authentication {
    let Target::Http(endpoint) = connector.target() else {
        return Authentication::Anonymous;
    };
    let is_logged_in = matches!(connector.login_state(), LoginState::LoggedIn { .. });
    if endpoint
        .headers
        .iter()
        .any(|(name, _)| !is_secret_name(name))
    {
        Authentication::Headers
    } else if is_logged_in || !endpoint.headers.is_empty() || endpoint.address() != endpoint.url {
        Authentication::Credentials
    } else {
        Authentication::Anonymous
    }
}

/// A connection and the reply to its handshake. A refused handshake leaves it usable, since a server
/// may check one request and not the next.
pub struct Opened {
    pub session: Option<Session>,
    pub reply: ObservedReply,
    pub session_id: Option<String>,
}

/// `give_up` ends the wait for a process that may only be slow to start.
pub async fn open(
    connector: &Connector,
    mut handshake: Request,
    give_up: impl Future<Output = ()>,
) -> Opened {
    let (log, seen) = (connector.log(), connector.log().last());
    let session = match connector.connect_silently().await {
        Ok(session) => session,
        Err(error) => {
            // Over HTTP+SSE a refusal comes as the stream is opened, so its status is looked for in the log.
            let frames = log.since(seen).frames;
            let is_refusal =
                |it: &Frame| it.origin == Origin::Ask && it.status().is_some_and(|it| it >= 400);
            let reply = match frames.iter().rev().find(|it| is_refusal(it)) {
                Some(frame) => in_frame(ObservedAnswer::Status, frame),
                None => ObservedAnswer::Failed(error.message()).into(),
            };
            return Opened {
                session: None,
                reply,
                session_id: None,
            };
        }
    };
    handshake.timeout = Some(match connector.target() {
        Target::Stdio(_) => connector.options().connect_timeout,
        Target::Http(_) => patience(connector),
    });
    let outcome = session.request_with(handshake, |_| {}, give_up).await;
    let session_id = (outcome.reply.as_ref()).and_then(|reply| session_given(reply, log));
    let reply = match outcome.answer {
        Answer::Failed(Failure::Cancelled) => ObservedReply {
            frame: outcome.sent,
            ..ObservedAnswer::Silent(outcome.duration).into()
        },
        _ => reply_of(outcome),
    };
    if reply.result().is_some() && session.server().revision != MODERN_REVISION {
        // The outcome is ignored: a server that refuses this will refuse the next request too, where that is recorded.
        let initialized = Request::ask("notifications/initialized", Value::Null);
        let _ = session
            .notify(Request {
                timeout: Some(patience(connector)),
                ..initialized
            })
            .await;
    }
    Opened {
        session: Some(session),
        reply,
        session_id,
    }
}

impl Opened {
    pub async fn close(self) {
        if let Some(session) = self.session {
            session.close().await;
        }
    }
}

pub async fn send(session: &Session, request: &Request) -> RequestOutcome {
    let timeout = Some(patience(session.connector()));
    session
        .request(Request {
            timeout,
            ..request.clone()
        })
        .await
}

pub fn reply_of(outcome: RequestOutcome) -> ObservedReply {
    let method = outcome.reply.as_ref().and_then(|it| it.method.as_deref());
    let is_list = method.is_some_and(|it| it.ends_with("/list"));
    let answer = match outcome.answer {
        Answer::Result(served) | Answer::Error(served)
            if !is_list && content::is_heavy(served.json()) =>
        {
            ObservedAnswer::Failed(too_heavy())
        }
        Answer::Result(result) => ObservedAnswer::Result(result.to_value()),
        Answer::Error(error) => ObservedAnswer::Error(error.to_value()),
        Answer::Failed(Failure::Status { .. }) if outcome.reply.is_some() => ObservedAnswer::Status,
        Answer::Failed(Failure::Died(ending)) => ObservedAnswer::Died(ending.message()),
        Answer::Failed(
            Failure::TimedOut(after)
            | Failure::Unpaired { after, .. }
            | Failure::Unfinished { after, .. },
        ) => ObservedAnswer::Silent(after),
        Answer::Failed(failure) => ObservedAnswer::Failed(failure.message()),
    };
    match outcome.reply {
        Some(frame) => in_frame(answer, &frame),
        None => ObservedReply {
            frame: outcome.sent,
            ..answer.into()
        },
    }
}

pub fn in_frame(answer: ObservedAnswer, frame: &Frame) -> ObservedReply {
    let mut reply = ObservedReply {
        frame: Some(frame.number),
        http: frame.http.clone(),
        ..answer.into()
    };
    // A rate limit or a gateway spoke, and the server never saw the request.
    if matches!(reply.status(), Some(429 | 502..=504)) {
        reply.answer = ObservedAnswer::Failed(reply.summary());
    }
    reply
}

/// Whether the connection went away under a request, as it does when an HTTP server dies.
pub fn was_cut(outcome: &RequestOutcome) -> bool {
    use Answer::Failed;
    matches!(
        outcome.answer,
        Failed(Failure::Unreachable { .. } | Failure::StreamEnded | Failure::Died(_))
    )
}
