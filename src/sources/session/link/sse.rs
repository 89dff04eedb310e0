//! The deprecated HTTP+SSE transport: one long GET for all that we receive, and one POST for each message that we send.

use std::sync::Arc;

use http::Method;
use tokio::task::JoinSet;
use url::Url;

use super::event_reader::{EventReader, receive_event};
use super::headers::standard_headers;
use super::inbox::{Carrier, Enclosure, Outgoing};
use super::remote::{HttpCall, Remote};
use crate::msg;
use crate::protocol::answer::{Disconnection, Failure};
use crate::protocol::wire::framing::Piece;
use crate::protocol::wire::{Frame, mask_address};
use crate::sources::session::ticket::Ticket;

pub(super) struct Sse {
    remote: Remote,
    /// Where messages are posted, as the stream's first event says.
    endpoint: Url,
}

impl Sse {
    pub async fn open(remote: Remote, streams: &mut JoinSet<()>) -> Result<Self, Failure> {
        let (inbox, ticket) = (Arc::clone(&remote.inbox), &Ticket::default());
        let headers = vec![("accept", "text/event-stream".to_owned())];
        let call = HttpCall {
            method: Method::GET,
            url: &remote.url,
            headers,
            frame: None,
            ticket,
        };
        let mut reply = remote.send(call).await?;
        if !reply.is_event_stream() {
            let frame = reply.log_document(&inbox.logger).await;
            return Err(remote.refusal(&frame));
        }
        let no_endpoint = || Failure::Protocol(msg!("session-no-endpoint"));
        let mut events = EventReader::new();
        let announced = loop {
            let event = events.next(&mut reply, &inbox).await;
            match event.ok_or_else(no_endpoint)? {
                event if event.name == "endpoint" => match event.data {
                    Piece::Whole(address) => break reply.log(&inbox.logger, address),
                    Piece::TooLarge(_) => return Err(no_endpoint()),
                },
                _ => {}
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
            let head = Arc::clone(&reply.head);
            let carrier = Carrier {
                head: Some(&head),
                sent: None,
            };
            while let Some(event) = events.next(&mut reply, &inbox).await {
                receive_event(event, Enclosure::Event, &inbox, carrier);
            }
            if let Some(event) = events.stream.open_event() {
                receive_event(event, Enclosure::Last, &inbox, carrier);
            }
            inbox.end(Failure::Died(Disconnection::default()));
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
        let call = HttpCall {
            method: Method::POST,
            url: &self.endpoint,
            headers,
            frame,
            ticket,
        };
        let mut reply = self.remote.send(call).await?;
        let frame = reply.log_document(&self.remote.logger(ticket)).await;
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
