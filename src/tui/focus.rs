//! Which screen is shown, and which dialogs are open over it.

use super::{Notice, Pane, Screen, State, screens};

impl State {
    pub fn show(&mut self, screen: Screen) {
        self.screens.shown = screen;
        self.announce(Notice::ScreenShown);
    }

    pub fn shown_pane(&self) -> &'static dyn Pane {
        screens::pane_of(self.screens.shown)
    }

    pub fn focused_pane(&self) -> &'static dyn Pane {
        self.screens
            .dialogs
            .last()
            .copied()
            .unwrap_or(self.shown_pane())
    }

    /// Opens a dialog. One that is already open comes to the front.
    pub fn open(&mut self, dialog: &'static dyn Pane) {
        self.close(dialog);
        self.screens.dialogs.push(dialog);
    }

    pub fn is_open(&self, dialog: &dyn Pane) -> bool {
        self.screens
            .dialogs
            .iter()
            .any(|open| open.name() == dialog.name())
    }

    pub fn close(&mut self, dialog: &dyn Pane) {
        self.screens
            .dialogs
            .retain(|open| open.name() != dialog.name());
    }

    /// Closes the dialog in front.
    pub fn close_dialog(&mut self) {
        self.screens.dialogs.pop();
    }
}
