//! Connecting to the mock server over every transport and in both eras.

use std::sync::Arc;
use std::time::Duration;

use mcp_inspect::base::i18n::Message;
use mcp_inspect::protocol::answer::{Answer, Failure, RequestOutcome};
use mcp_inspect::protocol::catalog::{Listing, Tool, Transport};
use mcp_inspect::protocol::json::Node;
use mcp_inspect::protocol::wire::{Frame, WireLog};
use mcp_inspect::sources::session::{
    ConnectError, Connector, Events, Options, Request, Session, SessionEvent,
};
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::support::mock::{Era, Mock, Served};
use crate::support::{english, french};

/// Only a hang would reach it.
pub const DEADLINE: Duration = Duration::from_secs(90);

pub const ERAS: [Era; 2] = [Era::Legacy, Era::Modern];
pub const EVERY_WAY: [(Era, Transport); 6] = [
    (Era::Legacy, Transport::Stdio),
    (Era::Modern, Transport::Stdio),
    (Era::Legacy, Transport::Http),
    (Era::Modern, Transport::Http),
    (Era::Legacy, Transport::Sse),
    (Era::Modern, Transport::Sse),
];

pub struct Rig {
    pub connector: Connector,
    pub events: Events,
    _served: Option<Served>,
}

impl Rig {
    pub fn new(mock: &Mock, transport: Transport) -> Self {
        Self::with(mock, transport, Options::default())
    }

    pub fn with(mock: &Mock, transport: Transport, options: Options) -> Self {
        let served = match transport {
            Transport::Stdio => return Self::to(Target::command(mock.command()), options),
            Transport::Http => mock.http(),
            Transport::Sse => mock.sse(),
        };
        let rig = Self::to(at(&served.url), options);
        Self {
            _served: Some(served),
            ..rig
        }
    }

    pub fn to(target: Target, options: Options) -> Self {
        let (connector, events) = Connector::new(target, options, WireLog::new());
        Self {
            connector,
            events,
            _served: None,
        }
    }

    pub async fn connect(&self) -> Session {
        self.connector.connect().await.unwrap()
    }

    /// Connects and lists, as every caller does before a call.
    pub async fn ready(&self) -> Session {
        let session = self.connect().await;
        session.tools().await.unwrap();
        session
    }

    pub async fn refused(&self) -> ConnectError {
        self.connector.connect().await.unwrap_err()
    }

    pub fn frames(&self) -> Vec<Arc<Frame>> {
        self.connector.log().since(0).frames
    }

    /// The next event that `pick` takes.
    pub async fn event<T>(&mut self, mut pick: impl FnMut(SessionEvent) -> Option<T>) -> T {
        let picked = async {
            loop {
                if let Some(picked) = pick(self.events.next().await) {
                    return picked;
                }
            }
        };
        tokio::time::timeout(DEADLINE, picked)
            .await
            .expect("the event never came")
    }

    pub async fn expect(&mut self, wanted: SessionEvent) {
        self.event(|event| (event == wanted).then_some(())).await;
    }
}

pub fn at(url: &str) -> Target {
    Target::url(url.parse().unwrap())
}

/// As the screen connects.
pub fn attended() -> Options {
    Options {
        answers_questions: true,
        logs_in: true,
        follows_changes: true,
        ..Options::default()
    }
}

pub async fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let held = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let held = tokio::time::timeout(DEADLINE, held).await;
    assert!(held.is_ok(), "gave up waiting until {what}");
}

pub async fn call(session: &Session, tool: &str) -> RequestOutcome {
    session.request(Request::call(tool, json!({}))).await
}

#[track_caller]
pub fn text(outcome: &RequestOutcome) -> String {
    let text = outcome.answer.result().and_then(|result| {
        result
            .pointer("/content/0/text")?
            .string()
            .map(String::from)
    });
    text.unwrap_or_else(|| panic!("no text in {:?}", outcome.answer))
}

#[track_caller]
pub fn failure(outcome: RequestOutcome) -> Failure {
    match outcome.answer {
        Answer::Failed(failure) => failure,
        other => panic!("not a failure: {other:?}"),
    }
}

pub fn names(listing: &Listing<Tool>) -> Vec<&str> {
    listing
        .entries
        .iter()
        .map(|tool| tool.name().unwrap_or("?"))
        .collect()
}

/// The message in English, once it is known that French can word it too.
pub fn said(message: &Message) -> String {
    assert!(french().try_say(message).is_some());
    english().say(message)
}
