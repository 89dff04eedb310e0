//! What the screen adds on a tap: who the client is, the summary of its calls, and a separate copy
//! of the server to try them on.

mod copy;
mod marks;
mod summary;

use crate::system::config::{Source, TapSource};
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Scroll;
use crate::tui::{Notice, Screen, State};
pub use copy::{CopyEvent, CopyLookUp, copy_found};
pub use marks::{draw_above, header_words, marker, marker_room, usage_line};
pub use summary::open as open_summary;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

/// In force on every screen.
pub static KEYS: KeyGroup = KeyGroup {
    name: "tap",
    bindings: &[
        bind("tap-summary", "U", summary::open).when(is_tapped),
        bind("tap-turn", "A f10", copy::turn).when(copy::has_other_side),
        bind("tap-demo", "A", watch_demo).when(is_on_demo),
    ],
};

#[derive(Debug, Default)]
pub struct TapModel {
    copy: copy::CopyLink,
    summary: Scroll,
}

pub fn notice(state: &mut State, notice: &Notice) {
    copy::notice(state, notice);
}

pub fn is_tapped(state: &State) -> bool {
    state.inspection.recorded.tap.is_some()
}

pub fn is_on_demo(state: &State) -> bool {
    let is_live = matches!(state.inspection.source, Some(Source::Live(_)));
    is_live && state.inspection.label == "--demo"
}

pub fn watch_demo(state: &mut State) {
    state.switch_to(Source::Tap(TapSource::scripted()), None);
    state.show(Screen::History);
}
