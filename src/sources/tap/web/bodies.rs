//! Bodies that are passed on as they come, and copied on the way.

use std::error::Error;

use bytes::Bytes;
use futures::{StreamExt, stream};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Frame, Incoming};

use super::super::queue::{StreamCopy, StreamEnd};
use super::addresses::EndpointEvent;

/// A request up to this size is read whole, so that it is recorded even if the server is down.
const LARGEST_HELD: usize = 1 << 20;

pub(super) type ReplyBody = UnsyncBoxBody<Bytes, reqwest::Error>;

pub(super) fn whole(bytes: impl Into<Bytes>) -> ReplyBody {
    let body = Full::new(bytes.into());
    body.map_err(|never| match never {}).boxed_unsync()
}

/// Copies a request's body on its way. An error means that the client went away in the middle of it.
pub(super) async fn of_request(
    body: Incoming,
    mut copy: StreamCopy,
) -> Result<reqwest::Body, hyper::Error> {
    let (mut chunks, mut held) = (body.into_data_stream(), Vec::new());
    while held.len() <= LARGEST_HELD {
        let Some(chunk) = chunks.next().await.transpose()? else {
            copy.bytes(&held);
            copy.end(StreamEnd::Whole);
            return Ok(held.into());
        };
        held.extend_from_slice(&chunk);
    }
    let mut chunks = stream::iter([Ok(Bytes::from(held))]).chain(chunks);
    Ok(reqwest::Body::wrap_stream(stream::poll_fn(
        move |context| {
            chunks.poll_next_unpin(context).map(|chunk| {
                match &chunk {
                    Some(Ok(bytes)) => copy.bytes(bytes),
                    Some(Err(_)) => {}
                    None => copy.end(StreamEnd::Whole),
                }
                chunk
            })
        },
    )))
}

/// Copies a reply's body on its way. Dropping the result, as when the client hangs up, hangs up on the server too.
pub(super) fn of_reply(
    reply: reqwest::Response,
    copy: StreamCopy,
    endpoint: EndpointEvent,
) -> ReplyBody {
    let state = Some((reply, copy, endpoint));
    let chunks = stream::unfold(state, |state| async {
        let (mut reply, mut copy, mut endpoint) = state?;
        match reply.chunk().await {
            Ok(Some(bytes)) => {
                copy.bytes(&bytes);
                let passed = Frame::data(endpoint.pass(bytes));
                Some((Ok(passed), Some((reply, copy, endpoint))))
            }
            Ok(None) => {
                copy.end(StreamEnd::Whole);
                Some((Ok(Frame::data(endpoint.rest())), None))
            }
            Err(error) => {
                copy.end(StreamEnd::Broken(innermost(&error)));
                Some((Err(error), None))
            }
        }
    });
    StreamBody::new(chunks).boxed_unsync()
}

/// Reads a short document whole. `None` if it fails, or is no short document.
pub(super) async fn of_document(mut reply: reqwest::Response) -> Option<Vec<u8>> {
    let mut document = Vec::new();
    while let Some(chunk) = reply.chunk().await.ok()? {
        document.extend_from_slice(&chunk);
        if document.len() > LARGEST_HELD {
            return None;
        }
    }
    Some(document)
}

pub(super) fn innermost(error: &(dyn Error + 'static)) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.last().unwrap_or(error).to_string()
}
