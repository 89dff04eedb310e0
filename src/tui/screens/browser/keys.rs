use super::{BrowserFocus, collection, collection_mut, open, send, subscriptions};
use crate::base::i18n::Message;
use crate::tui::State;
use crate::tui::keymap::{KeyGroup, bind};

pub static KEYS: KeyGroup = KeyGroup {
    name: "browser",
    bindings: &[
        bind("browser-fill", "enter", open)
            .when(|it| is_choosing(it) && has_form(it))
            .footer(),
        bind("browser-read", "enter", send)
            .when(|it| is_choosing(it) && !has_form(it))
            .footer(),
        bind("browser-send", "ctrl+s", send)
            .when(|it| is_on(it, BrowserFocus::Form))
            .footer(),
        bind("browser-edit", "e", open)
            .when(|it| is_on(it, BrowserFocus::Reply) && has_form(it))
            .footer(),
        bind("browser-again", "c", send).when(|it| is_on(it, BrowserFocus::Reply)),
        bind("browser-subscribe", "s", subscriptions::toggle)
            .when(|it| is_followed(it) == Some(false))
            .footer(),
        bind("browser-unsubscribe", "s", subscriptions::toggle)
            .when(|it| is_followed(it) == Some(true))
            .footer(),
        bind("browser-reply", "right l", show_reply)
            .when(|it| is_choosing(it) && collection(it).shown().is_some()),
        bind("browser-list", "left h", show_list).when(|it| is_on(it, BrowserFocus::Reply)),
        bind("browser-filter", "/", |it| {
            collection_mut(it).focus = BrowserFocus::Filter
        })
        .when(is_choosing)
        .footer(),
        bind("browser-definition", "d", view_definition)
            .when(is_choosing)
            .footer(),
        bind("browser-copy", "y", copy_key).when(is_choosing),
    ],
};

pub static FILTER: KeyGroup = KeyGroup {
    name: "browser-filter",
    bindings: &[bind("browser-keep-filter", "enter tab", show_list).footer()],
};

pub fn show_reply(state: &mut State) {
    collection_mut(state).focus = BrowserFocus::Reply;
}

fn show_list(state: &mut State) {
    collection_mut(state).focus = BrowserFocus::List;
}

fn is_on(state: &State, focus: BrowserFocus) -> bool {
    collection(state).focus == focus
}

fn is_choosing(state: &State) -> bool {
    is_on(state, BrowserFocus::List) && collection(state).selected().is_some()
}

fn has_form(state: &State) -> bool {
    collection(state).editor().is_some()
}

fn is_followed(state: &State) -> Option<bool> {
    let uri = subscriptions::selected_uri(state)?;
    Some(state.screens.browser.subscriptions.updates(uri).is_some())
}

fn view_definition(state: &mut State) {
    if let Some(item) = collection(state).selected().cloned() {
        let title = Message::verbatim(item.name().unwrap_or_default());
        state.view_json(title, item.entry.served());
    }
}

fn copy_key(state: &mut State) {
    if let Some(key) = collection(state).selected().and_then(|item| item.key()) {
        state.copy(key.to_owned());
    }
}
