//! Hearing of changes: the legacy stream and subscriptions, and the modern `subscriptions/listen`.

use serde_json::{Map, Value, json};

use super::Session;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::{Era, Transport};
use crate::sources::session::channel::{Channel, Exchange};
use crate::sources::session::link::Backoff;
use crate::sources::session::ticket::Tracker;
use crate::sources::session::{List, Progress, Request, SessionEvent, lock};

const CHANGING: [List; 3] = [List::Tools, List::Resources, List::Prompts];

impl Session {
    /// Asks for [`SessionEvent::ResourceUpdated`] about this resource.
    pub async fn subscribe(&self, uri: &str) -> Result<(), Message> {
        let keeper = if self.era() == Era::Modern {
            let filter = json!({"resourceSubscriptions": [uri]});
            let mut listener = ListenRequest::start(self.channel(), &filter).await;
            listener.acknowledged(self.channel()).await?;
            let renewed = vec![SessionEvent::ResourceUpdated(uri.to_owned())];
            Some(
                self.channel()
                    .link
                    .spawn(listener.keep(self.channel().clone(), filter, renewed)),
            )
        } else {
            self.channel().link.open_stream();
            let request = Request::new("resources/subscribe", json!({"uri": uri}));
            self.request(request).await.answer.into_result()?;
            None
        };
        if let Some(Some(earlier)) = lock(&self.0.subscriptions).insert(uri.to_owned(), keeper) {
            earlier.abort();
        }
        Ok(())
    }

    pub async fn unsubscribe(&self, uri: &str) -> Result<(), Message> {
        let subscription = lock(&self.0.subscriptions).remove(uri);
        match subscription {
            Some(Some(keeper)) => keeper.abort(),
            Some(None) => {
                let request = Request::new("resources/unsubscribe", json!({"uri": uri}));
                self.request(request).await.answer.into_result()?;
            }
            None => {}
        }
        Ok(())
    }

    pub(super) async fn follow_changes(&self) {
        let (server, channel) = (self.server(), self.channel());
        if server.era == Era::Legacy {
            return channel.link.open_stream();
        }
        let changes = |list: &List| {
            server
                .capability(list.capability())
                .is_some_and(|it| it["listChanged"] == true)
        };
        let lists: Vec<_> = CHANGING.into_iter().filter(changes).collect();
        if lists.is_empty() {
            return;
        }
        let wanted = lists
            .iter()
            .map(|it| (format!("{}ListChanged", it.capability()), true.into()));
        let filter = Value::Object(wanted.collect::<Map<_, _>>());
        let mut listener = ListenRequest::start(channel, &filter).await;
        let (renewed, owned) = (
            lists.into_iter().map(SessionEvent::ListChanged).collect(),
            channel.clone(),
        );
        channel.link.spawn(async move {
            if listener.acknowledged(&owned).await.is_ok() {
                listener.keep(owned, filter, renewed).await;
            }
        });
    }

    /// A new legacy session knows nothing of what the old one had subscribed to.
    pub(super) async fn resubscribe(&self) {
        let uris: Vec<_> = lock(&self.0.subscriptions).keys().cloned().collect();
        if self.connector().options().follows_changes || !uris.is_empty() {
            self.channel().link.open_stream();
        }
        for uri in uris {
            let request = Request::new("resources/subscribe", json!({"uri": uri}));
            self.channel().exchange(&request, &Tracker::default()).await;
        }
        self.connector()
            .outbox
            .send(SessionEvent::ListChanged(List::Tools));
    }
}

/// One `subscriptions/listen` request. Dropping it ends the subscription.
struct ListenRequest {
    exchange: Exchange,
    /// The link reports the acknowledgement as progress.
    progress: tokio::sync::watch::Receiver<Progress>,
}

impl ListenRequest {
    async fn start(channel: &Channel, filter: &Value) -> Self {
        let request = Request::new("subscriptions/listen", json!({"notifications": filter}));
        let tracker = Tracker::default();
        let progress = tracker.progress.subscribe();
        Self {
            exchange: channel.start(&request, &tracker).await,
            progress,
        }
    }

    async fn acknowledged(&mut self, channel: &Channel) -> Result<(), Message> {
        let connector = channel.connector();
        let patience = connector.options().timeout;
        tokio::select! {
            biased;
            Ok(()) = self.progress.changed() => Ok(()),
            answer = self.exchange.answer() => {
                answer.into_result().and(Err(msg!("session-listen-ended")))
            }
            () = connector.clock.sleep(patience) => Err(Failure::TimedOut(patience).message()),
        }
    }

    /// Holds the stream open, and opens another when HTTP loses it. Changes may have been missed
    /// meanwhile, which the `renewed` events say.
    async fn keep(mut self, channel: Channel, filter: Value, renewed: Vec<SessionEvent>) {
        let mut backoff = Backoff::default();
        loop {
            let answer = self.exchange.answer().await;
            if matches!(answer, Answer::Error(_)) || channel.link.transport() != Transport::Http {
                return;
            }
            loop {
                if !backoff.wait(None).await {
                    return;
                }
                self = Self::start(&channel, &filter).await;
                if self.acknowledged(&channel).await.is_ok() {
                    break;
                }
            }
            backoff.succeeded();
            renewed
                .iter()
                .for_each(|event| channel.connector().outbox.send(event.clone()));
        }
    }
}
