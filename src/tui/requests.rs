//! How a part of the screen asks for an effect, or tells the other parts.

use std::path::PathBuf;
use std::time::Duration;

use url::Url;

use super::{Effect, Notice, State};
use crate::inspection::Work;

impl State {
    pub fn request(&mut self, effect: impl Into<Effect>) {
        // Queue the inspection's pending work first, so that effects run in the order in which they were asked for.
        self.request_work();
        self.effects.push((self.inspection.id, effect.into()));
    }

    pub(super) fn request_work(&mut self) {
        let (id, work) = (self.inspection.id, self.inspection.take_work());
        (self.effects).extend(work.into_iter().map(|work| (id, Effect::Inspection(work))));
    }

    /// Takes back a connection that was asked for and has not begun.
    pub(super) fn withdraw_connecting(&mut self) {
        self.request_work();
        (self.effects).retain(|(_, effect)| !matches!(effect, Effect::Inspection(Work::Link(..))));
    }

    pub fn announce(&mut self, notice: Notice) {
        self.notices.push_back(notice);
    }

    /// Asks for a [`Notice::Tick`]. Only the earliest wish is kept, so ask again at each tick for as
    /// long as there is something to wait for.
    pub fn wake_in(&mut self, wait: Duration) {
        self.request(Effect::Wake(wait));
    }

    pub fn quit(&mut self) {
        self.request(Effect::Quit);
    }

    /// Opens a file in the operator's editor, at a line counted from 1.
    pub fn edit_source(&mut self, path: PathBuf, line: usize) {
        self.request(Effect::EditSource { path, line });
    }

    /// Ask for this only once the operator has seen the address.
    pub fn open_in_browser(&mut self, address: Url) {
        self.request(Effect::OpenInBrowser(address));
    }
}
