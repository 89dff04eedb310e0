//! A document being read: its rendered and raw forms, the place in each, and the search.

use std::cell::{Cell, OnceCell};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use crate::base::i18n::{Locale, Message};
use crate::msg;
use crate::report::document::{
    self, Document, DocumentSubject, DocumentView, PartRole, Position, Search, Viewport,
};
use crate::tui::Motion;
use crate::tui::widgets::TextInput;

/// Empty until the document is built.
pub type DocumentSlot = OnceLock<Loaded>;

#[derive(Debug)]
pub struct Loaded {
    pub subject: DocumentSubject,
    pub document: Document,
    /// The time and cost of the request, if the viewer sent one.
    pub measure: Option<Measure>,
}

#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub duration: Duration,
    pub tokens: usize,
}

#[derive(Debug)]
pub struct Viewer {
    shown: ViewedDocument,
    /// The raw view or the rendered one, whichever is not shown, with its place kept.
    other: Option<ViewedDocument>,
    /// Whether the viewer sent a request of its own, whose reply fills its slot.
    is_requested: bool,
    pub is_raw: bool,
    pub query: Option<Box<TextInput>>,
    pub search: Option<Search>,
    /// The viewer's columns and rows, which are known only once it is drawn.
    pub size: Cell<(usize, usize)>,
}

#[derive(Debug)]
struct ViewedDocument {
    slot: Arc<DocumentSlot>,
    viewport: OnceCell<Viewport>,
}

impl Loaded {
    pub fn new(subject: DocumentSubject, is_raw: bool) -> Self {
        Self {
            document: if is_raw {
                subject.raw_document()
            } else {
                subject.document()
            },
            subject,
            measure: None,
        }
    }
}

impl Viewer {
    pub fn new(slot: Arc<DocumentSlot>) -> Self {
        Self {
            shown: ViewedDocument::new(slot),
            other: None,
            is_requested: false,
            is_raw: false,
            query: None,
            search: None,
            size: Cell::new((1, 1)),
        }
    }

    pub fn awaiting(slot: Arc<DocumentSlot>) -> Self {
        Self {
            is_requested: true,
            ..Self::new(slot)
        }
    }

    /// The slot that the viewer's own request will fill, until the reply has come.
    pub fn awaited(&self) -> Option<Weak<DocumentSlot>> {
        let is_awaited = self.is_requested && self.other.is_none() && !self.is_ready();
        is_awaited.then(|| Arc::downgrade(&self.shown.slot))
    }

    pub fn is_ready(&self) -> bool {
        self.loaded().is_some()
    }

    /// `12 ms · 40 tokens`, once the reply to the viewer's own request has come.
    pub fn measure(&self) -> Option<Message> {
        let mut readings = std::iter::once(&self.shown).chain(&self.other);
        let Measure { duration, tokens } = readings.find_map(|it| it.slot.get()?.measure)?;
        let tokens = msg!("unit-tokens", count = tokens);
        Some(msg!("viewer-measure", duration = duration, tokens = tokens))
    }

    pub fn moved(&mut self, locale: &Locale, motion: Motion) {
        let page = self.size.get().1.saturating_sub(1).max(1).cast_signed();
        let motion = match motion {
            Motion::Up(1) => document::ViewportMotion::Step(-1),
            Motion::Down(1) => document::ViewportMotion::Step(1),
            Motion::Up(rows) => document::ViewportMotion::Scroll(-rows.cast_signed()),
            Motion::Down(rows) => document::ViewportMotion::Scroll(rows.cast_signed()),
            Motion::PageUp => document::ViewportMotion::Scroll(-page),
            Motion::PageDown => document::ViewportMotion::Scroll(page),
            Motion::First => document::ViewportMotion::First,
            Motion::Last => document::ViewportMotion::Last,
        };
        self.steer(locale, |viewport, pane| viewport.apply(pane, motion));
    }

    /// Shows newer contents, at the same line.
    pub fn replace(&mut self, newer: Self, locale: &Locale) {
        let line = self
            .reading()
            .filter(|_| !self.is_raw)
            .map(|(_, it)| it.cursor().line);
        newer.size.set(self.size.get());
        *self = newer;
        self.go_to(locale, |document, _| {
            line.map(|line| document.nearest(line))
        });
    }

    pub fn steer(&mut self, locale: &Locale, steer: impl FnOnce(&mut Viewport, DocumentView)) {
        let Some(Loaded { document, .. }) = self.shown.slot.get() else {
            return;
        };
        let (columns, rows) = self.size.get();
        let mut viewport = self
            .shown
            .viewport
            .take()
            .unwrap_or_else(|| Viewport::new(document));
        steer(
            &mut viewport,
            DocumentView {
                document,
                locale,
                columns,
                rows,
            },
        );
        self.shown.viewport = viewport.into();
    }

    /// Moves the cursor to the place that `find` gives from the present one, if it gives any.
    pub fn go_to(
        &mut self,
        locale: &Locale,
        find: impl FnOnce(&Document, Position) -> Option<Position>,
    ) {
        self.steer(locale, |viewport, pane| {
            if let Some(found) = find(pane.document, viewport.cursor()) {
                viewport.reveal(pane, found);
            }
        });
    }

    pub fn loaded(&self) -> Option<&Loaded> {
        self.shown.slot.get()
    }

    pub fn reading(&self) -> Option<(&Loaded, &Viewport)> {
        let loaded = self.loaded()?;
        Some((
            loaded,
            self.shown
                .viewport
                .get_or_init(|| Viewport::new(&loaded.document)),
        ))
    }

    /// The part of the result under the cursor.
    pub fn section(&self) -> Option<(usize, PartRole)> {
        let (loaded, viewport) = self.reading()?;
        loaded.document.section_at(viewport.cursor().line)
    }

    /// The viewer's subject, if its other view (raw or rendered) has yet to be made.
    pub fn subject_to_prepare(&self) -> Option<DocumentSubject> {
        let loaded = self.loaded().filter(|_| self.other.is_none())?;
        Some(loaded.subject.clone())
    }

    pub fn turn_over(&mut self, prepared: Option<Arc<DocumentSlot>>) {
        if let Some(other) = prepared.map(ViewedDocument::new).or(self.other.take()) {
            self.other = Some(std::mem::replace(&mut self.shown, other));
            self.is_raw ^= true;
            (self.query, self.search) = (None, None);
        }
    }
}

impl ViewedDocument {
    fn new(slot: Arc<DocumentSlot>) -> Self {
        let viewport = OnceCell::new();
        Self { slot, viewport }
    }
}
