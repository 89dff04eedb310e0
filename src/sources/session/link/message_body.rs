//! Reads the body of a message without waiting for an end that cannot come.

use tokio::time::timeout;

use super::Inbox;
use crate::protocol::wire::framing::{Bounded, Piece};
use crate::protocol::wire::salvage::is_whole_json;
use crate::protocol::wire::{Flaw, LARGEST_MESSAGE, Misframing};
use crate::sources::session::web::HttpReply;

impl HttpReply {
    /// As [`Self::body`], for a message.
    pub(super) async fn message_body(&mut self, inbox: &Inbox) -> Piece {
        let mut body = Bounded::new(LARGEST_MESSAGE);
        let grace = inbox.grace(Flaw::Framing(Misframing::WrongLength));
        loop {
            let chunk = match timeout(grace, self.chunk()).await {
                Ok(chunk) => chunk,
                Err(_) if is_whole_json(body.so_far()) => {
                    self.reading.was_cut = true;
                    None
                }
                Err(_) => {
                    let so_far = Some(body.so_far()).filter(|bytes| !bytes.is_empty());
                    let _mark = so_far.map(|bytes| inbox.mark_unfinished(bytes));
                    self.chunk().await
                }
            };
            match chunk.map(|chunk| body.extend(&chunk)) {
                Some(Some(too_large)) => return too_large,
                Some(None) => {}
                None => break,
            }
        }
        if self.reading.was_cut && is_whole_json(body.so_far()) {
            (self.reading.misframing).get_or_insert(Misframing::WrongLength);
        }
        Piece::Whole(body.take().unwrap_or_default())
    }
}
