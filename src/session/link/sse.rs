//! The deprecated HTTP+SSE transport: one long GET for all that we receive, and a POST a message.

use std::collections::VecDeque;
use std::sync::Arc;

use http::Method;
use tokio::task::JoinSet;
use url::Url;

use super::Ticket;
use super::headers::standard_headers;
use super::inbox::{Carrier, Outgoing};
use super::remote::{Call, Remote};
use super::streamable::is_message_event;
use crate::msg;
use crate::session::{Ending, Failure};
use crate::wire::framing::{EventStream, Piece};
use crate::wire::{Frame, LARGEST_MESSAGE, mask_address};

pub(super) struct Sse {
    remote: Remote,
    /// Where messages are posted, as the stream's first event says.
    endpoint: Url,
}

impl Sse {
    pub async fn open(remote: Remote, streams: &mut JoinSet<()>) -> Result<Self, Failure> {
        let (inbox, ticket) = (Arc::clone(&remote.inbox), &Ticket::default());
        let headers = vec![("accept", "text/event-stream".to_owned())];
        let call = Call {
            method: Method::GET,
            url: &remote.url,
            headers,
            frame: None,
            ticket,
        };
        let mut reply = remote.send(call).await?;
        if !reply.is_event_stream() {
            let frame = reply.log_document(&inbox.tap).await;
            return Err(remote.refusal(&frame));
        }
        let no_endpoint = || Failure::Protocol(msg!("session-no-endpoint"));
        let (mut events, mut unread) = (EventStream::new(LARGEST_MESSAGE), VecDeque::new());
        let announced = loop {
            match unread.pop_front() {
                None => {
                    let chunk = reply.response.chunk().await.ok().flatten();
                    unread.extend(events.feed(&chunk.ok_or_else(no_endpoint)?));
                }
                Some(event) if event.name == "endpoint" => match event.data {
                    Piece::Whole(address) => break reply.log(&inbox.tap, address),
                    Piece::TooLarge(_) => return Err(no_endpoint()),
                },
                Some(_) => {}
            }
        };
        let endpoint = remote
            .url
            .join(announced.text().trim())
            .map_err(|_| no_endpoint())?;
        if endpoint.origin() != remote.url.origin() {
            return Err(Failure::Redirected(mask_address(endpoint.as_str())));
        }
        streams.spawn(async move {
            let carrier = Carrier {
                head: Some(&reply.head),
                sent: None,
            };
            loop {
                for event in unread
                    .drain(..)
                    .filter(|it| is_message_event(&it.name, &it.data))
                {
                    inbox.receive(event.data, carrier);
                }
                let Ok(Some(chunk)) = reply.response.chunk().await else {
                    break;
                };
                unread.extend(events.feed(&chunk));
                tokio::task::yield_now().await;
            }
            inbox.end(Failure::Died(Ending::default()));
        });
        Ok(Self { remote, endpoint })
    }

    pub async fn post(self: Arc<Self>, outgoing: Outgoing) {
        let result = self.deliver(&outgoing).await;
        self.remote.inbox.settle(&outgoing, result);
    }

    async fn deliver(
        &self,
        Outgoing {
            message,
            request,
            ticket,
        }: &Outgoing,
    ) -> Result<(), Failure> {
        let headers = standard_headers(message, self.remote.inbox.revision());
        let frame = Some(Frame::of(message));
        let call = Call {
            method: Method::POST,
            url: &self.endpoint,
            headers,
            frame,
            ticket,
        };
        let mut reply = self.remote.send(call).await?;
        let frame = reply.log_document(&self.remote.tap(ticket)).await;
        let is_accepted = reply.status() < 300;
        // The true reply to an accepted request may have come on the stream already.
        if request.is_none() || !is_accepted {
            ticket.was_answered(&frame);
        }
        if is_accepted {
            Ok(())
        } else {
            Err(self.remote.refusal(&frame))
        }
    }
}
