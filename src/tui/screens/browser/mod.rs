//! The Resources and Prompts screens. Both are a list, a form for what the selected entry needs,
//! and the server's reply.

mod completion;
mod draw;
mod item;
mod keys;
mod subscriptions;

use std::collections::HashMap;
use std::sync::Arc;

use ratatui::layout::Rect;
use serde_json::json;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, List, Listing};
use crate::protocol::form::Form;
use crate::protocol::json::Parsed;
use crate::sources::session::Request;
use crate::tui::features::viewer::{self};
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::form::{self, FormEditor};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::widgets::{Cursor, Fuzzy, TextInput};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, Screen, State};
use item::Item;

pub static KEY_GROUPS: &[&KeyGroup] = &[&keys::KEYS, &keys::FILTER];

#[derive(Debug, Default)]
pub struct BrowserModel {
    resources: Collection,
    prompts: Collection,
    completion: completion::CompletionModel,
    subscriptions: subscriptions::SubscriptionsModel,
}

/// What one of the two screens holds.
#[derive(Debug, Default)]
struct Collection {
    items: Vec<Item>,
    filter: TextInput,
    cursor: Cursor,
    focus: BrowserFocus,
    /// Each item's form, by the item's key, with the schema that it was made from.
    drafts: HashMap<String, (serde_json::Value, FormEditor)>,
    reading: Option<OpenedItem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum BrowserFocus {
    #[default]
    List,
    Filter,
    Form,
    Reply,
}

#[derive(Debug)]
struct OpenedItem {
    key: String,
    uri: Option<String>,
    viewer: Viewer,
}

#[derive(Debug)]
pub enum BrowserEvent {
    Completed(Vec<String>),
    /// The subscription to that address was asked for or given up, and how that went.
    Subscription(String, Result<(), Message>),
}

#[derive(Debug)]
pub enum BrowserEffect {
    Complete(Box<Request>),
    Subscribe(String),
    Unsubscribe(String),
}

impl Collection {
    fn selected(&self) -> Option<&Item> {
        self.items.get(self.cursor.selected)
    }

    fn editor(&self) -> Option<&FormEditor> {
        self.drafts
            .get(self.selected()?.key()?)
            .map(|(_, editor)| editor)
    }

    fn editor_mut(&mut self) -> Option<&mut FormEditor> {
        let key = self.items.get(self.cursor.selected)?.key()?;
        self.drafts.get_mut(key).map(|(_, editor)| editor)
    }

    /// The last reply, while its item is the selected one.
    fn shown(&self) -> Option<&OpenedItem> {
        let key = self.selected()?.key();
        self.reading
            .as_ref()
            .filter(|reading| Some(reading.key.as_str()) == key)
    }

