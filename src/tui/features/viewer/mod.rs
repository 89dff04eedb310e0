//! The one widget that shows a result, a JSON value or a text, with its keys and its dialog.
//!
//! A pane hosts it by keeping a [`Viewer`], giving it out from [`Pane::viewer`] and
//! [`Pane::viewer_mut`] while it has the focus, listing [`KEYS`] and `MOVE`, passing its motions to
//! [`moved`], and drawing it with `Canvas::viewer`.

mod draw;
pub mod graphics;
mod keys;
mod search;
mod sheet;

use std::sync::{Arc, Weak};

use ratatui_image::picker::ProtocolType;

pub use draw::{symbol, tone_style};
pub use keys::{KEYS, moved};

use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::protocol::content::Reply;
use crate::protocol::json::Served;
use crate::report::document::DocumentSubject;
use crate::sources::session::Request;
use crate::system::history::Call;
use crate::tui::keymap::KeyGroup;
use crate::tui::widgets::viewer::{DocumentSlot, Loaded, Viewer};
use crate::tui::{Pane, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS, &search::KEYS];

#[derive(Debug, Default)]
pub struct ViewerModel {
    /// The stack of viewer dialogs. Following a link adds one, and Esc takes it off.
    sheets: Vec<sheet::Sheet>,
    pub graphics: graphics::GraphicsModel,
}

/// The runtime fills the slot, unless its viewer is gone by then, and asks for a new frame.
#[derive(Debug)]
pub enum ViewerEffect {
    Build {
        subject: DocumentSubject,
        is_raw: bool,
        slot: Weak<DocumentSlot>,
    },
    Encode {
        base64: String,
        protocol: ProtocolType,
        slot: Arc<graphics::Encoded>,
    },
    Fetch {
        request: Box<Request>,
        tokenizer: Tokenizer,
        slot: Weak<DocumentSlot>,
    },
    /// Cancels the request that would fill this slot.
    Cancel(Weak<DocumentSlot>),
}

impl State {
    /// A large subject is prepared away from the drawing thread, and shows when it is ready.
    pub fn viewer_of(&mut self, subject: DocumentSubject) -> Viewer {
        Viewer::new(self.prepare(subject, false))
    }

    /// `None` for a call of an earlier run, whose result was not kept.
    pub fn viewer_of_call(&mut self, call: &Call) -> Option<Viewer> {
        let reply = call.reply.clone()?;
        let tool = self
            .inspection
            .catalog
            .tool_named(&call.tool)
            .map(|(_, tool)| Arc::clone(tool));
        Some(self.viewer_of(DocumentSubject::Reply { reply, tool }))
    }

    /// Sends the request, and shows its reply when it comes.
    pub fn viewer_of_request(&mut self, request: Request) -> Viewer {
        if let Some(reason) = self.cannot_send() {
            let reply = Arc::new(Reply::Failed(reason));
            return self.viewer_of(DocumentSubject::Reply { reply, tool: None });
        }
        let slot = Arc::default();
        self.request(ViewerEffect::Fetch {
            request: Box::new(request),
            tokenizer: self.inspection.evidence.tokenizer,
            slot: Arc::downgrade(&slot),
        });
        Viewer::awaiting(slot)
    }

    /// Opens the viewer in a dialog.
    pub fn view(&mut self, title: Message, viewer: Viewer) {
        self.screens
            .viewer
            .sheets
            .push(sheet::Sheet { title, viewer });
        self.open(&sheet::Sheets);
    }

    pub fn view_json(&mut self, title: Message, json: Served) {
        let viewer = self.viewer_of(DocumentSubject::Json(json));
        self.view(title, viewer);
    }

    fn prepare(&mut self, subject: DocumentSubject, is_raw: bool) -> Arc<DocumentSlot> {
        if subject.is_small() {
            return Arc::new(Loaded::new(subject, is_raw).into());
        }
        let slot = Arc::default();
        self.request(ViewerEffect::Build {
            subject,
            is_raw,
            slot: Arc::downgrade(&slot),
        });
        slot
    }
}

/// The request that the viewer with the focus still waits for.
pub fn awaited(state: &State) -> Option<Weak<DocumentSlot>> {
    focused(state)?.awaited()
}

/// The pane whose viewer the keys are for: the search bar only types on its behalf.
fn host(state: &State) -> &'static dyn Pane {
    let mut dialogs = state.screens.dialogs.iter().copied();
    let dialog = dialogs.rfind(|dialog| dialog.name() != search::SearchBar.name());
    dialog.unwrap_or(state.shown_pane())
}

fn focused(state: &State) -> Option<&Viewer> {
    host(state).viewer(state)
}

fn focused_mut(state: &mut State) -> Option<&mut Viewer> {
    host(state).viewer_mut(state)
}
