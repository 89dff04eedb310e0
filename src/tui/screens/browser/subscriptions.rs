//! Resources that the server is asked to tell about. One that is on screen is read again when it
//! changes.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{BrowserEffect, collection};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::List;
use crate::sources::session::{self, Request};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::{Notice, Screen, State};

/// However often a resource changes, it is read no more often than this.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub struct SubscriptionsModel {
    /// How many updates have come for each address.
    followed: BTreeMap<String, usize>,
    is_stale: bool,
    /// Newer contents, which replace those on screen only once they are ready, so that nothing flickers.
    next: Option<(String, Viewer)>,
}

impl SubscriptionsModel {
    /// How many updates have come for `uri`, or `None` if it is not subscribed to.
    pub fn updates(&self, uri: &str) -> Option<usize> {
        self.followed.get(uri).copied()
    }
}

/// The address of the selected resource, or the one last read from the selected template.
pub fn selected_uri(state: &State) -> Option<&str> {
    let item = collection(state)
        .selected()
        .filter(|_| state.screens.shown == Screen::Resources)?;
    match item.list {
        List::Resources => item.key(),
        _ => collection(state).shown()?.uri.as_deref(),
    }
}

pub fn toggle(state: &mut State) {
    let Some(uri) = selected_uri(state).map(str::to_owned) else {
        return;
    };
    let declared = state.inspection.catalog.server.capability("resources");
    if let Some(reason) = state.cannot_send() {
        state.warn(reason);
    } else if state
        .screens
        .browser
        .subscriptions
        .followed
        .remove(&uri)
        .is_some()
    {
        state.request(BrowserEffect::Unsubscribe(uri));
    } else if declared.is_some_and(|resources| resources["subscribe"] == true) {
        state
            .screens
            .browser
            .subscriptions
            .followed
            .insert(uri.clone(), 0);
        state.request(BrowserEffect::Subscribe(uri));
    } else {
        state.warn(msg!("browser-no-subscriptions"));
    }
}

pub fn settle(state: &mut State, uri: &str, outcome: Result<(), Message>) {
    let followed = &mut state.screens.browser.subscriptions.followed;
    match outcome {
        Ok(()) if followed.contains_key(uri) => state.tell(msg!("browser-subscribed", uri = uri)),
        Ok(()) => state.tell(msg!("browser-unsubscribed", uri = uri)),
        Err(problem) => {
            followed.remove(uri);
            state.warn(problem);
        }
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        // A new connection knows nothing of the old one's subscriptions.
        Notice::StatusChanged if state.inspection.is_connected() => {
            for uri in Vec::from_iter(state.screens.browser.subscriptions.followed.keys().cloned())
            {
                state.request(BrowserEffect::Subscribe(uri));
            }
        }
        Notice::Session(session::SessionEvent::ResourceUpdated(uri)) => {
            let is_read = read_uri(state) == Some(uri);
            let model = &mut state.screens.browser.subscriptions;
            if let Some(updates) = model.followed.get_mut(uri) {
                *updates += 1;
                model.is_stale |= is_read;
                state.wake_in(PAUSE);
            }
        }
        Notice::Tick => refresh(state),
        _ => {}
    }
}

fn read_uri(state: &State) -> Option<&String> {
    state
        .screens
        .browser
        .resources
        .reading
        .as_ref()?
        .uri
        .as_ref()
}

fn refresh(state: &mut State) {
    let browser = &mut state.screens.browser;
    if let Some((uri, viewer)) = browser
        .subscriptions
        .next
        .take_if(|(_, next)| next.is_ready())
        && let Some(reading) = &mut browser.resources.reading
        && reading.uri == Some(uri)
    {
        reading.viewer.replace(viewer, &state.locale);
    }
    let model = &mut state.screens.browser.subscriptions;
    if model.next.is_none()
        && std::mem::take(&mut model.is_stale)
        && let Some(uri) = read_uri(state).cloned()
    {
        let viewer = state.viewer_of_request(Request::read(&uri));
        state.screens.browser.subscriptions.next = Some((uri, viewer));
    }
    if state.screens.browser.subscriptions.next.is_some() {
        state.wake_in(PAUSE);
    }
}