    /// Gives the selected item a form. What was typed outlives a change of its arguments.
    fn prepare(&mut self) {
        if let Some((key, schema, item)) = self
            .selected()
            .and_then(|it| Some((it.key()?.to_owned(), it.schema(), it.clone())))
        {
            let earlier = self.drafts.remove(&key);
            let mut draft = schema.map(|schema| match earlier {
                Some(draft) if draft.0 == schema => draft,
                earlier => {
                    let mut form = Form::new(Some(&schema));
                    if let Some(typed) = earlier.as_ref().and_then(|(_, it)| it.form().arguments())
                    {
                        form.load(typed);
                    }
                    (schema, FormEditor::new(form))
                }
            });
            draft
                .iter_mut()
                .for_each(|(_, editor)| editor.belong_to(item.subject()));
            self.drafts.extend(draft.map(|draft| (key, draft)));
        }
        let is_gone = match self.focus {
            BrowserFocus::Form => self.editor().is_none(),
            BrowserFocus::Reply => self.shown().is_none(),
            BrowserFocus::List | BrowserFocus::Filter => false,
        };
        if is_gone {
            self.focus = BrowserFocus::List;
        }
    }
}

fn collection(state: &State) -> &Collection {
    match state.screens.shown {
        Screen::Prompts => &state.screens.browser.prompts,
        _ => &state.screens.browser.resources,
    }
}

fn collection_mut(state: &mut State) -> &mut Collection {
    match state.screens.shown {
        Screen::Prompts => &mut state.screens.browser.prompts,
        _ => &mut state.screens.browser.resources,
    }
}

fn listings(catalog: &Catalog, screen: Screen) -> Vec<(List, &Listing<Parsed>)> {
    match screen {
        Screen::Prompts => vec![(List::Prompts, &catalog.prompts)],
        _ => vec![
            (List::Resources, &catalog.resources),
            (List::Templates, &catalog.templates),
        ],
    }
}

pub fn update(state: &mut State, event: BrowserEvent) {
    match event {
        BrowserEvent::Completed(values) => completion::take(state, values),
        BrowserEvent::Subscription(uri, outcome) => subscriptions::settle(state, &uri, outcome),
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::ScreenShown | Notice::CatalogChanged(_)
            if matches!(state.screens.shown, Screen::Resources | Screen::Prompts) =>
        {
            relist(state);
        }
        _ => subscriptions::notice(state, notice),
    }
}

/// Lists the items again in served order, with the selection on the same item if it is still there.
fn relist(state: &mut State) {
    let (catalog, screen) = (Arc::clone(&state.inspection.catalog), state.screens.shown);
    let collection = collection_mut(state);
    let kept = collection.selected().cloned();
    let mut fuzzy = Fuzzy::new(collection.filter.text());
    let items = listings(&catalog, screen)
        .into_iter()
        .flat_map(|(list, listing)| {
            listing
                .entries
                .iter()
                .cloned()
                .map(move |entry| Item { list, entry })
        });
    let passes = |item: &Item| {
        [item.name(), item.key()]
            .iter()
            .any(|it| fuzzy.score(it.unwrap_or_default()).is_some())
    };
    collection.items = items.filter(passes).collect();
    let place = kept.and_then(|kept| {
        collection
            .items
            .iter()
            .position(|item| item.key() == kept.key())
    });
    collection.cursor.selected = place.unwrap_or(0);
    collection.prepare();
}

fn select(state: &mut State, row: usize) {
    let collection = collection_mut(state);
    (collection.cursor.selected, collection.focus) = (row, BrowserFocus::List);
    collection.prepare();
}

fn move_selection(state: &mut State, motion: Motion) {
    let collection = collection_mut(state);
    collection.cursor.moved(motion, collection.items.len());
    collection.prepare();
}

/// Goes to the form, or straight to the server where there is nothing to fill in.
fn open(state: &mut State) {
    if collection(state).editor().is_none() {
        return send(state);
    }
    collection_mut(state).focus = BrowserFocus::Form;
    completion::ask(state);
}

fn send(state: &mut State) {
    let Some(item) = collection(state).selected().cloned() else {
        return;
    };
    let arguments = collection_mut(state)
        .editor_mut()
        .map_or(Ok(json!({})), FormEditor::ready);
    let arguments = match state.cannot_send().map_or(arguments, Err) {
        Ok(arguments) => arguments,
        Err(problem) => return state.warn(problem),
    };
    let uri = item.uri(&arguments);
    let (Some(key), Some(request)) = (item.key(), item.request(arguments)) else {
        return state.warn(msg!("browser-malformed", member = item.key_member()));
    };
    let (key, viewer) = (key.to_owned(), state.viewer_of_request(request));
    let collection = collection_mut(state);
    (collection.reading, collection.focus) =
        (Some(OpenedItem { key, uri, viewer }), BrowserFocus::Reply);
}

pub struct BrowserScreen;

impl Pane for BrowserScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        draw::draw(state, canvas, area);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match (collection(state).focus, collection(state).editor()) {
            (BrowserFocus::Filter, _) => vec![&keys::FILTER, &MOVE],
            (BrowserFocus::Form, Some(editor)) => vec![&keys::KEYS, form::keys(editor)],
            (BrowserFocus::Reply, _) => vec![&viewer::KEYS, &keys::KEYS, &MOVE],
            _ => vec![&keys::KEYS, &MOVE],
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        matches!(
            collection(state).focus,
            BrowserFocus::Filter | BrowserFocus::Form
        )
    }

    fn input(&self, state: &mut State, input: Input) {
        let collection = collection_mut(state);
        if collection.focus == BrowserFocus::Form {
            form::input(state, input);
        } else if collection.focus == BrowserFocus::Filter && collection.filter.input(input) {
            relist(state);
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        match collection(state).focus {
            BrowserFocus::List | BrowserFocus::Filter => move_selection(state, motion),
            BrowserFocus::Form => self
                .form_mut(state)
                .into_iter()
                .for_each(|it| it.page(motion)),
            BrowserFocus::Reply => viewer::moved(state, motion),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        collection(state).focus != BrowserFocus::List || !collection(state).filter.text().is_empty()
    }

    fn back(&self, state: &mut State) {
        if self.form_mut(state).is_some_and(FormEditor::close_picker) {
            return;
        }
        let collection = collection_mut(state);
        if matches!(
            std::mem::take(&mut collection.focus),
            BrowserFocus::List | BrowserFocus::Filter
        ) {
            collection.filter = TextInput::default();
            relist(state);
        }
    }

    fn viewer<'a>(&self, state: &'a State) -> Option<&'a Viewer> {
        let collection = collection(state);
        collection
            .shown()
            .filter(|_| collection.focus == BrowserFocus::Reply)
            .map(|it| &it.viewer)
    }

    fn viewer_mut<'a>(&self, state: &'a mut State) -> Option<&'a mut Viewer> {
        self.viewer(state)?;
        collection_mut(state)
            .reading
            .as_mut()
            .map(|it| &mut it.viewer)
    }

    fn form<'a>(&self, state: &'a State) -> Option<&'a FormEditor> {
        collection(state)
            .editor()
            .filter(|_| collection(state).focus == BrowserFocus::Form)
    }

    fn form_mut<'a>(&self, state: &'a mut State) -> Option<&'a mut FormEditor> {
        self.form(state)?;
        collection_mut(state).editor_mut()
    }

    fn form_changed(&self, state: &mut State) {
        completion::ask(state);
    }
}
