use std::time::Duration;

use super::Runtime;
use crate::protocol::answer::Failure;
use crate::protocol::json::{Json, Node};
use crate::sources::session::{Request, Session};
use crate::tui;
use crate::tui::screens::browser::{BrowserEffect, BrowserEvent};

/// The protocol's own limit on the values of a completion.
const MOST_COMPLETIONS: usize = 100;
/// The next completion waits for this one, so a silent server must not hold it for long.
const COMPLETION_TIMEOUT: Duration = Duration::from_secs(5);

pub fn execute(runtime: &mut Runtime, effect: BrowserEffect) {
    let session = runtime.session();
    runtime.spawn(async move {
        tui::Event::Browser(match (effect, session) {
            (BrowserEffect::Complete(request), Some(session)) => {
                BrowserEvent::Completed(complete(&session, *request).await)
            }
            (BrowserEffect::Subscribe(uri), Some(session)) => {
                let outcome = session.subscribe(&uri).await;
                BrowserEvent::Subscription(uri, outcome)
            }
            (BrowserEffect::Unsubscribe(uri), Some(session)) => {
                let outcome = session.unsubscribe(&uri).await;
                BrowserEvent::Subscription(uri, outcome)
            }
            (BrowserEffect::Complete(_), None) => BrowserEvent::Completed(Vec::new()),
            (BrowserEffect::Subscribe(uri) | BrowserEffect::Unsubscribe(uri), None) => {
                BrowserEvent::Subscription(uri, Err(Failure::Closed.message()))
            }
        })
    });
}

/// Asks the server for completions. A failure gives none, and the Wire screen has the cause.
async fn complete(session: &Session, request: Request) -> Vec<String> {
    let timeout = Some(COMPLETION_TIMEOUT);
    let outcome = session.request(Request { timeout, ..request }).await;
    let values = outcome
        .answer
        .result()
        .and_then(|it| it.pointer("/completion/values"));
    let texts = values
        .into_iter()
        .flat_map(Json::items)
        .filter_map(Json::string);
    texts.take(MOST_COMPLETIONS).map(String::from).collect()
}
