//! The HTML of an app's `ui://` resources, as the asks read it.

use std::borrow::Cow;

use crate::judge::rules::Outcome;
use crate::judge::rules::evidence::{Asks, ObservedReply};
use crate::msg;
use crate::protocol::content::{self, Body};

pub struct AppPage<'a> {
    pub uri: &'a str,
    pub reply: &'a ObservedReply,
    pub mime_type: Option<&'a str>,
    pub html: Cow<'a, str>,
}

/// The files that one read gave.
pub fn read<'a>(uri: &'a str, reply: &'a ObservedReply) -> Vec<AppPage<'a>> {
    let parts = reply.result().into_iter().flat_map(content::parts);
    let pages = parts.filter_map(|part| {
        let html = match part.body {
            Body::Text(text) => text.into(),
            Body::Binary(blob) => String::from_utf8_lossy(&blob.decode().ok()?)
                .into_owned()
                .into(),
            _ => return None,
        };
        let mime_type = part.mime_type;
        Some(AppPage {
            uri,
            reply,
            mime_type,
            html,
        })
    });
    pages.collect()
}

/// Runs `check` on every page. A page that could not be read is left for A-2 to report.
pub fn judge(asks: &Asks, check: impl Fn(&AppPage) -> Outcome) -> Outcome {
    let outcomes = asks.ui_replies().map(|(_, uri, reply)| {
        let checked = reply.unless_masked(|| read(uri, reply).iter().map(&check).collect());
        checked.or(|| Outcome::unjudged(msg!("evidence-ui-unread", uri = uri)))
    });
    outcomes.collect::<Outcome>().or(none_to_read)
}

/// The outcome when there is no page to read: only templates name the UI, and they need arguments.
pub fn none_to_read() -> Outcome {
    Outcome::unjudged(msg!("evidence-ui-templated"))
}
